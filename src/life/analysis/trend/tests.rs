//! Compares the trend search with a literal implementation of its definition.

use super::*;
use crate::life::test_support::TestRng;

/// Returns the period, the first generation and the order of the trend in `populations`.
fn find_reference_trend(populations: &[i64], min_span: usize) -> Option<(usize, usize, usize)> {
    let now = populations.len() - 1;
    let differentiate = |series: &[i64], period_length| -> Vec<i64> {
        (period_length..series.len()).map(|t| series[t] - series[t - period_length]).collect()
    };
    let test_period = |order, period_length: usize| {
        let growth = (0..order)
            .fold(populations.to_vec(), |series, _| differentiate(&series, period_length));
        let is_mismatch = |t: usize| {
            growth[t] < 0 || growth.get(t + period_length).is_some_and(|&g| g != growth[t])
        };
        let since = (0..growth.len()).rfind(|&t| is_mismatch(t)).map_or(0, |t| t + 1);
        let span = now - since;
        let is_growing = order == 1
            || growth[since..].iter().any(|&g| g > 0)
                && differentiate(populations, period_length)
                    .iter()
                    .rev()
                    .take(period_length)
                    .sum::<i64>()
                    > 0;
        (2 * span >= now && span >= min_span.max(4 * period_length) && is_growing).then_some((
            period_length,
            since,
            order,
        ))
    };
    [1, 2]
        .into_iter()
        .find_map(|order| (1..=now / 4).find_map(|period_length| test_period(order, period_length)))
}

fn find_trend(populations: &[i64], min_span: usize) -> Option<Trend> {
    let mut history =
        PopulationHistory { populations: vec![populations[0] as i32], min_span, trend: None };
    for (generation, &count) in populations.iter().enumerate().skip(1) {
        history.record_population(count as u64);
        if generation % 16 == 0 {
            history.update_trend();
        }
    }
    history.update_trend();
    history.trend
}

#[test]
fn trend_matches_reference_on_random_series() {
    let (mut rng, mut case_counts) = (TestRng(12), [0; 3]);
    for _ in 0..1500 {
        let (length, period) = (2 + rng.generate_below(200), 1 + rng.generate_below(14));
        let (transient_length, outlier_generation, kind) =
            (rng.generate_below(90), rng.generate_below(700), rng.generate_below(4));
        let mut generate_phases =
            |limit| -> Vec<i64> { (0..period).map(|_| rng.generate_below(limit) as i64).collect() };
        let (base, slope, curve) = (
            generate_phases(3),
            generate_phases([1, 3, 9, 9][kind]),
            generate_phases([1, 1, 1, 3][kind]),
        );
        let count = |t: usize| {
            let (phase, cycle_index) = (t % period, (t / period) as i64);
            let noise = if t < transient_length || t == outlier_generation {
                rng.generate_below(50) as i64
            } else {
                0
            };
            let slope = slope[phase] - i64::from(kind > 1);
            500 + base[phase]
                + slope * cycle_index
                + curve[phase] * cycle_index * cycle_index
                + noise
        };
        let populations: Vec<_> = (0..length).map(count).collect();
        let expected = find_reference_trend(&populations, 30);
        let order = |trend: Trend| if trend.growth == Growth::Quadratic { 2 } else { 1 };
        let trend =
            find_trend(&populations, 30).map(|trend| (trend.period, trend.since, order(trend)));
        assert_eq!(trend, expected, "{populations:?}");
        case_counts[expected.map_or(0, |(.., order)| order)] += 1;
    }
    assert!(case_counts.iter().all(|&cases| cases > 50), "{case_counts:?}");
}

#[test]
fn phase_dependent_growth_is_reported_as_range() {
    let populations: Vec<_> = (0..60).map(|t| [9, 12, 10][t % 3] * (t / 3) as i64).collect();
    let growth = Growth::Linear { min_increase: 9, max_increase: 12 };
    assert_eq!(find_trend(&populations, 30), Some(Trend { since: 0, period: 3, growth }));
}

#[test]
fn slowing_decline_is_not_growth() {
    let populations = |length| (0..length).map(|t| 9 + (t - 100) * (t - 100)).collect::<Vec<_>>();
    assert_eq!(find_trend(&populations(90), 30), None);
    let trend = Trend { since: 0, period: 1, growth: Growth::Quadratic };
    assert_eq!(find_trend(&populations(200), 30), Some(trend));
}
