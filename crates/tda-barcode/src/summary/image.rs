//! Persistence images.

use std::sync::LazyLock;

use statrs::distribution::{Continuous, ContinuousCDF, Normal};
use tda_base::simd::dispatch;
use tda_base::{require, require_non_negative, require_positive};

use super::grid::Span;
use super::{ScaleGrid, bounded};
use crate::error::zeros;
use crate::float::{max, min, power};

use crate::{Barcode, Result};

/// The pixels, smoothing and weights of a [`persistence_image`].
#[derive(Clone, Debug, PartialEq)]
pub struct ImageOptions {
    /// The edges of the pixel columns, in birth.
    pub births: ScaleGrid,
    /// The edges of the pixel rows, in length.
    pub lengths: ScaleGrid,
    /// The standard deviation of the Gaussian around each bar.
    pub sigma: f64,
    /// A bar weighs its length to this power. At 0 the image is not stable.
    pub exponent: f64,
}

impl ImageOptions {
    /// `resolution` pixels a side over all the bars, weighted by length.
    ///
    /// Unless given, σ is a twentieth of the longest length or of the range of births, whichever is
    /// more. The image reaches 3σ past the bars, and past length 0.
    pub fn covering<'a>(
        barcodes: impl IntoIterator<Item = &'a Barcode>,
        resolution: usize,
        sigma: Option<f64>,
    ) -> Result<Self> {
        require(
            (1..=10_000).contains(&resolution),
            "resolution",
            resolution as f64,
            "from 1 to 10,000",
        )?;
        let (mut births, mut lengths) = (Span::default(), Span::default());
        lengths.include(0.0);
        for barcode in barcodes {
            for bar in bounded(barcode).iter() {
                births.include(bar.birth());
                lengths.include(bar.length());
            }
        }
        let extent = births.width().max(lengths.width());
        let sigma = sigma.unwrap_or(if extent > 0.0 { extent } else { 1.0 } / 20.0);
        require_positive("sigma", sigma)?;
        let [births, lengths] =
            [births, lengths].map(|span| span.grid(3.0 * sigma, resolution + 1));
        Ok(Self { births: births?, lengths: lengths?, sigma, exponent: 1.0 })
    }
}

/// The persistence image of Adams et al., row by row from the shortest length.
///
/// Each bar is a weighted Gaussian at (birth, length), and a pixel holds the integral of their sum,
/// to within 10⁻⁹ of the weights. Infinite bars are [cut or left out](crate#infinite-bars). A bar
/// costs one multiplication a pixel.
///
/// ```
/// use tda_barcode::{Barcode, ImageOptions, persistence_image};
///
/// let barcode = Barcode::from_pairs(1, [(0.0, 2.0), (1.0, 4.0)])?;
/// let image = persistence_image(&barcode, &ImageOptions::covering([&barcode], 20, None)?)?;
/// assert_eq!(image.len(), 400);
/// assert!((image.iter().sum::<f64>() - 5.0).abs() < 0.02);
/// # Ok::<(), tda_barcode::Error>(())
/// ```
pub fn persistence_image(barcode: &Barcode, options: &ImageOptions) -> Result<Vec<f64>> {
    require_positive("sigma", options.sigma)?;
    require_non_negative("exponent", options.exponent)?;
    let (births, lengths) = (options.births.points(), options.lengths.points());
    let mut image = zeros(lengths.len() - 1, births.len() - 1)?;
    let (mut across, mut up) = (vec![0.0; births.len()], vec![0.0; lengths.len()]);
    let (normal, per_sigma) = (&*NORMAL, options.sigma.recip().min(f64::MAX));
    dispatch(
        #[inline(always)]
        || {
            for bar in bounded(barcode).iter() {
                let weight = min(power(bar.length(), options.exponent), f64::MAX);
                normal.masses(births, bar.birth(), per_sigma, &mut across);
                normal.masses(lengths, bar.length(), per_sigma, &mut up);
                for (row, &mass) in image.chunks_exact_mut(births.len() - 1).zip(&up) {
                    if mass > 0.0 {
                        row.iter_mut()
                            .zip(&across)
                            .for_each(|(pixel, share)| *pixel += weight * mass * share);
                    }
                }
            }
        },
    );
    Ok(image)
}

/// Past this many standard deviations the normal distribution has under 10⁻¹⁰ of its mass.
const REACH: f64 = 6.5;
const PIECES: usize = 1024;

/// The normal distribution function as cubic pieces, so that pixels need no error function.
struct NormalTable(Vec<[f64; 4]>);

static NORMAL: LazyLock<NormalTable> = LazyLock::new(|| {
    let (normal, step) = (Normal::standard(), 2.0 * REACH / PIECES as f64);
    let knot = |index: usize| {
        let z = index as f64 * step - REACH;
        (normal.cdf(z), normal.pdf(z) * step)
    };
    let hermite = |index| {
        let ((from, slope), (to, end_slope)) = (knot(index), knot(index + 1));
        [
            from,
            slope,
            3.0 * (to - from) - 2.0 * slope - end_slope,
            slope + end_slope - 2.0 * (to - from),
        ]
    };
    NormalTable((0..=PIECES).map(hermite).collect())
});

impl NormalTable {
    /// Writes the mass between each edge and the next; the last entry is scratch.
    #[inline(always)]
    fn masses(&self, edges: &[f64], center: f64, per_sigma: f64, masses: &mut [f64]) {
        for (mass, edge) in masses.iter_mut().zip(edges) {
            let z = min(max((edge - center) * per_sigma, -REACH), REACH);
            *mass = (z + REACH) * (PIECES as f64 / (2.0 * REACH));
        }
        let cumulative = |place: f64| {
            let piece = place as u32;
            let ([a, b, c, d], t) = (self.0[piece as usize], place - f64::from(piece));
            a + t * (b + t * (c + t * d))
        };
        let mut below = cumulative(masses[0]);
        for index in 1..masses.len() {
            let above = cumulative(masses[index]);
            (masses[index - 1], below) = (max(above - below, 0.0), above);
        }
    }
}
