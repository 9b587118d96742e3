//! The windows, periods and surrogates of series.

use std::f64::consts::TAU;

use proptest::collection::vec;
use proptest::prelude::*;
use tda_mm::*;

use crate::inputs::{INF, pairs};

proptest! {
    #[test]
    fn windows_are_the_rows_at_even_steps_in_time(
        is_read in vec(prop::bool::weighted(0.9), 30..60), channels in 1..3_usize, width in 1..4_usize, lag in 1..4_usize,
    ) {
        // Newest first, and each reading tells its time.
        let times: Vec<f64> = (0..is_read.len()).rev().filter(|&t| is_read[t]).map(|t| t as f64).collect();
        let reading = |t: f64| (0..channels).map(move |channel| t * t + channel as f64);
        let values = PointCloud::new(channels, times.iter().flat_map(|&t| reading(t)).collect()).unwrap();
        let (series, window) = (Series::new(&values, Some(&times), None).unwrap(), Window { width, lag });
        let starts = is_read.windows(window.span() + 1).enumerate().filter(|(_, run)| !run.contains(&false));
        let expected: Vec<f64> = starts.flat_map(|(t, _)| (0..width).flat_map(move |k| reading((t + k * lag) as f64))).collect();
        let Ok(windows) = series.windows(window) else {
            prop_assert!(expected.is_empty());
            return Ok(());
        };
        let cloud = windows.to_cloud(&Vec::from_iter(0..windows.len())).unwrap();
        prop_assert_eq!(cloud.coords(), expected);
        prop_assert_eq!(pairs(&windows, INF), pairs(&cloud, INF));
        prop_assert_eq!(values.point(windows.first_row(0))[0], cloud.coords()[0]);
    }
}

#[test]
fn units_and_restarts_break_a_series() {
    let values = PointCloud::new(1, (0..6).map(f64::from).collect()).unwrap();
    let pairs_of = |times: &[f64], units: Option<&[u32]>| {
        let series = Series::new(&values, Some(times), units)?;
        Ok(series.windows(Window { width: 2, lag: 1 })?.to_cloud(&[0, 1, 2, 3])?.coords().to_vec())
    };
    assert_eq!(pairs_of(&[0., 1., 2., 0., 1., 2.], None), Ok(vec![0., 1., 1., 2., 3., 4., 4., 5.]));
    let together = [0., 0., 1., 1., 2., 2.];
    assert_eq!(
        pairs_of(&together, Some(&[0, 1, 0, 1, 0, 1])),
        Ok(vec![0., 2., 2., 4., 1., 3., 3., 5.])
    );
    assert_eq!(pairs_of(&together, None), Err(Error::TimeStandsStill));
}

#[test]
fn a_period_is_found_under_noise_and_not_in_it() {
    let period = |amplitude: f64, length: f64, seed: u64| {
        let wave = (0..2000).map(|t| amplitude * (f64::from(t) * TAU / length).sin()).collect();
        let noisy = with_gaussian_noise(
            &PointCloud::new(1, wave).unwrap(),
            1.0,
            &mut Seed(seed).stream("noise", 0),
        )
        .unwrap();
        Series::new(&noisy, None, None).unwrap().period()
    };
    for (seed, length) in [7.0, 23.5, 60.0, 200.0].into_iter().enumerate() {
        let found = period(2.0, length, seed as u64).unwrap() as f64;
        assert!((found / length - 1.0).abs() < 0.1, "{found} for {length}");
        assert_eq!(period(0.0, length, seed as u64), None);
    }
}

#[test]
fn the_period_is_that_of_the_whole_pattern_and_a_window_has_four_rows_at_least() {
    // The last lag that is tried lies past a high peak, or past a low one.
    for len in [600, 540] {
        let beat = (0..len)
            .map(|t| (f64::from(t) * TAU / 30.0).sin() + 1.4 * (f64::from(t) * TAU / 10.0).sin());
        let values = PointCloud::new(1, beat.collect()).unwrap();
        assert_eq!(Series::new(&values, None, None).unwrap().period(), Some(30), "{len}");
    }
    assert_eq!(Window::spanning(None, None), Window { width: 4, lag: 1 });
}

#[test]
fn thinned_windows_do_not_keep_pace_with_a_cycle() {
    let values = PointCloud::new(1, (0..1009).map(f64::from).collect()).unwrap();
    let series = Series::new(&values, None, None).unwrap();
    let kept = series
        .windows(Window { width: 10, lag: 1 })
        .unwrap()
        .spread(0, &mut Seed(0).stream("windows", 0));
    assert!(kept.iter().enumerate().all(|(at, window)| window / 10 == at));
    assert!((0..10).all(|phase| kept.iter().any(|window| window % 10 == phase)));
}

