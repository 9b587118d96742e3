//! Labels, and the rows and data sets that they choose.

use proptest::prelude::*;
use proptest::sample::select;
use tda_io::{Data, Error, Format, Prefer, ReadOptions, Time, read, read_sets};

use crate::arrays::npy;
use crate::{data, names, notes, open, points, refused, with_format};

/// Twelve rows of two fractions, each after what `label` gives.
fn beside_fractions(header: &str, label: impl Fn(u32) -> u32) -> String {
    let row = |i: u32| format!("{},0.{},1.{}5\n", label(i), 1 + i * i % 7, i % 5);
    header.to_string() + &(0..12).map(row).collect::<String>()
}

#[test]
fn counters_are_labels_and_other_whole_numbers_are_refused() {
    for (header, step) in [("subject,a,b\n", 1), ("plant,a,b\n", 10), ("X,V1,V2\n", 1)] {
        let input = open(beside_fractions(header, |i| 1001 + step * i), &Default::default());
        assert_eq!(input.columns.len(), 2, "{header}");
    }
    for (header, without) in [("subject,a,b\n", ["a", "b"]), ("", ["2", "3"])] {
        for code in [|i| 1001 + i / 4, |i| i % 2, |i| i * i % 11] {
            let error = read(beside_fractions(header, code).as_bytes(), "", &Default::default());
            let Err(Error::LabelsOrCoordinates { without: found, with, .. }) = error else {
                panic!()
            };
            assert_eq!((&found[..], with.len()), (&names(&without)[..], 3));
        }
    }
    for text in [beside_fractions("z,a,b\n", |i| i), beside_fractions("", |_| 7)] {
        assert!(matches!(data(text), Data::Points(cloud) if cloud.dim() == 3));
    }
}

#[test]
fn counts_are_coordinates_but_for_a_code_in_runs() {
    let counts = |code: fn(u32) -> u32| {
        let rows = (0..32).map(|i| format!("{},{},{}\n", i * i % 5, i % 3, code(i)));
        "a,b,c\n".to_string() + &rows.collect::<String>()
    };
    assert!(matches!(data(counts(|i| i % 4)), Data::Points(cloud) if cloud.dim() == 3));
    refused(counts(|i| 1001 + i / 16), &Default::default(), "column `c` may be labels");
}

#[test]
fn rows_are_filtered_before_any_is_found_wanting() {
    let text = "x,y,kind,lab\n1.5,2,oak,1\nNA,3,ash,1\n4,0.5,oak,2.0\n7,7,NA,2\n8,8,elm,1\n";
    let having = |filters: &[(&str, &str)]| ReadOptions {
        filters: filters.iter().map(|&(column, label)| (column.into(), label.into())).collect(),
        columns: names(&["x", "y"]),
        ..Default::default()
    };
    let oaks = open(text, &having(&[("kind", "oak")]));
    assert_eq!((oaks.data, oaks.rows), (points(2, &[1.5, 2.0, 4.0, 0.5]), Some(vec![0, 2])));
    let either = having(&[("kind", "oak"), ("lab", "1"), ("kind", "elm")]);
    assert_eq!(open(text, &either).rows, Some(vec![0, 4]));
    refused(text, &having(&[("lab", "1")]), "line 3, column 1: the value of `x` is missing");
    refused(text, &having(&[("kind", "Oak")]), "which holds `oak`, `ash`");
    refused(text, &having(&[("kind", "elm"), ("lab", "2")]), "no row has all");

    let labeled = ReadOptions { labels: names(&["kind"]), drop_missing: true, ..having(&[]) };
    let complete = open(text, &labeled);
    assert_eq!(complete.rows, Some(vec![0, 2, 4]));
    assert_eq!(complete.labels[0].levels(), ["oak", "elm"]);
    assert_eq!(complete.notes, ["dropped 2 of 5 rows, which lack a value in `x`, `kind`"]);
    let strict = ReadOptions { labels: names(&["2"]), ..Default::default() };
    refused(
        "x,kind\n1.5,oak\n2.5,NA\n",
        &strict,
        "line 3, column 2: the value of `kind` is missing",
    );
}

