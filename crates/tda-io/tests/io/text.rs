//! Numbers read back exactly, and users' text stays text.

use proptest::prelude::*;
use tda_io::{Csv, Json, Number, escape_markup};

#[test]
fn csv_text_is_never_a_formula_a_comment_or_two_cells() {
    let mut file = Vec::new();
    let mut csv = Csv::new(&mut file);
    csv.header(["=1+1", " @x", "+a", "-b", "a,\"b\"", "#c", "a;=b", "line\nbreak", "<p>"]).unwrap();
    csv.text("").integer(3).row(&[-0.5]).unwrap();
    let expected =
        "'=1+1,\"' @x\",'+a,'-b,\"a,\"\"b\"\"\",\"#c\",\"a;=b\",\"line\nbreak\",<p>\n,3,-0.5\n";
    assert_eq!(String::from_utf8(file).unwrap(), expected);
}

#[test]
fn json_escapes_text_and_spells_what_it_lacks() {
    let json = Json::object([("a\"b", "</script>\\\n\u{1}é".into())])
        .with("numbers", vec![1.0, 1e-9, f64::NEG_INFINITY, f64::NAN])
        .with("seed", u64::MAX)
        .with("none", None::<bool>);
    let expected = r#"{"a\"b": "\u003c/script>\\\n\u0001é", "numbers": [1.0, 1e-9, "-inf", null], "seed": 18446744073709551615, "none": null}"#;
    assert_eq!(json.to_string(), expected);
    let nested = Json::object([("bars", vec![vec![0.5, 1.0]].into())]);
    assert_eq!(format!("{nested:#}"), "{\n  \"bars\": [\n    [0.5, 1.0]\n  ]\n}");
}

#[test]
fn markup_has_no_way_out_of_text() {
    assert_eq!(escape_markup("<a b='c'>&\"\0"), "&lt;a b=&#39;c&#39;&gt;&amp;&quot;\u{fffd}");
    assert_eq!(escape_markup("\u{fffe}\u{ffff}"), "\u{fffd}\u{fffd}");
}

proptest! {
    #[test]
    fn numbers_read_back_bit_for_bit(value in prop_oneof![any::<f64>(), -1e6..1e6]) {
        let text = Number(value).to_string();
        prop_assert!(text.len() <= 24);
        prop_assert_eq!(text.parse::<f64>().unwrap().to_bits(), value.to_bits());
    }
}