#[test]
fn surrogates_need_finite_distances_and_any_number_of_rows() {
    assert!(Surrogates::of(&DistanceMatrix::from_fn(3, |_, _| INF).unwrap()).is_err());
    for len in 0..4 {
        let surrogates = Surrogates::of(&PointCloud::new(1, vec![2.0; len]).unwrap()).unwrap();
        let noise = surrogates.draw(&mut Seed(0).stream("noise", 0)).unwrap();
        assert!(noise.len() == len && noise.coords().iter().all(|&x| x == 0.0));
    }
}

#[test]
fn a_cycle_that_stops_early_has_its_period() {
    let wave = (0..2000).map(|t| if t < 400 { (f64::from(t) * TAU / 20.0).sin() } else { 0.0 });
    let values = PointCloud::new(1, wave.collect()).unwrap();
    assert_eq!(Series::new(&values, None, None).unwrap().period(), Some(20));
}

#[test]
fn long_noise_has_no_period_though_few_of_its_pairs_are_measured() {
    let len = 1 << 17;
    let noise = Shape::Box { dim: 1, half_width: 1.0 }
        .sample(len, &mut Seed(4).stream("noise", 0))
        .unwrap();
    // Short runs leave few lags to try.
    let runs = Vec::from_iter((0..len as u32).map(|row| row / 128));
    assert_eq!(Series::new(&noise, None, Some(&runs)).unwrap().period(), None);
}

#[test]
fn a_peak_that_the_last_lag_cuts_short_does_not_shift_the_period() {
    // Lags end at a quarter of the length, which is on the way up to the second peak.
    let wave = (0..740).map(|at| (TAU * f64::from(at) / 100.0).sin());
    let wave = PointCloud::new(1, wave.collect()).unwrap();
    assert_eq!(Series::new(&wave, None, None).unwrap().period(), Some(100));
}

fn ramp(len: u32) -> PointCloud {
    PointCloud::new(1, (0..len).map(f64::from).collect()).unwrap()
}

#[test]
fn a_change_of_unit_is_a_gap_however_short_the_units() {
    let gaps =
        |units: &[u32]| Series::new(&ramp(units.len() as u32), None, Some(units)).unwrap().gaps();
    assert_eq!([&[0][..], &[0, 1], &[0, 0, 1, 1], &[0, 1, 2, 3, 3]].map(gaps), [0, 1, 1, 3]);
}

#[test]
fn bad_times_and_windows_are_refused() {
    let values = ramp(1 << 15);
    assert!(Series::new(&ramp(1), Some(&[0.0, 1.0]), None).is_err());
    assert!(Series::new(&ramp(1), None, Some(&[0, 1])).is_err());
    let series = Series::new(&values, None, None).unwrap();
    for (width, lag) in [(0, 1), (2, 0)] {
        assert!(series.windows(Window { width, lag }).is_err());
    }
    let whole = series.windows(Window { width: 1 << 15, lag: 1 }).unwrap();
    assert!(matches!(whole.to_cloud(&[1]), Err(Error::IndexOutOfRange { .. })));
    assert!(matches!(whole.to_cloud(&vec![0; 1 << 16]), Err(Error::TooManyPoints { .. })));
}

#[test]
fn thinning_keeps_the_numbers_that_are_asked_for_or_all_windows() {
    let values = ramp(100);
    let series = Series::new(&values, None, None).unwrap();
    let windows = series.windows(Window { width: 10, lag: 1 }).unwrap();
    let kept = |least| windows.spread(least, &mut Seed(0).stream("windows", 0)).len();
    assert_eq!([0, 500, 5000].map(kept), [10, 50, 91]);
}

#[test]
fn a_window_spans_the_median_period_to_the_nearest_lag() {
    assert_eq!(Window::usual_period([Some(30), None, Some(10), Some(40), Some(20)]), Some(30));
    let width = |period| Window::spanning(Some(period), Some(10)).width;
    assert_eq!([60, 64, 66].map(width), [6, 6, 7]);
}

#[test]
fn later_peaks_mend_a_period_that_a_ripple_shifts() {
    // The ripple has a peak near 38, and draws that of the wave towards it.
    let wave =
        (0..1000).map(|t| f64::from(t) * TAU).map(|t| (t / 40.0).sin() + 0.4 * (t / 9.4).sin());
    let values = PointCloud::new(1, wave.collect()).unwrap();
    assert_eq!(Series::new(&values, None, None).unwrap().period(), Some(40));
}

#[test]
fn a_recording_is_its_first_four_principal_components_over_its_diameter() {
    let cloud =
        Shape::Box { dim: 20, half_width: 5.0 }.sample(60, &mut Seed(0).stream("box", 0)).unwrap();
    let diameter = pairs(&cloud, INF).iter().fold(0.0, |most, pair| pair.2.max(most));
    let expected = PrincipalComponents::of(&cloud, 20).unwrap().project(&cloud, 4).unwrap();
    let surrogates = Surrogates::of(&cloud).unwrap();
    // Either sign of an axis will do.
    for (found, expected) in surrogates.recording().coords().iter().zip(expected.coords()) {
        assert!((found.abs() - expected.abs() / diameter).abs() < 1e-9);
    }
}
