//! Results of Blumberg, Gal, Mandell and Pancia, as properties.

use proptest::prelude::*;
use tda_barcode::{Barcode, bottleneck};
use tda_complex::Flag;
use tda_mm::{
    MetricSpace, PointCloud, Seed, gromov_hausdorff, hausdorff, metric_circle, with_gaussian_noise,
};
use tda_persist::barcodes;

use crate::inputs::*;

fn rips(space: &dyn MetricSpace, threshold: f64, p: u64) -> Vec<Barcode> {
    barcodes(&Flag::rips(space, threshold).unwrap(), &options(2, p)).unwrap()
}

fn farthest(x: &dyn MetricSpace, y: &dyn MetricSpace, p: u64) -> f64 {
    rips(x, INF, p).iter().zip(&rips(y, INF, p)).map(|(a, b)| bottleneck(a, b)).fold(0.0, f64::max)
}

proptest! {
    /// Theorem 2.9, whose constant is 2 on the diameter scale.
    #[test]
    fn barcodes_are_stable_in_gromov_hausdorff_distance(x in clouds(8), y in clouds(8), p in moduli()) {
        prop_assert!(farthest(&x, &y, p) <= 2.0 * gromov_hausdorff(&x, &y)?.lower + 1e-12);
    }

    #[test]
    fn barcodes_are_stable_under_small_noise(x in clouds(40), sigma in 0.0..0.2, seed: u64, p in moduli()) {
        let y = with_gaussian_noise(&x, sigma, &mut Seed(seed).stream("noise", 0))?;
        prop_assert!(farthest(&x, &y, p) <= 2.0 * hausdorff(&x, &y)? + 1e-12);
    }

    /// Lemma 4.5. The bar that it promises is in fact the whole barcode.
    #[test]
    fn the_metric_circle_keeps_its_loop_for_a_third_of_the_way(count in 4..40_usize, step in 0.1..9.0, p in moduli()) {
        let barcodes = rips(&metric_circle(count, step)?, INF, p);
        prop_assert_eq!(ends(&barcodes[1]), [(step, count.div_ceil(3) as f64 * step)]);
    }
}

#[test]
fn the_constant_of_stability_is_attained() {
    let [x, y] = [2.0, 3.0].map(|far| PointCloud::new(1, vec![0.0, far]).unwrap());
    assert_eq!((farthest(&x, &y, 2), gromov_hausdorff(&x, &y).unwrap().upper), (1.0, 0.5));
}
