//! The result of an estimated function: its features, each significant or not under a band.

use tda_kit::io::{Json, Number, Settings, svg};
use tda_kit::morse::{Diagram, Direction, Feature};

use super::barcode::{features, longest_first, row, wide_table};
use crate::failure::Result;
use crate::flags::*;
use crate::report::pictures::{self, titled};
use crate::report::{Figure, Report};
use crate::system::terminal::note;
use crate::words::{counted, percent, rounded};

/// How many features that are not significant the page lists, to show the size of the noise.
const NOISE_ROWS: usize = 5;
/// The most features that the page lists.
const MOST_ROWS: usize = 100;

pub(super) struct Estimate<'a> {
    pub(super) diagram: &'a Diagram,
    pub(super) band: f64,
    pub(super) confidence: f64,
    pub(super) is_significant: &'a dyn Fn(&Feature) -> bool,
    /// The coordinates of a site.
    pub(super) place: &'a dyn Fn(usize) -> Vec<f64>,
}

impl Estimate<'_> {
    pub(super) fn report(&self, title: String, settings: Settings) -> Report {
        let mut ranked: Vec<_> = features(self.diagram).collect();
        ranked.sort_by(|a, b| b.1.length().total_cmp(&a.1.length()));
        let real = ranked.iter().filter(|(_, feature)| (self.is_significant)(feature)).count();
        let endless = ranked.iter().filter(|(_, feature)| feature.death_site.is_none()).count();
        let in_degree = |(degree, features): (usize, &Vec<Feature>)| {
            let count = features
                .iter()
                .filter(|f| f.death_site.is_some() && (self.is_significant)(f))
                .count();
            (count > 0).then(|| format!("{count} in degree {degree}"))
        };
        let by_degree: Vec<_> =
            self.diagram.features.iter().enumerate().filter_map(in_degree).collect();
        let (level, besides) = (
            percent(self.confidence),
            format!("besides the {endless} that any function on this domain has"),
        );
        let verdict = match real.saturating_sub(endless) {
            0 => {
                format!("No feature stands out from the noise with {level} confidence, {besides}.")
            }
            count => format!(
                "With {level} confidence {} real ({}), {besides}.",
                counted(count, "feature") + if count == 1 { " is" } else { " are" },
                by_degree.join(", ")
            ),
        };
        let settings =
            settings.with("confidence", Number(self.confidence)).with("band", Number(self.band));
        let mut report =
            Report::new(title, verdict, settings, Json::object([("band", self.band.into())]));
        report.say(format!(
            "The estimate is within {} of the true function everywhere, so a feature longer than {} cannot be noise. A shorter one may be real too.",
            rounded(self.band),
            rounded(2.0 * self.band)
        ));
        report.say(match self.diagram.direction {
            Direction::Sublevel => "The level rises: features of degree 0 are valleys, and on a surface those of degree 1 are peaks.",
            Direction::Superlevel => "The level falls: features of degree 0 are peaks, and on a surface those of degree 1 are craters.",
        });
        let place =
            |site| (self.place)(site).into_iter().map(rounded).collect::<Vec<_>>().join(", ");
        let rows =
            ranked.iter().take((real + NOISE_ROWS).min(MOST_ROWS)).map(|&(degree, feature)| {
                let [birth, death, length] =
                    [feature.birth, feature.death, feature.length()].map(rounded);
                let verdict = if (self.is_significant)(feature) { "yes" } else { "no" }.into();
                [
                    degree.to_string(),
                    birth,
                    death,
                    length,
                    verdict,
                    place(feature.birth_site),
                    feature.death_site.map_or("-".into(), place),
                ]
            });
        report.tabulate(
            "The longest features",
            ["degree", "birth", "death", "length", "significant", "born at", "dies at"],
            rows,
        );
        report
    }

    /// Writes the page with these further figures, then the features as the command's result.
    pub(super) fn emit(
        &self,
        args: &Args,
        mut report: Report,
        more: impl FnOnce() -> Result<Vec<Figure>>,
    ) -> Result<()> {
        let figures = || {
            let options =
                pictures::level_axes(&titled("Diagram of the estimate"), &report.settings, true);
            let diagram = svg::diagram(&self.diagram.barcodes(), Some(2.0 * self.band), &options);
            let first = Figure::new(
                diagram,
                "Each mark is a feature. Those above the shaded band are real.",
            );
            Ok([first].into_iter().chain(more()?).collect())
        };
        report.write_page(args, figures)?;
        let mut diagram = self.diagram.clone();
        longest_first(&mut diagram);
        let rows = features(&diagram).map(|(degree, feature)| {
            let mut cells = row(degree, feature.birth, feature.death);
            cells.push((self.is_significant)(feature).into());
            cells.extend([
                (self.place)(feature.birth_site).into(),
                feature.death_site.map(self.place).into(),
            ]);
            cells
        });
        let max_degree = diagram.features.len().saturating_sub(1);
        let table = wide_table(
            report.settings.clone(),
            max_degree,
            &["significant", "birth_point", "death_point"],
        );
        if args.has(&JSON) {
            report.set("bars", rows.map(|cells| table.object(cells)).collect::<Json>());
            return report.emit_json(args);
        }
        note(&report.verdict);
        table.emit(args, rows)
    }
}
