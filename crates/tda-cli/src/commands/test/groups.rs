//! Tests of groups that have one barcode for each subject.

use tda_kit::Method;
use tda_kit::io::Json;

use crate::failure::Result;
use crate::flags::*;
use crate::input::Group;
use crate::plan;
use crate::report::Report;
use crate::report::pictures;
use crate::report::verdict::{self, Sides};

pub(super) fn run(args: &Args, groups: Vec<Group>) -> Result<()> {
    let subjects = Group::plan(args, groups, args.value(&DEGREE)?)?;
    let method = args.get(&METHOD)?.unwrap_or(Method::Energy);
    let (options, settings) =
        super::options(args, method, subjects.degree, subjects.scale, plan::seed(args)?)?;
    args.refuse_unused(format_args!("the {method} test of these groups"))?;

    let barcodes = subjects.barcodes()?;
    let result = tda_kit::test_groups(&barcodes, &options)?;
    let title = format!("Do these groups differ: {}?", subjects.names.join("; "));
    let settings = plan::joined(subjects.settings(), &settings);
    let mut report = Report::new(title, String::new(), settings.clone(), Json::object([]));
    let mut sides = Sides::of_groups(&barcodes, options.paired);
    if method == Method::Independence {
        sides = Sides::Related(barcodes[0].len());
        report.title = format!("Are these related: {}?", subjects.names.join("; "));
    }
    verdict::of_test(&mut report, &result, sides, plan::confidence(args)?);
    verdict::of_groups(&mut report, &subjects.names, &barcodes);
    report.emit(args, || {
        let labels = verdict::labels(&subjects.names);
        let sides: Vec<_> = barcodes.iter().map(Vec::as_slice).collect();
        let mut figures =
            vec![pictures::scores(pictures::longest_finite(&sides), &labels, &sides, "members")];
        figures.extend(pictures::densities(&labels, &sides, "members", &settings));
        Ok(figures)
    })
}
