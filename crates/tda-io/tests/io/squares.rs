//! Which square tables are distances, networks or correlations, and which are points.

use tda_io::{Data, Format, ReadOptions};

use crate::distances::matrix;
use crate::{data, notes, open, refused, with_format};

/// A table whose rows are parted by `/`.
fn table(rows: &str) -> String {
    rows.replace(" / ", "\n") + "\n"
}

#[test]
fn each_is_told_by_all_of_its_marks() {
    use Format::*;
    for (rows, format) in [
        ("0 0 0 / 0 0 0 / 0 0 0", Distance),
        ("0 1 2 / 3 0 4 / 5 6 0", PointCloud),
        ("0 1 2 3 / -4 0 5 6 / 7 8 0 9 / 2 3 4 0", PointCloud),
        ("0 -1 2 3 / 4 0 5 6 / 7 8 0 9 / 2 3 4 0", PointCloud),
        ("0 1 2 / 3 0 4 / 5 6 7", PointCloud),
        ("0 1 2 / 1 5 4 / 2 4 7", PointCloud),
        ("0 -1 2 / -1 0 4 / 2 4 7", PointCloud),
        ("1 0.5 / 0.5 1", PointCloud),
        ("1 2.5 3 / 2.5 1 4 / 3 4 1", PointCloud),
        // Dense zeros and ones, with a direction, or with a loop but no direction.
        ("0 1 1 0 / 1 0 1 1 / 1 1 0 1 / 1 0 1 0", Adjacency),
        ("1 1 0 0 / 1 0 1 0 / 0 1 0 1 / 0 0 1 0", Adjacency),
        ("1 1 0 0 / 0 0 1 0 / 0 0 0 1 / 0 0 0 0", PointCloud),
        ("1 0 0 0 / 0 1 0 0 / 0 0 1 0 / 0 0 0 1", PointCloud),
        ("0 -1 0 0 / 0 0 1 0 / 0 0 0 1 / 0 0 0 0", PointCloud),
    ] {
        assert_eq!(open(table(rows), &ReadOptions::default()).format, format, "{rows}");
    }
}

#[test]
fn a_near_miss_is_refused_or_read_as_points_with_its_flaw() {
    let options = ReadOptions::default();
    for rows in ["0 1 2 3 / 4 0 5 6 / 7 8 0 9 / 2 3 4 0", "0 1 2 / 1.005 0 4 / 2.01 4.02 0"] {
        refused(table(rows), &options, "line 2, column 1");
    }
    refused(table("0 1 2 / 1 0 4 / 2 4 7"), &options, "line 3, column 3");
    assert!(notes(table("0 1 2 / 3 0 4 / 5 6 0"), &options).contains("it is not symmetric"));
    assert!(notes(table("3 1 2 / 1 5 4 / 2 4 7"), &options).contains("its diagonal is not zero"));
}

#[test]
fn correlations_have_ones_on_the_diagonal_and_nothing_larger() {
    let options = with_format(Format::Correlation);
    assert!(notes(table("1 0.5 / 0.5 1"), &options).contains("at distances 1 - r"));
    refused(table("1 0.5 / 0.5 0.9"), &options, "line 2, column 2");
    refused(table("1 1.5 / 1.5 1"), &options, "line 2, column 1");
}

#[test]
fn a_zero_is_mended_only_if_its_mirror_is_one_too() {
    for rows in ["0 0 2 / 1 0 4 / 2 4 0", "0 1 2 / 0 0 4 / 2 4 0"] {
        refused(table(rows), &with_format(Format::Distance), "line 2, column 1");
    }
    let triangle = open(table("-1e-9 / 1 1"), &with_format(Format::LowerDistance));
    assert_eq!(triangle.data, matrix(&[0.0, 1.0, 1.0]));
}

#[test]
fn columns_follow_the_rows_only_if_names_and_zeros_leave_no_doubt() {
    let (options, rows) = (ReadOptions::default(), "1,0,2,3 / 0,1,4,5 / 4,2,0,6 / 5,3,6,0");
    let named = table(&format!("b,a,c,d / {rows}"));
    assert_eq!(data(&named), matrix(&[1.0, 2.0, 4.0, 3.0, 5.0, 6.0]));
    assert!(notes(named, &options).contains("in the order of the rows"));
    let sorted = table("a,b,c,d / 0,1,2,3 / 1,0,4,5 / 2,4,0,6 / 3,5,6,0");
    assert!(!notes(sorted, &options).contains("in the order of the rows"));
    for rows in [
        rows,
        "b,a,c / 1,0,2 / 0,1,4 / 4,2,0",
        "b,a,c,d / 1,-1,2,3 / 0,1,4,5 / 4,2,0,6 / 5,3,6,0",
        "b,a,c,d / 1,0,2,3 / 0,1,4,5 / 4,2,0,0 / 5,3,0,9",
        "b,a,c,d / 1,0,2,3 / 1,0,2,3 / 2,2,0,6 / 3,3,6,0",
    ] {
        assert!(!notes(table(rows), &options).contains("in the order of the rows"), "{rows}");
    }
    assert!(matches!(data(table(rows)), Data::Points(_)));
}