#[test]
fn an_arrays_column_is_a_label_by_its_number() {
    let values = [0.5, 7.0, 1.5, 2.5, 4.0, f64::NAN, 4.5, 7.0, 5.5].map(f64::to_le_bytes).concat();
    let options = ReadOptions { labels: names(&["2"]), drop_missing: true, ..Default::default() };
    let input = open(npy("<f8", "False", "(3, 3)", &values), &options);
    assert_eq!(input.data, points(2, &[0.5, 1.5, 4.5, 5.5]));
    assert_eq!(input.labels[0].constant(), Some("7"));
}

#[test]
fn labels_keep_their_hashes_quotes_and_breaks() {
    let options = ReadOptions { labels: names(&["name"]), ..Default::default() };
    let text = "name,x\nwell # 1,0.5\n\"two\r\nlines, \"\"so\"\"\",1.5\n00M,2.5\n0E0,3.5\n";
    assert_eq!(
        open(text, &options).labels[0].levels(),
        ["well # 1", "two  lines, \"so\"", "00M", "0E0"]
    );
    assert_eq!(data(text), points(1, &[0.5, 1.5, 2.5, 3.5]));
    refused(format!("{text}e,oops\n"), &options, "line 7, column 2");
    // A lone quote in a comment or in a cell opens nothing that a later one could close.
    for lone in ["# a \"remark\nb,0.5\nc\",1.5\n", "b 5\",0.5\n\"c\",1.5\n"] {
        assert_eq!(
            open(format!("name,x\n{lone}"), &options).data,
            points(1, &[0.5, 1.5]),
            "{lone:?}"
        );
    }
    // One of these rows lies across the end of the first block.
    let many = "name,x\n".to_string() + &"\"a\nb\nc\nd\ne\nf\ng\nh\",0.5\n".repeat(60_000);
    refused(many + "e,oops\n", &options, "line 480002, column 2");
}

#[test]
fn a_very_long_line_streams() {
    // It takes over 8 MB for a line to be cut between two windows.
    let values: Vec<f64> = (0..1600 * 1599 / 2).map(|i| f64::from(i % 977) + 0.5).collect();
    let line = values.iter().map(f64::to_string).collect::<Vec<_>>().join(", ");
    assert!(
        open(&line, &with_format(Format::LowerDistance)).data == crate::distances::matrix(&values)
    );
    refused(
        format!("{line}\n1,2\n"),
        &Default::default(),
        "it has 2 cells where the table has 1279200",
    );
    refused(line + ",x", &Default::default(), "line 1, column 1279201");
}

#[test]
fn an_empty_row_of_an_image_is_refused() {
    refused(
        "9,9\n1,9\n,\n2,9\n",
        &with_format(Format::Grid),
        "line 3, column 1: the cell is empty",
    );
    assert!(matches!(open("9,9\n1,9\n,\n", &with_format(Format::Grid)).data, Data::Grid(_)));
}

#[test]
fn a_series_has_the_times_of_its_counter_or_its_dates() {
    let options =
        ReadOptions { time: Time::OfOneChannel, drop_missing: true, ..Default::default() };
    let days = [1, 2, 3, 4, 5, 6, 7, 8, 10, 11];
    type Spelling = fn(u32) -> String;
    let spellings: [(&str, Spelling); 8] = [
        ("year", |day| (1700 + day).to_string()),
        ("", |day| day.to_string()),
        ("secs", |day| format!("{day}.5")),
        ("when", |day| format!("2024-02-{day:02}T10:30:00Z")),
        ("when", |day| format!("{day:02}.02.2024")),
        ("when", |day| format!("2/{day}/24 1:05 PM")),
        ("when", |day| format!("{day} Feb 2024")),
        ("when", |day| if day < 5 { format!("Feb {day} 2024") } else { format!("{day}/2/2024") }),
    ];
    for (name, spell) in spellings {
        let rows = days.map(|day| format!("{},0.{}\n", spell(day), 1 + day * day % 7));
        let times = open(format!("{name},v\n{}", rows.concat()), &options).times.unwrap();
        let steps = times.iter().map(|time| 1.0 + (time - times[0]) / (times[1] - times[0]));
        assert!(steps.eq(days.map(f64::from)), "{}", rows[0]);
    }
    assert_eq!(open("v\n1.5\nNA\n0.5\n", &options).times, Some(vec![1.0, 3.0]));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]
    #[test]
    fn data_sets_are_the_rows_of_each_key(
        runs in prop::collection::vec((select(&["a", "b c", "\"a\"", "7", "-1", "None"][..]), 0..3_u8, select(&[1, 2, 9000][..])), 1..12),
    ) {
        let rows = runs.iter().flat_map(|&(first, second, count)| vec![(first, second); count]);
        let mut text = String::from("x,first,second\n");
        let mut expected: Vec<(Vec<String>, Vec<f64>)> = Vec::new();
        for (row, (first, second)) in rows.enumerate() {
            text += &format!("{row}.5,{first},{second}\n");
            let key = vec![first.replace('"', ""), second.to_string()];
            if !expected.iter().any(|(other, _)| *other == key) {
                expected.push((key.clone(), Vec::new()));
            }
            expected.iter_mut().find(|(other, _)| *other == key).unwrap().1.push(row as f64 + 0.5);
        }
        let sets = read_sets(text.as_bytes(), "", &Default::default(), &names(&["first", "3"])).unwrap();
        let found = sets.into_iter().map(|set| (set.key, set.data));
        prop_assert!(found.eq(expected.into_iter().map(|(key, values)| (key, points(1, &values)))));
    }
}

