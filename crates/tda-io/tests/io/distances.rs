//! Distance matrices in every shape.

use tda_io::{Data, Format, ReadOptions, read};
use tda_mm::{DistanceMatrix, SparseDistances};

use crate::{data, open, points, refused, with_format};

/// The corners of a 3 by 4 rectangle.
const RECTANGLE: [f64; 6] = [3.0, 5.0, 4.0, 4.0, 5.0, 3.0];

pub(crate) fn matrix(lower: &[f64]) -> Data {
    Data::Distances(DistanceMatrix::from_lower(lower.to_vec()).unwrap())
}

#[test]
fn matrices_and_triangles_are_told_from_points() {
    for text in [
        "0,3,5,4\n3,0,4,5\n5,4,0,3\n4,5,3,0\n",
        "0 3.001 5 4\n3 0 4 5\n5 4 0 3\n4 5 3 0\n",
        ",a,b,c,d\na,0,3,5,4\nb,3,0,4,5\nc,5,4,0,3\nd,4,5,3,0\n",
        ",b,c,a,d\na,3,5,0,4\nb,0,4,3,5\nc,4,0,5,3\nd,5,3,4,0\n",
        "d,c,b,a\n4,5,3,0\n5,4,0,3\n3,0,4,5\n0,3,5,4\n",
        ",0,1,2,3\n0,0,3,5,4\n1,3,0,4,5\n2,5,4,0,3\n3,4,5,3,0\n",
        "0,1,2,3\n0,3,5,4\n3,0,4,5\n5,4,0,3\n4,5,3,0\n",
        ",17,5,9,2\n17,0,3,5,4\n5,3,0,4,5\n9,5,4,0,3\n2,4,5,3,0\n",
        "\"1\" \"2\" \"3\" \"4\"\n\"1\" 0 3 5 4\n\"2\" 3 0 4 5\n\"3\" 5 4 0 3\n\"4\" 4 5 3 0\n",
        "1\t2\t3\t4\n1\t0\t3\t5\t4\n2\t3\t0\t4\t5\n3\t5\t4\t0\t3\n4\t4\t5\t3\t0\n",
        "site,17,5,9,2\n17,0,3,5,4\n5,3,0,4,5\n9,5,4,0,3\n2,4,5,3,0\n",
        "plot,a,b,c,d\n17,0,3,5,4\n5,3,0,4,5\n9,5,4,0,3\n2,4,5,3,0\n",
        "17,0,3,5,4\n5,3,0,4,5\n9,5,4,0,3\n2,4,5,3,0\n",
        "17,5,9,2\n0,3,5,4\n3,0,4,5\n5,4,0,3\n4,5,3,0\n",
        "plot,a,b,c,d\n1.0,0,3,5,4\n2.0,3,0,4,5\n3.0,5,4,0,3\n4.0,4,5,3,0\n",
        ",7.0,5.0,9.0,2.0\n7.0,0,3,5,4\n5.0,3,0,4,5\n9.0,5,4,0,3\n2.0,4,5,3,0\n",
        "7.0,5.0,9.0,2.5\n0,3,5,4\n3,0,4,5\n5,4,0,3\n4,5,3,0\n",
        "2e-16,3,5,4\n3,0,4,5\n5,4,-1e-7,3\n4,5,3,0\n",
        "d,c,b,a\n4,5,3,2e-16\n5,4,-2e-16,3\n3,0,4,5\n0,3,5,4\n",
        "0\n3,2e-16\n5,4,-2e-16\n4,5,3,0\n",
        "\n3,\n5,4,\n4,5,3,\n",
        "0,,,\n3,0,,\n5,4,0,\n4,5,3,0\n",
        ",3,5,4\n,,4,5\n,,,3\n",
    ] {
        let input = open(text, &ReadOptions::default());
        assert_eq!(input.data, matrix(&RECTANGLE), "{text:?}");
        assert!(!input.notes.is_empty());
    }
    for text in [
        "4,5,3,0\n5,4,0,3\n3,0,4,5\n0,3,5,4\n",
        "d,c,b,a\n9,5,3,0\n5,4,0,3\n3,0,4,5\n0,3,5,4\n",
        "0,1\n1,0\n",
        "0,0,0\n1,0,0\n0,1,0\n",
        "1,0,0\n0,1,0\n0,0,1\n",
    ] {
        assert!(matches!(data(text), Data::Points(_)), "{text:?}");
    }
    assert_eq!(data("0 1e-16 1\n-2e-16 0 1\n1 1 0\n"), matrix(&[0.0, 1.0, 1.0]));
    assert_eq!(data("0 1e-9 1\n1e-9 0 1\n1 1 0\n"), matrix(&[1e-9, 1.0, 1.0]));
    assert_eq!(data("0 inf 0\ninf 0 2\n0 2 0\n"), matrix(&[f64::INFINITY, 0.0, 2.0]));
}

