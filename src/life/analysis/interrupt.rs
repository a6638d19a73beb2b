//! Lets the caller stop a long computation.

/// A function that returns true if the computation should stop.
#[derive(Clone, Copy)]
pub struct InterruptCheck(pub fn() -> bool);

impl InterruptCheck {
    pub(super) const NEVER: InterruptCheck = InterruptCheck(|| false);

    pub(super) fn is_requested(self) -> bool {
        self.0()
    }
}
