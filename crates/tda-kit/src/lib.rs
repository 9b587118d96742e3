#![doc = include_str!("../README.md")]

mod angles;
mod choice;
mod compare;
mod error;
mod image;
mod infer;
pub mod prelude;
mod significance;
mod stored;
mod study;
mod subsampling;

pub use tda_barcode as barcode;
pub use tda_base as base;
pub use tda_complex as complex;
pub use tda_lattice as lattice;
pub use tda_mm as mm;
pub use tda_morse as morse;
pub use tda_persist as persist;
pub use tda_stats as stats;
pub use tda_svg as svg;

/// File formats: all of [`tda_io`].
pub mod io {
    pub use tda_io::*;
    // The path of the first release.
    #[doc(hidden)]
    pub use tda_svg as svg;
}

pub use angles::{
    AngleOptions, Angles, ColumnProfile, LoopAngles, Loops, angles, column_profiles, loop_plane,
};
pub use choice::Complex;
pub use compare::{
    Cohort, CohortOptions, Comparison, Contrast, Design, FeatureEffect, GroupComparison, Method,
    TestOptions, TestSetting, compare_groups, test, test_groups, test_lattice, test_subsamples,
};
pub use error::{Error, Result};
pub use image::grid;
pub use infer::{InferOptions, Inference, infer, infer_subsamples};
pub use significance::{BarMethod, Significance, significance};
pub use stored::{load, settings, view_settings};
pub use study::{Concentration, Study, StudyOptions, study};
pub use subsampling::{
    BuildFiltration, CustomComplex, Plan, SubsampleOptions, plan, plan_test, subsample,
};
pub use tda_mm::{Preparation, Prepared};
