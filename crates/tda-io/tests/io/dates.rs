//! The spellings of dates and of times of day.

use tda_io::{ReadOptions, Time};

use crate::{open, refused};

const DAY: f64 = 86400.0;

fn timed_by(column: &str) -> ReadOptions {
    ReadOptions { time: Time::Column(column.into()), ..Default::default() }
}

fn table(first: &str, second: &str) -> String {
    format!("when\tv\n{first}\t0.5\n{second}\t1.5\n")
}

#[test]
fn two_times_are_as_far_apart_as_their_spelling_says() {
    for (first, second, seconds) in [
        ("10:15", "11:45:30.5", 5430.5),
        ("11:30 am", "1:00 PM", 5400.0),
        ("2024-02", "2024-03", 29.0 * DAY),
        ("Feb 2023", "June 2023", 120.0 * DAY),
        ("June 30, 2024", "July 2, 2024", 2.0 * DAY),
        ("30 Jun 2024", "2 Jul 2024", 2.0 * DAY),
        ("2024-12-31T23:00:00Z", "2025-01-01T01:00:00Z", 7200.0),
    ] {
        let times = open(table(first, second), &timed_by("when")).times.unwrap();
        assert_eq!(times[1] - times[0], seconds, "{first}");
    }
}

#[test]
fn a_range_or_a_decimal_is_no_month() {
    for first in ["10-11", "2024.5"] {
        refused(table(first, "2024-03"), &timed_by("when"), "`when`");
    }
}

#[test]
fn a_row_may_lack_its_date() {
    let text = "day,v\n2024-01-01,0.5\n2024-01-02,1.5\n2024-01-03,0.5\n,2.5\n2024-01-09,1.5\n";
    let times = open(text, &ReadOptions { time: Time::Any, ..Default::default() }).times.unwrap();
    assert!(times[3].is_nan() && times[4] - times[0] == 8.0 * DAY, "{times:?}");
}

#[test]
fn a_sorted_measurement_is_no_time() {
    let rows = String::from_iter((0..12).map(|at| format!("{}.5,{}.5\n", at * at, at * 7 % 5)));
    let options = ReadOptions { time: Time::Any, ..Default::default() };
    assert_eq!(open(format!("a,b\n{rows}"), &options).columns, ["a", "b"]);
}
