//! The report of one barcode.

use tda_kit::barcode::{Bar, Barcode};
use tda_kit::io::{Json, Settings, svg};

use crate::failure::Result;
use crate::flags::{Args, REPORT};
use crate::report::pictures::{level_axes, titled};
use crate::report::{Figure, Report};
use crate::words::{counted, rounded};

/// How many bars of each degree the page lists.
const LISTED: usize = 5;

pub(super) fn write(args: &Args, barcodes: &[Barcode], settings: &Settings) -> Result<()> {
    if !args.has(&REPORT) {
        return Ok(());
    }
    let counts = barcodes
        .iter()
        .map(|barcode| format!("{} in degree {}", counted(barcode.len(), "bar"), barcode.degree()));
    let verdict = format!("It has {}.", counts.collect::<Vec<_>>().join(", "));
    let title = format!("The barcode of {}", args.operands[0].display());
    let mut report = Report::new(title, verdict, settings.clone(), Json::Null);
    report.say(
        "A bar is the range of scales or levels over which a component (degree 0), a loop (degree 1) or a \
         void (degree 2) lasts. Short bars are mostly noise.",
    );
    let sign = settings.sign();
    let rows = barcodes.iter().flat_map(|barcode| {
        let row = |bar: &Bar| {
            [
                barcode.degree().to_string(),
                rounded(sign * bar.birth()),
                rounded(sign * bar.death()),
                rounded(bar.length()),
            ]
        };
        barcode.bars().iter().take(LISTED).map(row)
    });
    report.tabulate(
        "The longest bars of each degree",
        ["degree", "birth", "death", "length"],
        rows,
    );
    report.assume("Nothing: this describes the data as they are. To tell real bars from noise, use tda infer for points and tda regress for functions.");
    report.write_page(args, || {
        Ok(vec![
            Figure::new(
                svg::diagram(barcodes, None, &level_axes(&titled("Diagram"), settings, true)),
                "Each mark is a bar. Those far above the diagonal are long.",
            ),
            Figure::new(
                svg::barcode(barcodes, &level_axes(&titled("Barcode"), settings, false)),
                "The same bars, longest first.",
            ),
        ])
    })
}
