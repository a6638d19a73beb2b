//! Lets the caller stop a long computation.

/// A function that returns true if the computation should stop. Once it has, it must always do so.
#[derive(Clone, Copy)]
pub struct InterruptCheck(pub fn() -> bool);

/// The error of a computation that its `InterruptCheck` stopped.
#[derive(Debug)]
pub struct Interrupted;

impl InterruptCheck {
    pub(in crate::life) const NEVER: InterruptCheck = InterruptCheck(|| false);

    pub(in crate::life) fn check_continue(self) -> Result<(), Interrupted> {
        if self.0() { Err(Interrupted) } else { Ok(()) }
    }
}