#[test]
fn a_flawed_matrix_is_refused_and_not_taken_for_points() {
    let options = ReadOptions::default();
    refused("0,3,5\n3,0,4\n5,4.1,0\n", &options, "line 3, column 2");
    refused("0,3,5\n3,0,4\n5,4.1,0\n", &options, "points 2 and 1");
    refused("0,3,5\n3,1e-5,4\n5,4,0\n", &options, "to itself");
    refused("0,3,1e9\n3,1,4\n1e9,4,0\n", &options, "to itself");
    refused("0,3e-9,5e-9\n3e-9,1e-9,4e-9\n5e-9,4e-9,0\n", &options, "to itself");
    refused("0,3,5\n3,1,4\n5,4,0\n", &options, "to itself");
    refused("17,0,3,5,4\n5,3,0,4,5\n9,5,4,0,3\n2,4,5,8,0\n", &options, "line 4, column 4");
    refused("0,-3,5\n-3,0,4\n5,4,0\n", &options, "-3");
    refused("0,3,5\n3,0,4\n", &with_format(Format::Distance), "2 rows by 3 columns");
    let as_points = open("0,3,5\n3,0,4\n5,4.1,0\n", &with_format(Format::PointCloud));
    assert!(matches!(as_points.data, Data::Points(_)));
}

#[test]
fn ripsers_triangles() {
    let (lower, upper) = (with_format(Format::LowerDistance), with_format(Format::UpperDistance));
    assert_eq!(open("3,5,4,4,5,3", &lower).data, matrix(&RECTANGLE));
    assert_eq!(open("3\n5\n4\n4\n5\n3\n", &lower).data, matrix(&RECTANGLE));
    assert_eq!(open("1 2 3 4 5 6", &upper).data, matrix(&[1.0, 2.0, 4.0, 3.0, 5.0, 6.0]));
    assert_eq!(open("1,2,\n3,4,\n5,6", &lower).data, matrix(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]));
    let named = read(&b"3,5,4,4,5,3"[..], "a/b.lower_distance_matrix.csv", &Default::default());
    assert_eq!(named.unwrap().data, matrix(&RECTANGLE));
    refused("1,2,3,4", &lower, "do not fill a triangle");
    refused("1\n2,,3\n", &lower, "line 2, column 2: the cell is empty");
    refused("1 2 3\n4 5\n6\n", &lower, "upper-distance");
    refused("0 1 1 1 1 1\n".repeat(6), &lower, "square");

    let bytes: Vec<u8> = RECTANGLE.iter().flat_map(|&d| (d as f32).to_le_bytes()).collect();
    assert_eq!(open(&bytes, &with_format(Format::Binary)).data, matrix(&RECTANGLE));
    refused(&bytes[..23], &with_format(Format::Binary), "cut off");
}

#[test]
fn semicolons_with_trailing_separators_and_crlf() {
    let text = "\r\n3;\r\n5;4;\r\n4;5;3;\r\n";
    assert_eq!(open(text, &with_format(Format::LowerDistance)).data, matrix(&RECTANGLE));
}

#[test]
fn a_triangle_with_its_diagonal_does_not_gain_a_point() {
    let input = open("0 3 5 4\n0 4 5\n0 3\n0\n", &with_format(Format::UpperDistance));
    assert_eq!(input.data, matrix(&RECTANGLE));
    assert!(input.notes[0].contains("diagonal"));
}

#[test]
fn sparse_triplets() {
    let sparse = with_format(Format::Sparse);
    let expected = Data::Sparse(SparseDistances::new(4, [(0, 1, 2.0), (1, 3, 0.0)]).unwrap());
    assert_eq!(open("0 1 2\n3 1 0\n", &sparse).data, expected);
    assert_eq!(open("i,j,d\n0,1,2\n3,1,0\n", &sparse).data, expected);
    assert_eq!(open("from_id,to_id,d\n0,1,2\n3,1,0\n", &sparse).data, expected);
    refused("0 1 2\n1.5 2 1\n", &sparse, "line 2, column 1");
    refused("0 -1 2\n", &sparse, "line 1, column 2");
    refused("0 4000000000 2\n", &sparse, "limit");
}

#[test]
fn a_list_with_a_negative_number_is_no_list_of_distances() {
    let input = open("3\n5\n-4\n4\n5\n3\n", &ReadOptions::default());
    assert_eq!(input.data, points(1, &[3.0, 5.0, -4.0, 4.0, 5.0, 3.0]));
    assert!(input.guesses.is_empty());
}

#[test]
fn a_column_of_a_matrix_is_no_counter() {
    let row = |i: u8| (0..9).map(|j| format!("{} ", i.abs_diff(j))).collect::<String>() + "\n";
    let text = format!("a b c d e f g h i\n{}", String::from_iter((0..9).map(row)));
    let line = DistanceMatrix::from_fn(9, |i, j| i.abs_diff(j) as f64).unwrap();
    assert_eq!(data(text), Data::Distances(line));
}

#[test]
fn a_triangle_may_have_comments() {
    assert_eq!(
        open("1\n# next\n2 3\n", &with_format(Format::LowerDistance)).data,
        matrix(&[1.0, 2.0, 3.0])
    );
}