/// Twelve rows of a label or time, and a value that goes up and down.
fn timed(header: &str, time: impl Fn(usize) -> String) -> String {
    let row = |at: usize| format!("{},{}.5\n", time(at), at * 7 % 5);
    format!("{header}\n{}", String::from_iter((0..12).map(row)))
}

#[test]
fn a_time_may_be_uneven_start_again_or_be_called_x() {
    let options = ReadOptions { time: Time::OfOneChannel, ..Default::default() };
    let times = |text: String| {
        let input = open(text, &options);
        assert_eq!(input.columns, ["v"]);
        input.times.unwrap()
    };
    assert_eq!(times(timed("time,v", |at| format!("{}.25", at * at)))[3], 9.25);
    assert_eq!(times(timed("x,v", |at| format!("{at}.25")))[3], 3.25);
    let days = times(timed("day,v", |at| format!("2020-01-{:02}", 1 + at % 6 * (at % 6))));
    assert_eq!([days[2] - days[1], days[6] - days[0]], [3.0 * 86_400.0, 0.0]);
    let days = times(timed("day,v", |at| format!("Jan {} 2020", 2 * at + 3)));
    assert_eq!(days[11] - days[0], 22.0 * 86_400.0);
}

#[test]
fn dropping_every_row_names_the_columns_that_lack_values() {
    let options =
        ReadOptions { drop_missing: true, columns: names(&["x", "y"]), ..Default::default() };
    refused("x,y\n1.5,NA\nNA,2.5\n3.5,NA\n", &options, "`x`, `y`");
}

#[test]
fn a_range_must_start_within_the_table() {
    refused(
        "1.5,2\n3.5,4\n",
        &ReadOptions { columns: names(&["3-"]), ..Default::default() },
        "not in the table",
    );
    refused("", &ReadOptions { columns: names(&["x"]), ..Default::default() }, "rows of numbers");
}

#[test]
fn a_clock_that_is_not_picked_may_run_either_way() {
    let options = ReadOptions { time: Time::Any, columns: names(&["v"]), ..Default::default() };
    for clock in [[10, 20, 30, 50, 60], [60, 50, 30, 20, 10]] {
        let rows = clock.map(|age| format!("{age},0.{}\n", age % 7)).concat();
        assert_eq!(open(format!("age,v\n{rows}"), &options).times.unwrap(), clock.map(f64::from));
    }
}

#[test]
fn a_column_that_stands_still_or_jumps_about_is_no_clock() {
    let options = ReadOptions { time: Time::Any, columns: names(&["v"]), ..Default::default() };
    for text in [
        timed("date,v", |_| "2020-01-01".into()),
        timed("time,v", |at| format!("{}.5", at * 5 % 12)),
    ] {
        let times = open(&text, &options).times.unwrap();
        assert!(times.windows(2).all(|pair| pair[1] - pair[0] == 1.0), "{text}");
    }
}

#[test]
fn only_a_first_column_called_x_is_a_time() {
    let options = ReadOptions { time: Time::OfOneChannel, ..Default::default() };
    let rows = String::from_iter((0..12).map(|at| format!("0.{},{at}\n", 1 + at * at % 7)));
    assert_eq!(open(format!("v,x\n{rows}"), &options).columns, ["v", "x"]);
}

