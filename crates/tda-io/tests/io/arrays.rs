//! NumPy, DIPHA, Perseus and text grids.

use tda_io::{Data, Format, Prefer, ReadOptions};
use tda_mm::SparseDistances;
use tda_morse::{Grid, ValuesOn};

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

fn grid(shape: &[usize], values: &[f64]) -> Grid {
    Grid::new(shape.to_vec(), values.to_vec()).unwrap()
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
    assert_eq!(data(image), Data::Grid(expected.clone().with_values_on(ValuesOn::Vertices)));
    let periodic = Data::Grid(expected.with_periodic(vec![false, true]).unwrap());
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
