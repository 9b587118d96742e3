//! What becomes of the columns that are asked for, and of those that are not.

use tda_io::{Data, Format, Prefer, ReadOptions, Time, read};

use crate::arrays::npy;
use crate::{data, names, notes, open, picking, points, preferring, refused, with_format};

fn labeling(column: &str, options: ReadOptions) -> ReadOptions {
    ReadOptions { labels: names(&[column]), ..options }
}

#[test]
fn formats_without_columns_refuse_to_have_any_named() {
    for format in [Format::Facets, Format::LowerDistance, Format::Perseus] {
        let timed = ReadOptions { time: Time::Column("1".into()), ..with_format(format) };
        for options in [ReadOptions { format: Some(format), ..picking(&["1"]) }, timed] {
            let found = read("1\n2 3\n".as_bytes(), "", &options);
            assert!(matches!(found, Err(tda_io::Error::NoColumns(_))), "{found:?}");
        }
    }
}

#[test]
fn a_label_is_no_coordinate_and_no_part_of_a_bar() {
    refused("a,b\n1,0.5\n", &labeling("a", picking(&["a"])), "as a label");
    let bars = "sample,dim,birth,death\n7,1,0.5,1.5\n";
    assert!(matches!(open(bars, &labeling("sample", Default::default())).data, Data::Barcodes(_)));
}

#[test]
fn notes_name_the_columns_left_out_and_numbers_that_were_read_as_names() {
    assert_eq!(
        notes("kind,v\na,0.5\nb,1.5\n", &Default::default()),
        "left out the label column `kind`"
    );
    let has_note = |header: &str| {
        let text = format!("{header}\n0.5,1.5,2.5\n0.5,1.5,3.5\n");
        notes(text, &picking(&["2"])).contains("as names from the header")
    };
    assert_eq!(["a,2,b", "c,a,b"].map(has_note), [true, false]);
}

#[test]
fn a_late_value_in_a_blank_column_is_refused_unless_the_columns_are_known() {
    let late = |header: &str| format!("{header}\n{}1,9,0.5,1.5\n", "1,,0.5,1.5\n".repeat(300));
    refused(late("x,,y,z"), &Default::default(), "line 302");
    let picked = open(late("x,,y,z"), &picking(&["y"]));
    assert!(matches!(picked.data, Data::Points(_)));
    assert!(matches!(data(late("dim,,birth,death")), Data::Barcodes(_)));
}

#[test]
fn digits_round_a_comma_are_two_columns_if_they_are_picked() {
    let options = picking(&["1-2"]);
    assert_eq!(open("1,05\n2,25\n", &options).data, points(2, &[1.0, 5.0, 2.0, 25.0]));
}

#[test]
fn the_ends_of_edges_may_be_picked_and_only_a_weight_goes_with_them() {
    let text = "from,to,u,v\n0,1,0.5,7\n1,2,1.5,8\n";
    let weighted = data("from,to,v\n0,1,7\n1,2,8\n");
    assert_eq!(open(text, &picking(&["from", "to", "v"])).data, weighted);
    let bare = data("from,to\n0,1\n1,2\n");
    assert_eq!(open(text, &picking(&["from", "to"])).data, bare);
    assert_eq!(open("from,to,id\n0,1,5\n1,2,6\n", &Default::default()).data, bare);
    assert_eq!(open("from,to,v\n0,1,7\n1,2,8\n", &preferring(Prefer::Barcodes)).data, weighted);
    assert!(matches!(data("from,to,dim,birth,death\n0,1,1,0.5,1.5\n"), Data::Barcodes(_)));
}

#[test]
fn triplets_may_have_a_label_and_be_picked_in_any_order() {
    let sparse = with_format(Format::Sparse);
    let expected = open("0 1 0.5\n1 2 1.5\n", &sparse).data;
    assert_eq!(open("i,j,d,kind\n0,1,0.5,a\n1,2,1.5,b\n", &sparse).data, expected);
    assert_eq!(
        open(
            "d,i,j\n0.5,0,1\n1.5,1,2\n",
            &ReadOptions { columns: names(&["i", "j", "d"]), ..sparse }
        )
        .data,
        expected
    );
}

#[test]
fn two_columns_of_words_are_edges_only_if_they_share_words_and_seldom_repeat() {
    for text in ["a,p,0.5\nb,q,1.5\nc,r,2.5\n", "a,b,0.5\na,b,1.5\nb,b,2.5\n"] {
        assert_eq!(data(text), points(1, &[0.5, 1.5, 2.5]), "{text:?}");
    }
    for text in ["a,b\nb,c\nc,d\n", "a b\nb c\nc d\n"] {
        refused(text, &Default::default(), "edges or facets");
    }
}

#[test]
fn nan_in_an_array_is_a_missing_label() {
    let body = Vec::from_iter([1.0, 0.5, f64::NAN, 1.5].into_iter().flat_map(f64::to_le_bytes));
    let options = labeling("1", ReadOptions { drop_missing: true, ..Default::default() });
    assert_eq!(open(npy("<f8", "False", "(2, 2)", &body), &options).data, points(1, &[0.5]));
}

#[test]
fn functions_on_a_mesh_may_be_one_row_or_start_with_two_that_both_count() {
    let functions = |text: &str, vertices| {
        let Data::Grid(image) = open(text, &with_format(Format::Grid)).data else { panic!() };
        image.functions(vertices).unwrap().len()
    };
    assert_eq!(functions("0.5 1.5 2.5\n", 3), 1);
    assert_eq!(functions(&String::from_iter((0..12).map(|at| format!("{at} {at}\n"))), 12), 2);
}
