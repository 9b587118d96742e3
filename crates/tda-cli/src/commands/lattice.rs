//! `tda lattice`.

use tda_kit::barcode::Barcode;
use tda_kit::io::{Json, Prefer, svg};
use tda_kit::lattice::{self, PathComparison};
use tda_kit::mm::{MetricSpace, PointCloud};
use tda_kit::persist::{Engine, Options};
use tda_kit::stats::{self, LatticeStatistic, PermutationOptions, TestResult};

use crate::failure::{Failure, Result};
use crate::flags::*;
use crate::input::{Group, Job, Subjects, read_groups};
use crate::plan;
use crate::report::pictures::{self, titled};
use crate::report::{Figure, Report, verdict};
use crate::words::{counted, rounded};

/// Each relabeling of pooled points costs two whole barcodes.
const POOLED_DRAWS: usize = 199;

pub(crate) fn run(args: &Args) -> Result<()> {
    let groups = read_groups(args, Prefer::Barcodes)?;
    if groups.len() != 2 {
        return Err(Failure::usage(
            "tda lattice compares two sides; put each side's files after a --group",
        ));
    }
    let mut subjects = Group::plan(args, groups, args.value(&DEGREE)?)?;
    name_sides(args, &mut subjects.names)?;
    let are_groups = subjects.jobs.iter().any(|jobs| jobs.len() > 1);
    let is_pooled = !are_groups && args.has(&POOLED);
    let test = (are_groups || is_pooled).then(|| Test::new(args, is_pooled)).transpose()?;
    args.has(&JSON);
    args.refuse_unused(if are_groups {
        "these groups"
    } else {
        "this pair (a test needs groups or --pooled)"
    })?;

    let pooled =
        test.as_ref().filter(|_| is_pooled).map(|test| test.pooled(&subjects)).transpose()?;
    let barcodes = subjects.barcodes()?;
    let title = format!("Lattice paths of {} and {}", subjects.names[0], subjects.names[1]);
    let mut report = Report::new(title, String::new(), subjects.settings(), Json::object([]));
    if let (Some(test), true) = (&test, are_groups) {
        let result =
            stats::lattice_test(&barcodes[0], &barcodes[1], test.statistic, &test.options)?;
        test.describe(&mut report, &result, "groups", args)?;
        describe_groups(&mut report, &subjects, &barcodes);
    } else {
        let comparison = lattice::compare(&barcodes[0][0], &barcodes[1][0]);
        describe_pair(&mut report, &subjects, &comparison, pooled.is_some());
        if let (Some(test), Some(result)) = (&test, &pooled) {
            test.describe(&mut report, result, "clouds", args)?;
            report.assume("Each cloud's points are independent draws, and both clouds are in the same coordinates.");
        }
    }
    if subjects.degree == 0 {
        report.say("In degree 0 all bars are born together, so D depends only on how many there are. Use the distance between the deaths.");
    }
    report.assume("Bars that are alive at the threshold are left out.");
    report.assume("The box heights behind D are a reconstruction of Chung and Ombao's method, which reproduces their published distance.");
    report.emit(args, || Ok(figures(&subjects.names, &barcodes)))
}

/// Tells apart two sides that are chains of one file.
fn name_sides(args: &Args, names: &mut [String]) -> Result<()> {
    let chains: Vec<String> = args.clone().list(&CHAIN)?;
    for (name, chain) in names.iter_mut().zip(chains.iter().cycle()) {
        *name += &format!(" (chain {chain})");
    }
    Ok(())
}

/// A valid test on a lattice distance.
struct Test {
    name: String,
    statistic: LatticeStatistic,
    options: PermutationOptions,
}

impl Test {
    fn new(args: &Args, is_pooled: bool) -> Result<Self> {
        let name: String = args.value(&STATISTIC)?;
        let statistic = if name == "steps" {
            LatticeStatistic::StepFunctions
        } else {
            LatticeStatistic::BirthsAndDeaths
        };
        let mut options = plan::permutation(args)?;
        if is_pooled && !args.has(&DRAWS) {
            options.draws = POOLED_DRAWS;
        }
        plan::confidence(args)?;
        Ok(Self { name, statistic, options })
    }

    fn pooled(&self, subjects: &Subjects) -> Result<TestResult> {
        let unfit = || {
            Failure::run("--pooled needs two point clouds with the same columns, and no landmarks")
        };
        let (Job::Space(a, recipe), Job::Space(b, _)) =
            (&subjects.jobs[0][0], &subjects.jobs[1][0])
        else {
            return Err(unfit());
        };
        let (a, b) = a
            .cloud()
            .zip(b.cloud())
            .filter(|(a, b)| a.dim() == b.dim() && recipe.landmarks.is_none())
            .ok_or_else(unfit)?;
        let pool =
            PointCloud::new(a.dim(), [a.coords(), b.coords()].concat())?.with_metric(a.metric())?;
        let each = Options { progress: Default::default(), ..recipe.options.clone() };
        let barcode = |engine: &mut Engine, points: &[usize]| -> tda_kit::Result<Barcode> {
            let mut all = recipe.complex.barcodes_with(
                engine,
                &pool,
                Some(points),
                recipe.threshold,
                &each,
            )?;
            Ok(all.swap_remove(subjects.degree))
        };
        Ok(stats::pooled_lattice_test(
            [a.len(), b.len()],
            self.statistic,
            &self.options,
            Engine::default,
            barcode,
        )?)
    }

