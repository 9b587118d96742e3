//! What the user may fix about a run of subsamples.

use std::borrow::Cow;

use tda_barcode::Barcode;
use tda_base::Progress;
use tda_mm::{MetricSpace, Replacement, Seed, Subspace};
use tda_persist::{Engine, Prime};

use crate::error::refuse;
use crate::{Complex, Preparation, Result};

/// Which subsamples to draw and which barcodes to take of them. What is `None` is chosen.
#[derive(Clone, Debug)]
pub struct SubsampleOptions {
    /// The homology degree. The default is 1.
    pub degree: usize,
    /// The points in a subsample. In a witness complex they are the landmarks, and the witnesses are the
    /// whole space, or 20,000 random points of a larger one.
    pub size: Option<usize>,
    /// The number of subsamples.
    pub count: Option<usize>,
    /// Where bars are cut. By default they are not, for no procedure needs it and it saves little time.
    pub threshold: Option<f64>,
    /// What is done to each subsample, on its own, before its complex is built. Not for witness complexes.
    pub preparation: Preparation,
    /// The filtration.
    pub complex: Complex,
    /// The characteristic of the coefficients.
    pub modulus: Prime,
    /// The source of all random draws.
    pub seed: Seed,
    /// Whether a subsample may hold a point twice, as in the paper. That biases it for the population.
    pub replacement: Replacement,
    /// The most bytes that one barcode may take to compute.
    pub max_memory: Option<u64>,
    /// Hears of each subsample, and can cancel.
    pub progress: Progress,
}

impl Default for SubsampleOptions {
    fn default() -> Self {
        Self {
            degree: 1,
            size: None,
            count: None,
            threshold: None,
            preparation: Preparation::default(),
            complex: Complex::default(),
            modulus: Prime::default(),
            seed: Seed::default(),
            replacement: Replacement::Without,
            max_memory: None,
            progress: Progress::default(),
        }
    }
}

impl SubsampleOptions {
    pub(super) fn threshold(&self) -> f64 {
        self.threshold.unwrap_or(f64::INFINITY)
    }

    /// The barcodes of one set of vertices, up to the degree asked.
    pub(crate) fn barcodes(
        &self,
        engine: &mut Engine,
        space: &dyn MetricSpace,
        vertices: &[usize],
    ) -> Result<Vec<Barcode>> {
        let Self { degree: max_degree, modulus, max_memory, .. } = *self;
        let options =
            tda_persist::Options { max_degree, modulus, max_memory, ..Default::default() };
        let threshold = self.threshold();
        if self.preparation.is_empty() {
            let mut vertices = Cow::Borrowed(vertices);
            if space.coordinates().is_none() {
                // The order changes no bar, and a large matrix is read much faster along its rows.
                vertices.to_mut().sort_unstable();
            }
            return self.complex.barcodes_with(engine, space, Some(&vertices), threshold, &options);
        }
        if self.complex.has_witnesses() {
            return refuse(
                "a density filter or geodesics cannot be fitted to each subsample of a witness complex: use another complex",
            );
        }
        let prepared = self.preparation.apply(Box::new(Subspace::new(space, vertices)?))?;
        self.complex.barcodes_with(engine, &*prepared.space, None, threshold, &options)
    }
}
