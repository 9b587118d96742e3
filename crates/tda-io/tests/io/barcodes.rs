//! Other tools' barcodes.

use tda_barcode::Barcode;
use tda_io::{BarcodeFile, Data, Prefer, ReadOptions, read};

use crate::arrays::{dipha, npy};
use crate::{data, open, preferring, refused};

const INF: f64 = f64::INFINITY;

#[track_caller]
fn file(bytes: impl AsRef<[u8]>) -> BarcodeFile {
    match open(bytes, &preferring(Prefer::Barcodes)).data {
        Data::Barcodes(file) => file,
        other => panic!("read as {}", other.describe()),
    }
}

fn bars(degree: usize, pairs: &[(f64, f64)]) -> Barcode {
    Barcode::from_pairs(degree, pairs.iter().copied()).unwrap()
}

#[test]
fn every_format_gives_the_same_bars() {
    let mut binary = dipha(&[2, 2], &[]);
    for (dim, birth, death) in [(-1_i64, 0.0_f64, 9.0_f64), (1, 0.5, 2.0)] {
        binary.extend([dim.to_le_bytes(), birth.to_le_bytes(), death.to_le_bytes()].as_flattened());
    }
    for bytes in [
        &binary[..],
        b"dim,birth,death\n0,0,inf\n1,0.5,2\n1,3,3\n",
        b"\"\",\"Death\",\"dimension\",\"Birth\",\"cycle\"\n\"1\",Inf,0,0,\n\"2\",2,1,0.5,1 2 3\n",
        b"birth,death,homology_dimension\n0,inf,0.0\n0.5,2,1.0\n",
        b"# GUDHI\r0 0 inf\r1 0.5 2.",
        b"The complex contains 9 simplices \n   and has dimension 2 \n2  0 0 inf \n2  1 0.5 2 \n",
    ] {
        assert_eq!(file(bytes).barcodes, [bars(0, &[(0.0, INF)]), bars(1, &[(0.5, 2.0)])]);
        assert_eq!(file(bytes).degree(2).unwrap(), bars(2, &[]));
    }
}

#[test]
fn bare_pairs_serve_any_degree() {
    assert_eq!(file("0 1\n0.5 0.7\n").degree(2).unwrap(), bars(2, &[(0.0, 1.0), (0.5, 0.7)]));
    assert_eq!(file("0,1\n0.5,2\n").degree(2).unwrap(), bars(2, &[(0.0, 1.0), (0.5, 2.0)]));
    assert_eq!(file("0,1\n0.5,2.0\n").degree(2).unwrap(), bars(2, &[(0.5, 2.0)]));
    assert_eq!(file("birth,death\n-inf,inf\n").degree(1).unwrap(), bars(1, &[(-INF, INF)]));
    for above in ["V1,V2", "start,end", "Birth time,Death time", "My bars", "# some,bars"] {
        assert_eq!(file(format!("{above}\n0.5,2\n")).degree(1).unwrap(), bars(1, &[(0.5, 2.0)]));
    }
    for empty in ["", "\n", "# none\n", "dim,birth,death\n", "birth death"] {
        assert_eq!(file(empty).degree(1).unwrap(), bars(1, &[]), "{empty:?}");
    }
}

#[test]
fn barcodes_are_told_from_points() {
    let barcodes = preferring(Prefer::Barcodes);
    assert!(matches!(data("1 2\n3 4\n"), Data::Points(_)));
    assert!(matches!(data("birth,death\n1,2\n"), Data::Barcodes(_)));
    assert!(matches!(data("birth,death\n1,2\n9,7\n"), Data::Points(_)));
    assert!(matches!(data("birth,death,income\n1,2,3\n"), Data::Points(_)));
    assert!(matches!(data("dim,birth,death\n1,2,3\n"), Data::Barcodes(_)));
    assert!(matches!(open("0.5 1 2\n", &barcodes).data, Data::Points(_)));
    assert!(matches!(open("x,y\n1,2\n", &barcodes).data, Data::Points(_)));
    let named = read(&b"1 2\n"[..], "A.PERS", &ReadOptions::default()).unwrap();
    assert!(matches!(named.data, Data::Barcodes(_)));
    refused("1 2\n\n4 3\n", &barcodes, "line 3, column 2");
    refused("1 nan\n", &barcodes, "missing");
    refused("not a barcode\n", &barcodes, "no rows of numbers");
    refused("dim,birth,death\n0.5,1,2\n", &barcodes, "line 2, column 1");
    refused("persistence intervals in dim 0:\n [0,0.", &barcodes, "line 2");
}

