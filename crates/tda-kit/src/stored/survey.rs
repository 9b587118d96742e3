//! A survey as `#` lines of numbers. docs/formats.md gives their layout.

use tda_barcode::Bar;
use tda_io::{Number, Settings};
use tda_mm::{Components, GraphDistance, View};
use tda_stats::{Cut, Finding, Large, Survey, Tally};

use super::damaged;
use crate::Result;

const SURVEY: &str = "survey";
const NOISE: &str = "survey noise";
const FINDING: &str = "survey finding ";
const LARGE: &str = "survey large ";

pub(super) fn write(mut settings: Settings, survey: &Survey) -> Settings {
    let text = |lists: &[Vec<f64>]| {
        let list =
            |list: &Vec<f64>| Vec::from_iter(list.iter().map(|&x| Number(x).to_string())).join(" ");
        Vec::from_iter(lists.iter().map(list)).join(" | ")
    };
    let view = |view: View| {
        let view = if view == survey.view { View::default() } else { view };
        let components =
            if let Some(Components::Count(count)) = view.components { count } else { 0 };
        vec![
            u8::from(view.standardize).into(),
            components as f64,
            view.graph.map_or(0, GraphDistance::neighbors) as f64,
        ]
    };
    let tally = |tally: &Tally| {
        let ends = tally.holes.iter().flat_map(|bar| [bar.birth(), bar.death()]);
        Vec::from_iter([tally.bridges as f64, tally.unsure as f64].into_iter().chain(ends))
    };
    let head = [survey.size as f64, survey.looks as f64, u8::from(survey.has_few_edges).into()];
    settings = settings.with(SURVEY, text(&[head.into_iter().chain(survey.resolution).collect()]));
    if let Some(p_value) = survey.noise_p_value {
        settings = settings.with(NOISE, Number(p_value));
    }
    for (at, found) in survey.findings.iter().enumerate() {
        let (kind, value) = match found.cut {
            Cut::Length(value) => (0.0, value),
            Cut::Ratio(value) => (1.0, value),
            Cut::Death(value) => (2.0, value),
        };
        let counts = found.counts.iter().map(|&count| count as f64).collect();
        let look = vec![found.size as f64, found.overlap, kind, value];
        settings = settings.with(
            &format!("{FINDING}{at}"),
            text(&[view(found.view), look, tally(&found.tally), counts]),
        );
    }
    for (at, large) in survey.large.iter().enumerate() {
        let lists = [view(large.view), vec![large.points as f64], tally(&large.tally)];
        settings = settings.with(&format!("{LARGE}{at}"), text(&lists));
    }
    settings
}

/// `given` is the view of the run itself.
pub(super) fn read(settings: &Settings, degree: usize, given: View) -> Result<Option<Survey>> {
    if settings.get(SURVEY).is_none() {
        return Ok(None);
    }
    let mut survey = Survey { degree, view: given, ..Survey::default() };
    for (key, text) in settings.iter().filter(|(key, _)| key.starts_with(SURVEY)) {
        read_line(&mut survey, key, text).ok_or_else(|| damaged(key))?;
    }
    Ok(Some(survey))
}

fn read_line(survey: &mut Survey, key: &str, text: &str) -> Option<()> {
    let number = |text: &str| text.parse().ok().filter(|x: &f64| !x.is_nan());
    let list = |list: &str| list.split_whitespace().map(number).collect();
    let lists: Vec<Vec<f64>> = text.split('|').map(list).collect::<Option<_>>()?;
    let whole = |x: f64| (x == f64::from(x as u32)).then_some(x as usize);
    let given = survey.view;
    let view = |numbers: &[f64]| match *numbers {
        [0.0, 0.0, 0.0] => Some(given),
        [standardize, count, neighbors] => {
            let graph = Some(whole(neighbors)?).filter(|&k| k > 0).map(GraphDistance::Geodesic);
            let components = Some(whole(count)?).filter(|&count| count > 0).map(Components::Count);
            Some(View { standardize: standardize != 0.0, components, graph })
        }
        _ => None,
    };
    let tally = |numbers: &[f64]| {
        let ([[bridges, unsure], ends @ ..], []) = numbers.as_chunks() else { return None };
        let holes = ends.iter().map(|&[birth, death]| Bar::new(birth, death).ok());
        Some(Tally {
            holes: holes.collect::<Option<_>>()?,
            bridges: whole(*bridges)?,
            unsure: whole(*unsure)?,
        })
    };
    match Vec::from_iter(lists.iter().map(Vec::as_slice))[..] {
        [&[size, looks, few, ref resolution @ ..]] if key == SURVEY => {
            (survey.size, survey.looks) = (whole(size)?, whole(looks).filter(|&looks| looks > 0)?);
            (survey.has_few_edges, survey.resolution) = (few != 0.0, resolution.first().copied());
        }
        [&[p_value @ 0.0..=1.0]] if key == NOISE => survey.noise_p_value = Some(p_value),
        [seen, &[size, overlap @ 0.0..=1.0, kind, value], bars, counts]
            if key.starts_with(FINDING) =>
        {
            let cut = [Cut::Length, Cut::Ratio, Cut::Death].get(whole(kind)?)?(value);
            let counts: Vec<usize> =
                counts.iter().map(|&count| whole(count)).collect::<Option<_>>()?;
            counts.iter().find(|&&count| count > 0)?;
            let (view, size, tally) = (view(seen)?, whole(size)?, tally(bars)?);
            survey.findings.push(Finding { view, size, overlap, cut, counts, tally });
        }
        [seen, &[points], bars] if key.starts_with(LARGE) => {
            survey.large.push(Large {
                view: view(seen)?,
                points: whole(points)?,
                tally: tally(bars)?,
            });
        }
        _ => return None,
    }
    Some(())
}
