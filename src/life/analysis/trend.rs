//! Trends in the population history of a pattern on the plane.
//!
//! The *growth* at a generation is the change in population over the next `period` generations.
//! There is a trend of *order* 1 if the growth is never negative and always equals the growth one
//! period later. Applying the same test to the growth instead of the population gives order 2,
//! which is quadratic growth.
//!
//! A trend is reported once it has held for half of the run, for 4 periods, and for 1000
//! generations plus 8 times the longer side of the initial bounding box. The search runs four times
//! per doubling of the generation, and at the end of the run. A trend is only an observation: a
//! sawtooth or a slow fuse breaks it later.

use crate::life::Universe;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trend {
    /// The first generation that fits the trend.
    pub since: usize,
    pub period: usize,
    pub growth: Growth,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Growth {
    Constant {
        population: i64,
    },
    Periodic,
    /// The increase per period, which may differ between phases.
    Linear {
        min_increase: i64,
        max_increase: i64,
    },
    Quadratic,
}

impl Trend {
    pub fn is_growing(self) -> bool {
        matches!(self.growth, Growth::Linear { .. } | Growth::Quadratic)
    }
}

/// The population of every generation, and the trend that it currently follows.
pub struct PopulationHistory {
    /// Indexed by generation.
    populations: Vec<i32>,
    /// The minimum number of generations for which a trend must have held.
    min_span: usize,
    pub trend: Option<Trend>,
}

impl PopulationHistory {
    /// `universe` must be at generation 0.
    pub fn new(universe: &Universe) -> PopulationHistory {
        let side = universe.grid().compute_bounding_box().size.longer_side() as usize;
        let populations = vec![universe.count_population() as i32];
        PopulationHistory { populations, min_span: 1000 + 8 * side, trend: None }
    }

    /// Appends the population of the next generation, and clears the trend if that breaks it.
    pub fn record_population(&mut self, population: u64) {
        let generation = self.populations.len();
        self.populations.push(population as i32);
        if let Some(Trend { period, growth, .. }) = self.trend {
            let order = if growth == Growth::Quadratic { 3 } else { 2 };
            if self.compute_difference(generation - order * period, period, order) != 0 {
                self.trend = None;
            }
        }
    }

    /// Searches for a trend, unless one still holds.
    pub fn update_trend(&mut self) {
        let last_generation = self.populations.len() - 1;
        let span = self.min_span.max(last_generation.div_ceil(2));
        if span > last_generation {
            return;
        }
        for order in [1, 2] {
            if self.trend.is_none()
                && let Some(period) = self.find_shortest_period(span, order + 1)
            {
                self.trend = self.measure_trend(period, order);
            }
        }
    }

    /// Returns the trend if the population was constant or periodic in the last eighth of the run.
    pub fn find_periodic_trend(&self) -> Option<Trend> {
        self.measure_trend(self.find_shortest_period(self.populations.len() / 8, 1)?, 1)
    }

    /// Extrapolates the current trend to `generation`, which must not be before the last one.
    pub fn predict_population(&self, generation: u64) -> Option<i128> {
        let Trend { period, growth, .. } = self.trend?;
        let period_count = (generation as usize + 1 - self.populations.len()).div_ceil(period);
        let base = generation as usize - period_count * period;
        let increase = self.compute_difference(base - period, period, 1);
        let acceleration = match growth {
            Growth::Quadratic => self.compute_difference(base - 2 * period, period, 2),
            _ => 0,
        };
        // Newton's backward difference formula, from the latest generation in the same phase.
        let n = period_count as i128;
        let total_increase = n * i128::from(increase) + n * (n + 1) / 2 * i128::from(acceleration);
        Some(i128::from(self.populations[base]) + total_increase)
    }

    /// Returns the largest population of the last `period` generations.
    pub fn compute_peak(&self, period: usize) -> u64 {
        self.latest_populations(period).iter().max().map_or(0, |&peak| peak as u64)
    }

    /// Returns true if the next `period + extra_count` populations repeat the last `period`.
    /// `predict_population` maps a number of steps from now to the population at that time.
    pub fn is_period_continued(
        &self,
        period: usize,
        extra_count: usize,
        predict_population: impl Fn(usize) -> u64,
    ) -> bool {
        let expected_populations = self.latest_populations(period).iter().cycle();
        (1..=period + extra_count)
            .zip(expected_populations)
            .all(|(step_count, &expected)| predict_population(step_count) == expected as u64)
    }

    fn latest_populations(&self, generation_count: usize) -> &[i32] {
        &self.populations[self.populations.len() - generation_count..]
    }

    /// Returns the shortest period whose differences of `order` are all 0 in the last `span`
    /// generations and in the last 4 periods.
    fn find_shortest_period(&self, span: usize, order: usize) -> Option<usize> {
        let last_generation = self.populations.len() - 1;
        // One outlier disproves every period. So each period is first tested on the generations
        // that disproved the previous one, which keeps the whole search linear.
        let mut mismatch_generations = [last_generation; 4];
        for period in 1..=last_generation / 4 {
            // The differences to test start at the generations from `first` to `last`.
            let first = last_generation - span.max(4 * period);
            let last = last_generation - order * period;
            let is_mismatch = |start: usize| self.compute_difference(start, period, order) != 0;
            // A generation after `last` is part of a difference that starts whole periods earlier.
            let find_start = |&generation: &usize| {
                generation - generation.saturating_sub(last).next_multiple_of(period)
            };
            let mut likely_starts = mismatch_generations[..=order].iter().map(find_start);
            if likely_starts.any(|start| start >= first && is_mismatch(start)) {
                continue;
            }
            match (first..=last).rfind(|&start| is_mismatch(start)) {
                Some(start) => mismatch_generations = [0, 1, 2, 3].map(|n| start + n * period),
                None => return Some(period),
            }
        }
        None
    }

    /// Returns the trend of `period` and `order`, extended as far back as it holds, or `None` if
    /// the population declines.
    fn measure_trend(&self, period: usize, order: usize) -> Option<Trend> {
        let compute_growth = |start| self.compute_difference(start, period, order);
        let generation_count = self.populations.len();
        let latest_start = generation_count - (order + 1) * period;
        let min_increase = (latest_start..latest_start + period).map(compute_growth).min()?;
        let max_increase = (latest_start..latest_start + period).map(compute_growth).max()?;
        if min_increase < 0 {
            return None;
        }
        // A decline that slows down also has positive differences of order 2.
        let last_period = (generation_count - 2 * period..).take(period);
        let net_increase: i64 =
            last_period.map(|start| self.compute_difference(start, period, 1)).sum();
        let mut since = latest_start;
        while since > 0 && compute_growth(since - 1) == compute_growth(since - 1 + period) {
            since -= 1;
        }
        let growth = match (order, max_increase, period) {
            (1, 0, 1) => Growth::Constant { population: self.latest_populations(1)[0].into() },
            (1, 0, _) => Growth::Periodic,
            (1, ..) => Growth::Linear { min_increase, max_increase },
            (_, 1.., _) if net_increase > 0 => Growth::Quadratic,
            _ => return None,
        };
        Some(Trend { since, period, growth })
    }

    /// Returns the finite difference of `order` 1, 2 or 3 of the populations at generations
    /// `start`, `start + period`, and so on.
    #[inline(always)]
    fn compute_difference(&self, start: usize, period: usize, order: usize) -> i64 {
        let term = |index: usize| i64::from(self.populations[start + index * period]);
        match order {
            1 => term(1) - term(0),
            2 => term(2) - 2 * term(1) + term(0),
            _ => term(3) - 3 * term(2) + 3 * term(1) - term(0),
        }
    }
}

#[cfg(test)]
mod tests;
