//! A stored run loads as the run that it was.

use tda_kit::io::{Settings, Shard, SubsampleFile};
use tda_kit::mm::{Replacement, View};
use tda_kit::prelude::*;
use tda_kit::{Error, Preparation, load, plan, plan_test};

use crate::{cloud, quick};

/// A ring whose unlike columns bring a second view.
fn ellipse() -> PointCloud {
    let ring = cloud(Shape::ANNULUS, 80, 0);
    PointCloud::from_rows(ring.points().map(|p| [100.0 * p[0], p[1]])).unwrap()
}

fn stored(shard: Shard) -> SubsampleFile {
    plan(&ellipse(), &quick(10)).unwrap().store(&ellipse(), shard).unwrap()
}

#[test]
fn a_file_keeps_how_its_run_was_drawn_made_and_surveyed() {
    let changes: [fn(&mut SubsampleOptions); 7] = [
        |_| {},
        |options| options.replacement = Replacement::With,
        |options| options.complex = Complex::LazyWitness { nu: 2 },
        |options| options.complex = Complex::Dtm { neighbors: 3 },
        |options| options.view = Some(View { standardize: true, ..View::default() }),
        |options| options.preparation = Preparation { densest: Some((3, 0.9)), geodesic: None },
        |options| options.scale = tda_kit::stats::Scale::Radius,
    ];
    let data = ellipse();
    for change in changes {
        let mut options = SubsampleOptions { size: Some(15), ..quick(10) };
        change(&mut options);
        let [of_a_test, _] = plan_test([&data, &data], &options).unwrap();
        for planned in [plan(&data, &options).unwrap(), of_a_test] {
            let loaded = load(planned.store(&data, Shard::WHOLE).unwrap()).unwrap();
            assert_eq!(loaded, planned.run(&data, 0..10).unwrap(), "{options:?}");
        }
    }
}

#[test]
fn only_the_first_shard_is_surveyed() {
    let has_survey = |at| stored(Shard::new(at, 2).unwrap()).settings.get("survey").is_some();
    assert_eq!([0, 1].map(has_survey), [true, false]);
}

#[test]
fn a_file_that_only_says_that_rows_were_copies_describes_its_data_alone() {
    let scope = |more: &[(&str, &str)]| {
        let lines = [("points", "80"), ("size", "40"), ("seed", "0"), ("replacement", "false")];
        let add = |lines: Settings, (key, value): &(&str, &str)| lines.with(key, value);
        let settings = lines.iter().chain(more).fold(Settings::default(), add);
        load(SubsampleFile { settings, ..stored(Shard::WHOLE) }).unwrap().scope()
    };
    use tda_kit::mm::Scope::*;
    assert_eq!([scope(&[]), scope(&[("copies", "2")])], [Population, Data]);
}

#[test]
fn a_survey_with_no_look_or_with_no_number_is_damaged() {
    let file = stored(Shard::WHOLE);
    let with = |line| {
        load(SubsampleFile { settings: file.settings.clone().with("survey", line), ..file.clone() })
    };
    assert!(with("40 1 0 0.5").is_ok());
    for line in ["40 0 0 0.5", "40 1 0 NaN"] {
        assert!(matches!(with(line), Err(Error::DamagedSetting { .. })), "{line}");
    }
}
