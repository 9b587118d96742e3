//! Columns of whole numbers, which may be coordinates, counters, codes or nodes.

use tda_io::{Data, Error, Format, ReadOptions, Time, read, read_sets};

use crate::arrays::npy;
use crate::{data, names, open, refused, with_format};

/// Sixteen rows under a header, each made from its number and a fraction.
fn table(header: &str, row: impl Fn(u32, f64) -> String) -> String {
    let rows = (0..16).map(|at| row(at, f64::from(at * 7 % 11) + 0.5) + "\n");
    header.to_string() + &String::from_iter(rows)
}

#[track_caller]
fn dim(data: &Data) -> usize {
    let Data::Points(cloud) = data else { panic!("{data:?}") };
    cloud.dim()
}

#[test]
fn a_column_that_only_numbers_the_data_sets_is_left_out() {
    let dim_of = |name: &str, value: fn(u32) -> f64| {
        let text =
            table(&format!("id,{name},v\n"), |at, v| format!("s{},{},{v}", at / 8, value(at)));
        let sets = read_sets(text.as_bytes(), "", &Default::default(), &names(&["id"]));
        sets.ok().map(|sets| dim(&sets[0].data))
    };
    assert_eq!(dim_of("age", |at| f64::from(at / 8)), Some(1));
    assert_eq!(dim_of("z", |at| f64::from(at / 8)), Some(2));
    assert_eq!(dim_of("depth", |at| f64::from(at / 8) + 0.5), Some(2));
    assert_eq!(dim_of("code", |at| f64::from(at * at % 5)), None);
    let text = table("id,age,v\n", |at, v| format!("s{},{},{v}", at / 8, at / 8));
    let one = ReadOptions { filters: vec![("id".into(), "s0".into())], ..Default::default() };
    assert_eq!(open(text, &one).columns, ["v"]);
}

#[test]
fn a_counter_may_have_gaps_and_a_steady_measurement_is_none() {
    let gapped = table("n,a,b\n", |at, v| match at {
        15 => format!(",{v},{v}"),
        _ => format!("{at},{v},{v}"),
    });
    assert_eq!(
        dim(&open(gapped, &ReadOptions { drop_missing: true, ..Default::default() }).data),
        2
    );
    let series = |time| ReadOptions { time, ..Default::default() };
    for (header, time) in [("a,b,c\n", Time::OfOneChannel), ("x,y,z\n", Time::Any)] {
        let first = table(header, |at, v| format!("{at}.5,{v},{v}"));
        assert_eq!(dim(&open(first, &series(time)).data), 3, "{header}");
    }
    let second = table("a,b\n", |at, v| format!("{v},{at}.5"));
    assert_eq!(dim(&open(second, &series(Time::Any)).data), 2);
}

#[test]
fn nodes_use_every_number_and_have_no_axis_for_a_name() {
    let ring = |at: u32| [at * 3 % 16, (at * 3 + 5) % 16];
    let edges = |header: &str, rest: &str, spread: u32| {
        table(header, |at, _| format!("{},{}{rest}", spread * ring(at)[0], spread * ring(at)[1]))
    };
    // A whole weight that equals a node does not hide the edges.
    refused(edges("", ",1", 1), &Default::default(), "edges or facets");
    let facets = table("", |at, _| format!("0,1,{}", at + 2));
    refused(facets, &Default::default(), "edges or facets");
    for text in
        [edges("x,y\n", "", 1), edges("lon,lat\n", "", 1), edges("", "", 2), edges("", "", 9)]
    {
        assert_eq!(dim(&data(text)), 2);
    }
    assert_eq!(dim(&data(edges("", ",1,1,1", 1))), 5);
    assert_eq!(dim(&open(edges("", "", 1), &with_format(Format::PointCloud)).data), 2);
    let array =
        npy("|u1", "False", "(16, 2)", &Vec::from_iter((0..16).flat_map(ring).map(|x| x as u8)));
    assert_eq!(dim(&data(array)), 2);
}

#[test]
fn small_counts_beside_a_counter_are_a_series_and_a_path_is_not() {
    let counts = table("", |at, _| format!("{},{}", at + 3, at * at % 3 + at % 2));
    assert_eq!(dim(&data(counts)), 2);
    let star = table("", |at, _| format!("{},0", 1 + at * 7 % 16));
    refused(star, &Default::default(), "edges or facets");
}

#[test]
fn among_counts_a_code_needs_a_name_long_runs_and_two_other_columns() {
    let coded = |header: &str, run: u32| {
        table(header, |at, _| format!("{},{},{}", 50 + at / run, at * at % 7, at * at % 5))
    };
    refused(coded("code,a,b\n", 8), &Default::default(), "`code`");
    assert_eq!([coded("", 8), coded("code,a,b\n", 2)].map(|text| dim(&data(text))), [3, 3]);
    assert_eq!(dim(&data(table("code,a\n", |at, _| format!("{},{}", at / 8, at * at % 7)))), 2);
}

#[test]
fn a_code_beside_one_measurement_is_doubted_and_offered_by_a_name_that_picks_it() {
    let offered = |text: String| match read(text.as_bytes(), "", &Default::default()) {
        Err(Error::LabelsOrCoordinates { with, .. }) => with,
        other => panic!("{other:?}"),
    };
    assert_eq!(offered(table("code,a\n", |at, v| format!("{},{v}", at % 3))), ["code", "a"]);
    for header in ["code,a,a\n", "code,a,\"b, c\"\n"] {
        assert_eq!(offered(table(header, |at, v| format!("{},{v},{v}", at % 3))), ["1", "2", "3"]);
    }
}
