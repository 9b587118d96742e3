//! The angles of the loops that [`infer`](crate::infer) counts.

use tda_barcode::Bar;
use tda_mm::MetricSpace;

use super::{AngleOptions, Angles, Loops, angles};
use crate::error::refuse;
use crate::{Complex, Inference, Result, SubsampleOptions};

impl From<&SubsampleOptions> for AngleOptions {
    /// The size, the seed, the limit on memory and the progress hook are the same.
    fn from(options: &SubsampleOptions) -> Self {
        let SubsampleOptions { size, seed, max_memory, .. } = *options;
        Self { size, seed, max_memory, progress: options.progress.clone(), ..Self::default() }
    }
}

impl Inference {
    /// Whether [`angles`](Self::angles) applies: the holes were counted in degree 1, with the Rips complex, and with
    /// no density filter or geodesics. Any other count is of loops that the angles' own complex need not have.
    ///
    /// ```
    /// use tda_kit::prelude::*;
    ///
    /// let cloud = Shape::CIRCLE.sample(60, &mut Seed(0).stream("example", 0))?;
    /// let clusters = SubsampleOptions { degree: 0, ..Default::default() };
    /// assert!(!infer(&cloud, &clusters, &Default::default())?.has_angles());
    /// # Ok::<(), tda_kit::Error>(())
    /// ```
    pub fn has_angles(&self) -> bool {
        let record = self.subsamples.record();
        self.subsamples.degree() == 1
            && record.complex.as_ref().is_none_or(|complex| complex.name == Complex::Rips.name())
            && record.preparation.is_empty()
    }

    /// The [`angles`] of the loops that were counted, in the view and at the size that showed them.
    ///
    /// `space` is the one that was inferred from. It is refused unless the inference [has angles](Self::has_angles).
    ///
    /// ```
    /// use tda_kit::prelude::*;
    ///
    /// let cloud = Shape::TwoCircles.sample(200, &mut Seed(0).stream("example", 0))?;
    /// let inference = infer(&cloud, &Default::default(), &Default::default())?;
    /// assert_eq!(inference.angles(&cloud, &Default::default())?.loops.len(), 2);
    /// # Ok::<(), tda_kit::Error>(())
    /// ```
    pub fn angles(&self, space: &dyn MetricSpace, options: &AngleOptions) -> Result<Angles> {
        if !self.has_angles() {
            return refuse(
                "only loops of the Rips complex have angles: count the holes in degree 1, and filter the points or take geodesics beforehand",
            );
        }
        let factor = self.subsamples.record().scale.factor();
        let bars =
            self.holes.bars.iter().map(|bar| Bar::new(bar.birth() / factor, bar.death() / factor));
        let options = AngleOptions { size: self.holes.size(), ..options.clone() };
        angles(
            &*self.view.apply(space)?,
            &Loops::Like(bars.collect::<tda_barcode::Result<_>>()?),
            &options,
        )
    }
}
