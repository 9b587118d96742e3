//! Arrays and tables that hold one data set in each item or row.

use tda_io::{Data, Format, Input, Prefer, ReadOptions, Result, read_sets};

use crate::arrays::npy;
use crate::{names, open, points, preferring, with_format};

fn stack(file: impl AsRef<[u8]>, shape: &[usize], options: ReadOptions) -> Result<Vec<Input>> {
    read_sets(file.as_ref(), "", &ReadOptions { stack: Some(shape.into()), ..options }, &[])
}

fn floats(shape: &str, values: &[f64]) -> Vec<u8> {
    npy("<f8", "False", shape, &Vec::from_iter(values.iter().flat_map(|x| x.to_le_bytes())))
}

#[test]
fn rows_of_nan_pad_a_cloud_and_mask_an_image() {
    let file = floats("(2, 2, 2)", &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, f64::NAN, f64::NAN]);
    let clouds = stack(&file, &[], ReadOptions::default()).unwrap();
    assert_eq!(clouds[0].data, points(2, &[1.0, 2.0, 3.0, 4.0]));
    assert_eq!((&clouds[1].data, clouds[1].format), (&points(2, &[5.0, 6.0]), Format::Npy));
    for options in [preferring(Prefer::Grid), with_format(Format::Grid)] {
        let image = stack(&file, &[], options).unwrap().remove(1);
        assert!(matches!(image.data, Data::Grid(image) if image.shape == [2, 2]));
        assert_eq!(image.notes, ["2 cells hold NaN and are masked"]);
    }
}

#[test]
fn wide_items_are_points_only_if_a_format_or_columns_say_so() {
    let file = floats("(1, 2, 8)", &[0.5; 16]);
    assert!(stack(&file, &[], ReadOptions::default()).is_err());
    let picked = ReadOptions { columns: names(&["1-8"]), ..Default::default() };
    for options in [with_format(Format::PointCloud), picked] {
        assert_eq!(stack(&file, &[], options).unwrap()[0].data, points(8, &[0.5; 16]));
    }
}

#[test]
fn an_item_needs_an_axis() {
    let refusal = stack(floats("(2,)", &[1.0, 2.0]), &[], ReadOptions::default());
    assert!(matches!(refusal, Err(tda_io::Error::NoStack { .. })), "{refusal:?}");
}

#[test]
fn rows_are_filtered_and_dropped_first_and_keep_their_labels() {
    let options = ReadOptions {
        filters: vec![("keep".into(), "y".into())],
        labels: names(&["kind"]),
        drop_missing: true,
        ..Default::default()
    };
    let text = "keep,kind,a,b\nn,p,0.5,1\ny,q,,2\ny,r,2.5,3\n";
    let [item] = &stack(text, &[1, 2], options).unwrap()[..] else { panic!() };
    assert_eq!((&item.data, &item.key), (&points(2, &[2.5, 3.0]), &names(&["2"])));
    assert_eq!(item.labels[0].get(0), "r");
    assert!(item.notes[0].starts_with("dropped 1 of 2 rows"), "{:?}", item.notes);
}

#[test]
fn a_wide_array_may_be_an_image_only_if_nothing_says_what_it_is() {
    assert_eq!(open(floats("(2, 64)", &[0.5; 128]), &with_format(Format::PointCloud)).guesses, []);
    let distances =
        Vec::from_iter((0..64 * 64_u32).map(|at| f64::from((at / 64).abs_diff(at % 64))));
    assert_eq!(open(floats("(64, 64)", &distances), &Default::default()).guesses, []);
    let one_column = ReadOptions { columns: names(&["2"]), ..preferring(Prefer::Grid) };
    let picked = open(floats("(2, 2)", &[1.0, 2.0, 3.0, 4.0]), &one_column);
    assert!(matches!(picked.data, Data::Grid(series) if series.values() == [2.0, 4.0]));
}