    fn describe(
        &self,
        report: &mut Report,
        result: &TestResult,
        sides: &str,
        args: &Args,
    ) -> Result<()> {
        verdict::of_test(report, result, sides, plan::confidence(args)?);
        let settings = std::mem::take(&mut report.settings).with("statistic", &self.name);
        report.settings =
            settings.with("draws", self.options.draws).with("seed", self.options.seed.0);
        Ok(())
    }
}

fn describe_pair(
    report: &mut Report,
    subjects: &Subjects,
    comparison: &PathComparison,
    is_tested: bool,
) {
    let (distance, sizes) = (comparison.distance.value(), comparison.distance.sizes());
    report.verdict = format!(
        "The lattice-path distance is D = {}, on a scale from 0 (alike) to 1.",
        rounded(distance)
    );
    if is_tested {
        report.say(report.verdict.clone());
    } else {
        report.say(format!(
            "There is no verdict: one barcode a side cannot show how much barcodes vary by chance. The \
             nominal p-value, {}, treats the bars as independent, which they are not, and it rejects a \
             true null far too often. For a valid test give groups of barcodes (--group), or --pooled \
             for two clouds of independent points.",
            rounded(comparison.nominal_p_value)
        ));
    }
    let rows = [
        ("D, between the step functions", distance),
        ("between the births", comparison.births.value()),
        ("between the deaths", comparison.deaths.value()),
    ];
    report.tabulate(
        "Largest gaps between distribution functions",
        ["gap", "size"],
        rows.map(|(gap, size)| [gap.into(), rounded(size)]),
    );
    let points = |side: usize| match &subjects.jobs[side][0] {
        Job::Space(space, _) => Some(space.points.len()),
        _ => None,
    };
    let side = |at: usize| {
        [
            subjects.names[at].clone(),
            points(at).map_or("-".into(), |n| n.to_string()),
            sizes[at].to_string(),
        ]
    };
    report.tabulate(
        format!("The two barcodes, in degree {}", subjects.degree),
        ["data", "points", "finite bars"],
        [0, 1].map(side),
    );
    report.set("distance", distance);
    report.set("nominal_p_value", comparison.nominal_p_value);
    report.set("nominal_p_value_with_ties", comparison.nominal_p_value_with_ties);
    report.set("asymptotic_nominal_p_value", comparison.asymptotic_nominal_p_value);
    report.set("births_distance", comparison.births.value());
    report.set("deaths_distance", comparison.deaths.value());
    report.set("bars", sizes.to_vec());
    report.set("points", vec![points(0), points(1)]);
}

fn describe_groups(report: &mut Report, subjects: &Subjects, barcodes: &[Vec<Barcode>]) {
    let across = barcodes[0].iter().flat_map(|a| barcodes[1].iter().map(move |b| (a, b)));
    let step_function = |barcode| lattice::BirthDeathProcess::of(barcode).step_function();
    let total: f64 =
        across.map(|(a, b)| step_function(a).distance(&step_function(b)).value()).sum();
    let pairs = barcodes[0].len() * barcodes[1].len();
    let mean = total / pairs as f64;
    report.say(format!(
        "The lattice-path distance D averages {} over the {} across the groups.",
        rounded(mean),
        counted(pairs, "pair")
    ));
    verdict::of_groups(report, &subjects.names, barcodes);
    report.set("distance", mean);
    report.set("nominal_p_value", Json::Null);
}

fn figures(names: &[String], barcodes: &[Vec<Barcode>]) -> Vec<Figure> {
    let labels = verdict::labels(names);
    let sides = labels.iter().zip(barcodes);
    let named: Vec<_> = sides
        .flat_map(|(label, side)| side.iter().map(move |barcode| (label.as_str(), barcode)))
        .collect();
    let mut figures = vec![
        Figure::new(
            pictures::step_functions(&named, &titled("Step functions")),
            "D is the largest vertical gap between two of these curves.",
        ),
        Figure::new(
            pictures::weighted_paths(&named, &titled("Weighted lattice paths")),
            "As the scale grows, a path goes right to each birth and up to each death.",
        ),
    ];
    for (label, side) in labels.iter().zip(barcodes) {
        figures.push(match &side[..] {
            [_] => Figure::new(
                svg::diagram(side, None, &titled(label)),
                "Each mark is a bar. Those far above the diagonal are long.",
            ),
            _ => Figure::new(
                svg::density(side, &titled(label)),
                "Where the bars of this group's members lie.",
            ),
        });
    }
    figures
}
