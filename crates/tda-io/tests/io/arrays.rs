//! NumPy, DIPHA, Perseus and text grids.

use tda_io::{Data, Format, Guess, Image, Prefer, ReadOptions, read};
use tda_mm::SparseDistances;

use crate::distances::matrix;
use crate::{data, open, points, preferring, refused, with_format};

pub(crate) fn npy(descr: &str, fortran: &str, shape: &str, body: &[u8]) -> Vec<u8> {
    let header =
        format!("{{'descr': '{descr}', 'fortran_order': {fortran}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), body]
        .concat()
}

pub(crate) fn dipha(integers: &[i64], reals: &[f64]) -> Vec<u8> {
    let integers = [8_067_171_840].iter().chain(integers).flat_map(|i| i.to_le_bytes());
    integers.chain(reals.iter().flat_map(|x| x.to_le_bytes())).collect()
}

fn grid(shape: &[usize], values: &[f64]) -> Image {
    let (pixels, periodic) = (values.to_vec().into(), vec![false; shape.len()]);
    Image { shape: shape.to_vec(), pixels, periodic, on_vertices: false }
}

#[test]
fn npy_of_every_type_in_either_byte_order() {
    let cases: [(&str, &[u8], f64); 12] = [
        ("b1", &[1], 1.0),
        ("u1", &[200], 200.0),
        ("i1", &[200], -56.0),
        ("u2", &40_000_u16.to_le_bytes(), 40_000.0),
        ("i2", &(-300_i16).to_le_bytes(), -300.0),
        ("u4", &(u32::MAX - 1).to_le_bytes(), 4_294_967_294.0),
        ("i4", &(-70_000_i32).to_le_bytes(), -70_000.0),
        ("i8", &(-5_i64 << 40).to_le_bytes(), -5_497_558_138_880.0),
        ("f2", &0xc248_u16.to_le_bytes(), -3.140625),
        ("f2", &1_u16.to_le_bytes(), 5.960464477539063e-8),
        ("f4", &0.1_f32.to_le_bytes(), f64::from(0.1_f32)),
        ("f8", &0.1_f64.to_le_bytes(), 0.1),
    ];
    for (kind, little, value) in cases {
        let big: Vec<u8> = little.iter().rev().copied().collect();
        assert_eq!(data(npy(&format!("<{kind}"), "False", "(1,)", little)), points(1, &[value]));
        assert_eq!(data(npy(&format!(">{kind}"), "False", "(1,)", &big)), points(1, &[value]));
    }
    refused(npy("<c16", "False", "(1,)", &[0; 16]), &ReadOptions::default(), "real numbers");
}

#[test]
fn npy_in_fortran_order_equals_c_order() {
    let c: Vec<u8> = (0..24).collect();
    let fortran: Vec<u8> = (0..24).map(|at| at % 2 * 12 + at / 2 % 3 * 4 + at / 6).collect();
    let expected = Data::Grid(grid(&[2, 3, 4], &c.iter().map(|&v| v.into()).collect::<Vec<_>>()));
    assert_eq!(data(npy("|u1", "False", "(2, 3, 4)", &c)), expected);
    assert_eq!(data(npy("|u1", "True", "(2, 3, 4)", &fortran)), expected);
}

#[test]
fn a_flat_array_follows_the_rules_of_tables() {
    let file = npy("|u1", "False", "(3, 3)", &[0, 3, 4, 3, 0, 5, 4, 5, 0]);
    let values = [0.0, 3.0, 4.0, 3.0, 0.0, 5.0, 4.0, 5.0, 0.0];
    assert_eq!(data(&file), matrix(&[3.0, 4.0, 5.0]));
    assert_eq!(open(&file, &with_format(Format::PointCloud)).data, points(3, &values));
    assert_eq!(open(&file, &preferring(Prefer::Grid)).data, Data::Grid(grid(&[3, 3], &values)));
    let third = ReadOptions { columns: vec!["3".into()], ..Default::default() };
    assert_eq!(open(&file, &third).data, points(1, &[4.0, 5.0, 0.0]));
}

#[test]
fn perseus_dipha_and_text_grids_agree_on_axes() {
    let expected = grid(&[2, 3], &[1.0, 3.0, 5.0, 2.0, 4.0, 6.0]);
    assert_eq!(
        open("1 3 5\n2 4 6\n", &preferring(Prefer::Grid)).data,
        Data::Grid(expected.clone())
    );
    let image = dipha(&[1, 6, 2, 2, 3], &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    assert_eq!(data(image), Data::Grid(Image { on_vertices: true, ..expected.clone() }));
    let periodic = Data::Grid(Image { periodic: vec![false, true], ..expected });
    for options in [with_format(Format::Perseus), preferring(Prefer::Grid)] {
        assert_eq!(open("2\n2\n-3\n1\n2\n3\n4\n5\n6\n", &options).data, periodic);
    }
    refused("1\n2\n1\n2\n3\n", &with_format(Format::Perseus), "more than its header");
}

#[test]
fn dipha_matrices() {
    assert_eq!(data(dipha(&[7, 2], &[0.0, 1.5, 1.5, 0.0])), matrix(&[1.5]));
    let expected = SparseDistances::new(3, [(0, 1, 0.5), (0, 2, 0.25)]).unwrap();
    let file = dipha(&[8, 3, 2, 1, 1, 1, 2, 0, 0], &[0.5, 0.25, 0.5, 0.25]);
    assert_eq!(data(file), Data::Sparse(expected));
}

#[test]
fn minus_one_in_perseus_must_say_what_it_means() {
    let (perseus, file) = (with_format(Format::Perseus), "2\n2\n2\n1\n-1\n2\n3\n");
    refused(file, &perseus, "missing cube");
    refused(file, &preferring(Prefer::Grid), "missing cube");
    for (word, value) in [("inf", f64::INFINITY), ("-1.0", -1.0)] {
        let expected = Data::Grid(grid(&[2, 2], &[1.0, 2.0, value, 3.0]));
        assert_eq!(open(file.replace("-1", word), &perseus).data, expected);
    }
    assert_eq!(open(file.replace('3', "-3"), &perseus).data.describe(), "an image");
}

#[test]
fn condensed_distances_are_not_taken_for_points_on_a_line() {
    let array = |values: &[f64]| {
        let body: Vec<u8> = values.iter().flat_map(|x| x.to_le_bytes()).collect();
        npy("<f8", "False", &format!("({},)", values.len()), &body)
    };
    for len in [10, 40] {
        let place = |i: u32| f64::from(i * i).sin();
        let pairs = (0..len).flat_map(|i| (i + 1..len).map(move |j| (i, j)));
        let distances: Vec<f64> = pairs.map(|(i, j)| (place(i) - place(j)).abs()).collect();
        let cause = format!("between {len} points, as from SciPy's pdist");
        refused(array(&distances), &ReadOptions::default(), &cause);
        let expected = Data::Distances(tda_mm::DistanceMatrix::from_upper(&distances).unwrap());
        assert_eq!(open(array(&distances), &with_format(Format::UpperDistance)).data, expected);
        let named = String::from_iter(distances.iter().map(|depth| format!("\n{depth}")));
        assert_eq!(data(format!("depth{named}")), points(1, &distances));
        for level in [1.0, 300.0] {
            let series = Vec::from_iter((0..distances.len() as u32).map(|i| level + place(i)));
            let input = open(array(&series), &ReadOptions::default());
            assert_eq!(input.data, points(1, &series));
            assert!(input.notes[0].contains("pdist"));
        }
    }
}

#[test]
fn binary_files_of_other_programs_are_named() {
    for (start, kind) in [
        (&b"\x89HDF\r\n\x1a\n"[..], "HDF5"),
        (b"MATLAB 5.0 MAT-file, Platform: posix", "MATLAB"),
        (b"MATLAB 7.3 MAT-file", "MATLAB"),
        (b"\x89PNG\r\n\x1a\n", "PNG"),
    ] {
        for options in [ReadOptions::default(), with_format(Format::PointCloud)] {
            refused([start, &[0; 9]].concat(), &options, kind);
        }
    }
}

#[test]
fn only_a_wide_array_of_points_may_be_an_image() {
    let guesses = |width: u8| {
        let file = npy("|u1", "False", &format!("(2, {width})"), &Vec::from_iter(0..2 * width));
        open(file, &ReadOptions::default()).guesses
    };
    assert_eq!([63, 64].map(guesses), [vec![], vec![Guess::RowsArePoints(64)]]);
}

#[test]
fn a_nan_in_an_array_is_named_by_its_point_and_not_by_a_line() {
    let body = [0.5, 1.0, 2.5, f64::NAN, 4.5, 3.0].map(f64::to_le_bytes).concat();
    let file = npy("<f8", "False", "(3, 2)", &body);
    refused(file, &ReadOptions::default(), "coordinate 1 of point 1 is NaN");
}

#[test]
fn a_stack_needs_an_array_with_numbers() {
    let options = ReadOptions { stack: Some(vec![]), ..Default::default() };
    for (file, cause) in [
        (npy("<f8", "False", "(0, 3, 2)", &[]), "no numbers"),
        (b"OFF\n1 0 0\n1 2 3\n".to_vec(), "for a stack"),
    ] {
        let error = tda_io::read_sets(&file[..], "", &options, &[]).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn an_image_of_bytes_must_be_whole_and_keeps_its_signs() {
    let options = preferring(Prefer::Grid);
    let signed = open(npy("|i1", "False", "(1, 2)", &[200, 1]), &options);
    assert_eq!(signed.data, Data::Grid(grid(&[1, 2], &[-56.0, 1.0])));
    for (shape, body) in [("(2, 2)", &[1, 2, 3][..]), ("(1, 2)", &[1, 2, 3]), ("(0, 2)", &[])] {
        assert!(read(&npy("|u1", "False", shape, body)[..], "", &options).is_err(), "{shape}");
    }
    refused(npy("|u1", "False", "(1, 1, 2)", &[1, 2]), &with_format(Format::PointCloud), "axes");
}

#[test]
fn a_perseus_header_holds_whole_counts() {
    let options = with_format(Format::Perseus);
    for text in ["1.5\n2\n7\n8\n", "0\n7\n", "-1\n7\n"] {
        refused(text, &options, "the number of axes first");
    }
    for text in ["1\n2.5\n7\n8\n", "1\n0\n"] {
        refused(text, &options, "the size of an axis");
    }
}

#[test]
fn a_bare_column_is_an_image_or_perhaps_distances_only_if_its_length_fits() {
    let guesses = |text: &str, options: &ReadOptions| open(text, options).guesses;
    let (plain, small_image) = (ReadOptions::default(), "2\n2\n2\n5\n6\n7\n8\n");
    assert_eq!(guesses(small_image, &preferring(Prefer::Grid)), [Guess::PerseusImage]);
    assert_eq!(guesses(small_image, &plain), []);
    assert_eq!(guesses("5\n6\n7\n", &plain), []);
    let six = "5\n6\n7\n5\n6\n7\n";
    assert_eq!(guesses(six, &plain), [Guess::NotDistances(4)]);
    assert_eq!(guesses(six, &with_format(Format::PointCloud)), []);
}

#[test]
fn only_a_few_named_columns_may_be_series_and_not_an_image() {
    let wide = "a,b,c,d,e,f,g,h,i\n".to_string() + &"1,2,3,4,5,6,7,8,9\n".repeat(2);
    let (asked, told) = (preferring(Prefer::Grid), with_format(Format::Grid));
    for (text, options) in [(&wide[..], &asked), ("1,2\n3,4\n", &asked), ("a,b\n1,2\n", &told)] {
        assert_eq!(open(text, options).guesses, [], "{text:?}");
    }
    let rows = String::from_iter((0..9).map(|at| format!("{at},{}.5\n", at * at % 5)));
    for (header, shape) in [("time,v\n", &[9][..]), ("", &[9, 2])] {
        let input = open(format!("{header}{rows}"), &asked);
        assert!(matches!(input.data, Data::Grid(image) if image.shape == shape), "{header}");
    }
}