#[test]
fn the_picked_columns_of_an_array_are_all_channels() {
    let rows = (0..12).flat_map(|at| [f64::from(at), f64::from(at * at % 7) / 8.0]);
    let file = npy("<f8", "False", "(12, 2)", &Vec::from_iter(rows.flat_map(f64::to_le_bytes)));
    let dim = |columns: &[&str]| {
        let options =
            ReadOptions { time: Time::Any, columns: names(columns), ..Default::default() };
        let Data::Points(cloud) = open(&file, &options).data else { panic!() };
        cloud.dim()
    };
    assert_eq!([dim(&[]), dim(&["1", "2"])], [1, 2]);
}

#[test]
fn columns_whose_names_are_numbers_are_offered_by_position() {
    let text = beside_fractions("plot,2019,b\n", |i| i % 2);
    let error = read(text.as_bytes(), "", &Default::default());
    let Err(Error::LabelsOrCoordinates { without, .. }) = error else { panic!("{error:?}") };
    assert_eq!(without, ["2", "3"]);
}

#[test]
fn dropping_no_row_is_noted() {
    let options = ReadOptions { drop_missing: true, ..Default::default() };
    assert!(open("1.5,2\n3.5,4\n", &options).notes.concat().contains("dropped 0 of 2 rows"));
}

#[test]
fn data_sets_need_rows_and_none_is_bars_by_chance() {
    let options = ReadOptions { prefer: Prefer::Either, ..Default::default() };
    let sets = |text: &str| read_sets(text.as_bytes(), "", &options, &names(&["1"]));
    let found = sets("a,0.5,1.5\na,0.25,2.5\nb,3.5,1.5\nb,2.5,0.5\n").unwrap();
    assert_eq!(found[0].data, points(2, &[0.5, 1.5, 0.25, 2.5]));
    assert!(matches!(sets("g,u,v\n"), Err(Error::Empty(_))));
}

#[test]
fn a_data_set_knows_its_rows_in_the_file_after_a_filter() {
    let options = ReadOptions { filters: vec![("keep".into(), "y".into())], ..Default::default() };
    let text = "keep,id,v\nn,a,0.5\ny,a,1.5\nn,b,2.5\ny,b,3.5\ny,a,4.5\n";
    let sets = read_sets(text.as_bytes(), "", &options, &names(&["id"])).unwrap();
    assert_eq!([&sets[0].rows, &sets[1].rows], [&Some(vec![1, 4]), &Some(vec![3])]);
}

#[test]
fn a_filter_takes_its_very_text_or_else_the_same_number() {
    let text = "code,v\n1.0,0.5\n2,1.5\n02,2.5\nx,3.5\n";
    for (asked, rows) in [("1", vec![0]), ("02", vec![2]), ("2.0", vec![1, 2])] {
        let filters = vec![("code".into(), asked.into())];
        assert_eq!(open(text, &ReadOptions { filters, ..Default::default() }).rows, Some(rows));
    }
}

#[test]
fn a_column_of_dates_beats_a_counter_and_is_named() {
    let text = timed("n,day,v", |at| format!("{at},2024-01-{:02}", 1 + 2 * at));
    let options = ReadOptions { time: Time::Any, ..Default::default() };
    let times = open(&text, &options).times.unwrap();
    assert_eq!(times[1] - times[0], 2.0 * 86400.0);
    assert!(notes(text, &options).contains("column `day` gives the rows' times"));
}

#[test]
fn a_time_may_fall_steadily_and_an_array_has_one_only_as_a_series() {
    let options = ReadOptions { time: Time::OfOneChannel, ..Default::default() };
    assert_eq!(open(timed("time,v", |at| format!("-{at}.5")), &options).columns, ["v"]);
    let body = Vec::from_iter((0..12).flat_map(|at| [20 + at, at * 7 % 5]));
    let array = npy("|u1", "False", "(12, 2)", &body);
    assert!(matches!(open(&array, &options).data, Data::Points(cloud) if cloud.dim() == 1));
    assert!(matches!(data(array), Data::Points(cloud) if cloud.dim() == 2));
}
