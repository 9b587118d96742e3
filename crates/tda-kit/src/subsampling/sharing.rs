//! When subsamples of a wide table read their distances from one matrix.

use std::ops::Range;

use tda_mm::{DistanceMatrix, MetricSpace};
use tda_stats::SurveyOptions;

use super::Plan;
use crate::Result;

/// The matrix takes no more than this, nor than half of the memory allowed.
const MOST_BYTES: u64 = 2 << 30;
/// Reading a distance costs about as much as this many columns: from a small matrix, and from one
/// that is too large for the cache.
const READING: [usize; 2] = [32, 128];
const MOST_CACHED: usize = 1500;

impl Plan {
    /// Every distance of the prepared space, if computing each once and reading it is the cheaper way.
    pub(super) fn shared_pairs(
        &self,
        space: &dyn MetricSpace,
        replicates: &Range<usize>,
    ) -> Result<Option<DistanceMatrix>> {
        let (each, len) = (self.each(), space.len());
        let Some((cloud, _)) = space.coordinates() else { return Ok(None) };
        let needs_only_distances = each.is_rips() && !each.fits() && cloud.radii().is_none();
        let room = each.max_memory.map_or(MOST_BYTES, |most| MOST_BYTES.min(most / 2));
        let square = |size: usize| (size as f64).powi(2);
        let size = self.sampling.size();
        // Ties decide which simplices a survey sees, so its choice must not depend on the range.
        let wanted = match self.survey.as_ref().filter(|_| replicates.start == 0) {
            Some(survey) => {
                self.count as f64 * square(size)
                    + SurveyOptions::ROUND as f64 * square(survey.size.min(len / 2))
            }
            None => replicates.len() as f64 * square(size),
        };
        let (dim, reading) = (cloud.dim() as f64, READING[usize::from(len > MOST_CACHED)] as f64);
        let pays = square(len) * dim + wanted * reading < wanted * dim;
        let shares = needs_only_distances && pays && 4.0 * square(len) <= room as f64;
        if !shares {
            return Ok(None);
        }
        self.options.progress.announce("measuring all pairs")?;
        Ok(Some(DistanceMatrix::of(space)?))
    }
}

#[test]
fn a_wide_table_shares_its_pairs_and_keeps_its_barcodes() {
    use crate::SubsampleOptions;
    use tda_mm::{PointCloud, Seed, Shape};

    for dim in [3, 90] {
        let cube = Shape::Box { dim, half_width: 2.0 }.sample(110, &mut Seed(0).stream("cube", 0));
        let tied = PointCloud::new(dim, cube.unwrap().coords().iter().map(|x| x.round()).collect());
        let cloud = tied.unwrap().select(&Vec::from_iter((0..120).map(|at| at % 110))).unwrap();
        let options = SubsampleOptions { size: Some(30), count: Some(40), ..Default::default() };
        let plan = crate::plan(&cloud, &options).unwrap();
        assert_eq!(plan.shared_pairs(&cloud, &(0..40)).unwrap().is_some(), dim > 3);
        assert!(plan.shared_pairs(&cloud, &(1..4)).unwrap().is_none());
        let whole = plan.run(&cloud, 0..40).unwrap();
        assert_eq!(plan.run(&cloud, 1..4).unwrap().barcodes(), &whole.barcodes()[1..4]);
        let short = crate::plan(&cloud, &SubsampleOptions { count: Some(10), ..options }).unwrap();
        assert!(short.shared_pairs(&cloud, &(0..10)).unwrap().is_none());
        assert_eq!(short.run(&cloud, 0..10).unwrap().survey(), whole.survey());
    }
}
