//! Many data sets at once: which row of the result is whose.

use crate::folder::{Folder, RECTANGLE, assert_says};

#[test]
fn several_files_make_one_table_with_the_settings_that_they_share() {
    let folder = Folder::new().with("a", RECTANGLE).with("b", "0,0\n2,0\n");
    assert_eq!(folder.table("barcode a b")[5..], ["a,1,4,5", "b,0,0,inf", "b,0,0,2"]);
    for line in ["barcode a b", "vectorize a b --complex rips"] {
        let text = folder.ok(line);
        assert!(text.contains("# complex: rips\n") && !text.contains("# points"), "{text}");
    }
}

#[test]
fn the_data_sets_of_each_file_are_numbered_from_0() {
    let table = |key: &str| format!("{key},birth,death\np,0,1\nq,0,2\n");
    let folder =
        Folder::new().with("a", &table("id")).with("b", &table("id")).with("c", &table("file"));
    let labels = |line: &str| {
        let rows = folder.table(&format!("vectorize {line} --summary betti"));
        Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.split(',').take(3)).join(" ")))
    };
    assert_eq!(labels("a b --by id"), ["file sample id", "a 0 p", "a 1 q", "b 0 p", "b 1 q"]);
    // A column of the same name takes the place of ours.
    assert!(labels("c --by file")[0].starts_with("file sample betti"));
}

#[test]
fn degrees_come_once_and_in_order() {
    let folder = Folder::new().with("r.csv", RECTANGLE).with_output("bars", "barcode r.csv");
    let vectors = |degrees: &str| folder.ok(&format!("vectorize bars --degree {degrees}"));
    assert_eq!(vectors("1,0-1"), vectors("0-1"));
    assert_says(&vectors("0-1"), &["# degree: 0 1\n"]);
}
