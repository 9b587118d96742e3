use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use tda_base::{Cancelled, Progress};
use tda_mm::Seed;
use tda_stats::*;

use crate::{barcode, gaps, subsamples, uniform};

#[test]
fn indices_are_pinned() {
    // Stored subsample files redraw these, so a change here is a change of format.
    let indices =
        |points, replacement| Sampling::new(points, 4, Seed(1), replacement).unwrap().indices(2);
    assert_eq!(
        [indices(1000, Replacement::Without), indices(10, Replacement::With)],
        [[895, 730, 809, 847], [8, 7, 8, 8]]
    );
}

#[test]
fn threads_and_shards_change_nothing() {
    let points = uniform(200, 0);
    let whole = subsamples(&points, 20, 300, 5);
    let made = AtomicUsize::new(0);
    let shard = || {
        let workspace = || made.fetch_add(1, Ordering::Relaxed);
        let barcodes = |_: &mut usize, indices: &[usize]| gaps(&points, indices);
        Subsamples::compute(
            *whole.sampling().unwrap(),
            100..300,
            &Progress::default(),
            workspace,
            barcodes,
        )
    };
    let shard =
        rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap().install(shard).unwrap();
    assert_eq!(
        (shard.barcodes(), shard.merges()),
        (&whole.barcodes()[100..], &whole.merges()[100..])
    );
    assert_eq!(shard.replicates(), 100..300);
    assert!(made.into_inner() <= 3);
}

#[test]
fn degree_0_is_reduced_and_its_merges_are_kept() {
    let points = [0.0, 1.0, 3.0, 6.0, 10.0, 15.0, 21.0, 28.0];
    let all = subsamples(&points, 8, 1, 0);
    assert_eq!(all.barcodes()[0].len(), 7);
    assert_eq!(all.merges()[0], [7.0, 6.0, 5.0, 4.0, 2.0]);
}

#[test]
fn blocks_share_no_point() {
    let seen = std::sync::Mutex::new(BTreeSet::new());
    let record = |(): &mut (), indices: &[usize]| {
        seen.lock().unwrap().extend(indices.iter().copied());
        Ok::<_, Error>(vec![barcode(&[])])
    };
    let sampling = Sampling::new(105, 10, Seed(0), Replacement::Without).unwrap();
    let blocks = Subsamples::blocks(sampling, 50, &Progress::default(), || (), record).unwrap();
    assert_eq!((blocks.count(), seen.into_inner().unwrap().len()), (10, 100));
}

#[test]
fn projections_cut_the_reference_and_pair_disjointly() {
    let cut = |birth| barcode(&[(birth, f64::INFINITY)]).with_threshold(10.0);
    let sample = Subsamples::independent([0.0, 1.0, 2.0, 4.0, 3.0].map(cut).to_vec()).unwrap();
    let (early, late, metric) =
        (barcode(&[(0.0, 99.0)]), barcode(&[(4.0, 10.0)]), Default::default());
    assert_eq!(sample.distances_to(&early, metric), [0.0, 1.0, 2.0, 4.0, 3.0]);
    assert_eq!(sample.pair_distances(metric), [1.0, 2.0]);
    assert_eq!(likelihood(&sample, &early, 2.0, metric).unwrap(), 0.4);
    assert_eq!(sample.nearest_counts(&[early, late], metric), [3, 2]);
    assert_eq!(sample.largest_gap(), (1, 8.0));
}

#[test]
fn bad_settings_and_cancelling_are_errors() {
    assert!(matches!(
        Sampling::new(5, 6, Seed(0), Replacement::Without),
        Err(Error::SizeTooLarge { .. })
    ));
    assert!(Sampling::new(5, 0, Seed(0), Replacement::With).is_err());
    assert!(Subsamples::independent(vec![barcode(&[]), barcode(&[]).with_threshold(1.0)]).is_err());
    let run = |replicates, progress: &Progress| {
        Subsamples::simulate(
            replicates,
            progress,
            || (),
            |(), _| Ok::<_, Error>(vec![barcode(&[])]),
        )
    };
    assert!(matches!(run(0..9, &Progress::new(|_, _, _| Err(Cancelled))), Err(Error::Cancelled)));
    assert!(run(0..usize::MAX, &Progress::default()).is_err());
}

#[test]
fn a_design_must_fit_its_units() {
    let sampling = |points| Sampling::new(points, 2, Seed(0), Replacement::Without);
    assert!(sampling(u32::MAX as usize).is_ok() && sampling(1 << 32).is_err());
    assert!(matches!(Design::new(sampling(9).unwrap(), 10.into()), Err(Error::Mismatch { .. })));
    let check = |points| Design::from(sampling(points).unwrap()).check_testable();
    let fewest = tda_mm::Units::FEWEST;
    assert!(check(fewest).is_ok() && matches!(check(fewest - 1), Err(Error::TooFew { .. })));
}
