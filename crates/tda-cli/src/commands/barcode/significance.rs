//! `--significance`: which bars of one barcode stand out from noise.

use tda_kit::barcode::Barcode;
use tda_kit::io::{Json, Number, Settings};
use tda_kit::stats::{self, BootstrapOptions};
use tda_kit::{BarMethod, SubsampleOptions};

use crate::failure::{About, Result};
use crate::flags::*;
use crate::input::Space;
use crate::plan::{self, Recipe};

pub(super) struct Significance {
    method: BarMethod,
    bootstrap: BootstrapOptions,
    correct: fn(&[f64]) -> stats::Result<Vec<f64>>,
    pub(super) settings: Settings,
}

impl Significance {
    /// `None` unless it is asked for. The methods do not hold for landmarks.
    pub(super) fn new(args: &Args, recipe: &Recipe) -> Result<Option<Self>> {
        let asked =
            if recipe.landmarks.is_none() { args.get::<String>(&SIGNIFICANCE)? } else { None };
        let Some(name) = asked else { return Ok(None) };
        let confidence = plan::confidence(args)?;
        let settings = Settings::default()
            .with("significance", &name)
            .with("confidence", Number(confidence.level()));
        if name == "universal" {
            let correction: String = args.value(&CORRECTION)?;
            return Ok(Some(Self {
                method: BarMethod::Universal,
                bootstrap: BootstrapOptions { confidence, ..Default::default() },
                correct: if correction == "holm" { stats::holm } else { stats::benjamini_hochberg },
                settings: settings.with("correction", correction),
            }));
        }
        let method = if name == "bootstrap" { BarMethod::Bootstrap } else { BarMethod::Hausdorff };
        let bootstrap = plan::bootstrap(args)?;
        let settings = settings.with("draws", bootstrap.draws).with("seed", bootstrap.seed.0);
        Ok(Some(Self { method, bootstrap, correct: stats::holm, settings }))
    }

    pub(super) fn columns(&self) -> &'static [&'static str] {
        match self.method {
            BarMethod::Universal => &["p_value", "adjusted_p_value", "significant"],
            _ => &["band", "significant"],
        }
    }

    /// The cells of [`Self::columns`] for each bar. `barcode` is in the recipe's scale.
    pub(super) fn judge(
        &self,
        space: &Space,
        recipe: &Recipe,
        barcode: &Barcode,
    ) -> Result<Vec<Vec<Json>>> {
        // The universal law is about ratios of death to birth, which degree 0 does not have.
        if barcode.is_empty() || (self.method, barcode.degree()) == (BarMethod::Universal, 0) {
            return Ok(vec![vec![Json::Null; self.columns().len()]; barcode.len()]);
        }
        let (factor, Recipe { complex, options, .. }) = (recipe.scale.factor(), recipe);
        let options = SubsampleOptions {
            complex: *complex,
            modulus: options.modulus,
            max_memory: options.max_memory,
            ..Default::default()
        };
        let found = tda_kit::significance(
            &*space.points,
            &barcode.scaled(1.0 / factor)?,
            self.method,
            &options,
            &self.bootstrap,
        )
        .about(format_args!("{}, degree {}", space.name, barcode.degree()))?;
        let Some(tests) = found.p_values else {
            let band = found.band.map(|band| band.half_width * factor);
            return Ok(found
                .significant
                .iter()
                .map(|&significant| vec![band.into(), significant.into()])
                .collect());
        };
        let alone: Vec<_> = tests.clone();
        let alpha = self.bootstrap.confidence.alpha();
        let row = |(&p, adjusted): (&f64, f64)| {
            vec![p.into(), adjusted.into(), (adjusted <= alpha).into()]
        };
        Ok(alone.iter().zip((self.correct)(&alone)?).map(row).collect())
    }
}