#[test]
fn where_either_will_do_the_table_decides_or_the_doubt_is_told() {
    let either = preferring(Prefer::Either);
    for (text, held, may_be_points) in [
        ("1 2\n3 4\n", "a barcode", true),
        ("Bars\n1 2\n3 4\n", "a barcode", true),
        ("1 2\n3 inf\n", "a barcode", false),
        ("birth,death,length\n1,2,1\n", "a barcode", false),
        ("1 2\n4 3\n", "points", false),
        ("lon,lat\n1,2\n", "points", false),
    ] {
        let input = open(text, &either);
        assert_eq!((input.data.describe(), input.may_be_points), (held, may_be_points), "{text:?}");
    }
    assert_eq!(open("0,1\n2.0,1.5\n", &either).data, crate::points(2, &[2.0, 1.5]));
    refused("V1,V2\n1,2\n", &either, "points or bars");
    let array = |row: [u8; 2]| npy("|u1", "False", "(1, 2)", &row);
    let input = open(array([1, 2]), &either);
    assert_eq!((input.data, input.may_be_points), (open("1 2", &either).data, true));
    assert_eq!(open(array([2, 1]), &either).data, crate::points(2, &[2.0, 1.0]));
    for (text, is_hera) in [
        ("# my bars\n1 2\n", true),
        ("", true),
        ("1,2\n", false),
        ("# x y\n1 2\n", false),
        ("a 1 2\n", false),
        ("0 1 2\n", false),
    ] {
        let settled = tda_io::Hint::settle(&[open(text, &either).hint()], true);
        assert_eq!(settled.is_ok(), is_hera, "{text:?}");
    }
}

#[test]
fn where_only_bars_will_do_any_names_serve_but_those_of_coordinates() {
    let barcodes = preferring(Prefer::Barcodes);
    for text in ["start,stop\n0.5,2", "X1,X2\n0.5,2", "k,appear,disappear\n0,0,1\n1,0.5,2"] {
        assert_eq!(file(text).degree(1).unwrap(), bars(1, &[(0.5, 2.0)]), "{text:?}");
        assert!(open(text, &barcodes).notes[0].ends_with("birth, death"));
    }
    for text in ["Lat,Long\n1,2", "pos_x,pos_y\n1,2", "PC1,PC2\n1,2", "start,stop\n2,1"] {
        assert!(matches!(open(text, &barcodes).data, Data::Points(_)), "{text:?}");
    }
}

#[test]
fn a_column_of_owners_must_not_vary() {
    for header in ["subject,dim,birth,death", "File,k,start,stop"] {
        for (own, other) in [("ann", "bo"), ("3", "4")] {
            let one = format!("{header}\n") + &format!("{own},1,0.5,2\n").repeat(300);
            assert_eq!(file(&one).barcodes, [bars(1, &[(0.5, 2.0); 300])]);
            let cause = "line 302, column 1: the table holds a barcode for each";
            refused(format!("{one}{other},1,0,1\n"), &preferring(Prefer::Barcodes), cause);
        }
    }
}

#[test]
fn ripser_and_its_branches_tell_their_bars_and_their_degrees() {
    let [zero, one] = [0, 1].map(|degree| format!("persistence intervals in dim {degree}:\n"));
    for text in [
        format!("value range: [1,2]\n{zero} [0, )\n{one} [0.5,2)\n [1, )\n"),
        format!("{zero} [0, )\n{{[0]:1, [1]:1}}\n{one} [0.5,2):  {{[1,2]}}\n [1, ):  {{[0,2]}}\n"),
        format!(
            "{zero}{zero} [0, ):  {{[1]}}\n+[1, ):  {{[0,2] (1.5)}}\n{one} [0.5,2):  {{[1,2] (1)}}\n"
        ),
    ] {
        let expected = [bars(0, &[(0.0, INF)]), bars(1, &[(0.5, 2.0), (1.0, INF)])];
        assert_eq!(file(&text).barcodes, expected);
        assert!(file(&text).degree(2).unwrap_err().to_string().contains("no degree `2`"));
        refused(text.repeat(2), &ReadOptions::default(), "expected");
    }
}

#[test]
fn superlevel_sets_as_r_writes_them() {
    let found = file("\"\",\"dimension\",\"Death\",\"Birth\"\n\"1\",0,0.5,3\n\"2\",1,1,2\n");
    assert_eq!(found.barcodes, [bars(0, &[(-3.0, -0.5)]), bars(1, &[(-2.0, -1.0)])]);
    assert_eq!(found.settings.sign(), -1.0);
    refused("dim,death,birth\n0,1,2\n0,4,3\n", &ReadOptions::default(), "line 2");
}

#[test]
fn gudhis_first_line_tells_its_bars() {
    let text = "The complex contains 7 simplices\n   and has dimension 2\n";
    assert!(matches!(data(text.to_string() + &"3 1 0.5 1.5\n".repeat(5)), Data::Barcodes(_)));
}

#[test]
fn a_few_reversed_bars_are_refused_and_many_are_points() {
    let table = |every: u32| {
        let row = |at: u32| format!("{at}.5 {}.25\n", if at % every == 1 { 0 } else { at + 9 });
        String::from_iter((0..60).map(row))
    };
    refused(table(15), &preferring(Prefer::Barcodes), "line 2");
    assert!(matches!(open(table(3), &preferring(Prefer::Barcodes)).data, Data::Points(_)));
}

#[test]
fn one_sure_barcode_vouches_for_a_doubtful_one() {
    let hint = |text: &str| open(text, &preferring(Prefer::Either)).hint();
    let (sure, doubtful) = (hint("0.5,inf\n"), hint("0.5,1.5\n"));
    assert_eq!(tda_io::Hint::settle(&[sure, doubtful], true), Ok(vec![1]));
    assert_eq!(tda_io::Hint::settle(&[doubtful, doubtful], true), Err(0));
}
