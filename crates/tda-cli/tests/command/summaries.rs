//! `tda distance`, `tda vectorize`, `tda average` and `tda lattice`.

use crate::folder::{Folder, RECTANGLE, member, number};

#[test]
fn distances_between_two_barcodes() {
    let folder = Folder::new()
        .with("a", "0 10\n")
        .with("b", "3 14\n20 22\n")
        .with("none", "")
        .with("open", "0 inf\n");
    for (line, distance) in [
        ("a b", 4.0),
        ("a b --degree 2", 4.0),
        ("a none", 5.0),
        ("none none", 0.0),
        ("a open", f64::INFINITY),
        ("a b --metric wasserstein", 5.0),
        ("a b --metric wasserstein --ground 1", 9.0),
        ("a b --metric wasserstein --ground 2 --order 2", 27f64.sqrt()),
        ("a none --metric landscape", 25.0),
    ] {
        let found = folder.number(&format!("distance {line}"));
        assert!(found == distance || (found - distance).abs() < 1e-12, "{line}: {found}");
    }
    assert_eq!(member(&folder.ok("distance a open --json"), "distance"), "inf");
    assert_eq!(folder.table("distance a b --matching")[1..], ["0,10,3,14", ",,20,22"]);
    assert_eq!(folder.ok("distance a b none"), "0,4,5\n4,0,5.5\n5,5.5,0\n");
}

#[test]
fn distances_between_subsamples_and_between_spaces() {
    let folder = (Folder::new()
        .with("r.csv", RECTANGLE)
        .with("s.csv", "0,0\n3,0\n")
        .with("near", "4 5.25\n"))
    .with_output("r.sub", "subsample r.csv --size 4 --count 2")
    .with_output("half.sub", "subsample r.csv --size 4 --count 2 --scale radius");
    assert_eq!(folder.ok("distance r.sub"), "0,0\n0,0\n");
    assert_eq!(folder.number("distance r.sub half.sub"), 0.0);
    assert_eq!(folder.number("distance r.sub near"), 0.25);
    assert_eq!(folder.number("distance r.sub near --between energy"), 0.5);
    // Half of the mass moves by 0.25, and half stays.
    let rows = "sample,birth,death\n0,4,5\n1,4,5.25\n";
    let folder = folder
        .with("mixed.sub", &format!("# tda-kit subsamples 1\n# degree: 1\n# count: 2\n{rows}"));
    let moved = folder.number("distance mixed.sub near --between wasserstein --between-order 2");
    assert!((moved - 0.25 * 0.5_f64.sqrt()).abs() < 1e-12, "{moved}");
    assert_eq!(folder.ok("distance r.sub near --between pairs"), "0.25\n0.25\n");
    assert_eq!(folder.number("distance r.csv s.csv --metric hausdorff"), 4.0);
    assert_eq!(folder.table("distance r.csv s.csv --metric gromov-hausdorff")[1], "1.5,1.5");
    folder.fails("distance r.sub --degree 0", 1, "degree 1");
}

#[test]
fn vectors() {
    let folder = Folder::new()
        .with("a", "0 4\n0 4\n2 8\n")
        .with("none", "")
        .with("r.csv", RECTANGLE)
        .with_output("r", "barcode r.csv");
    let table = folder.table("vectorize a none --levels 1 --range 0,8 --resolution 5");
    assert!(table[0].starts_with("file,sample,landscape_1_0,"));
    assert_eq!(table[1..], ["a,0,0,2,2,2,0", "none,0,0,0,0,0,0"]);
    assert_eq!(folder.table("vectorize a a --levels 1 --range 0,8 --resolution 5")[2], table[1]);
    assert_eq!(
        folder.table("vectorize a --summary betti --range 0,8 --resolution 5")[1],
        "a,0,2,3,1,1,0"
    );
    assert_eq!(
        folder.table("vectorize r --summary euler --range 2,5 --resolution 4")[1],
        "r,0,4,2,0,1"
    );
    assert_eq!(
        folder.table("vectorize a --summary image --range 0,8 --resolution 3")[1]
            .split(',')
            .count(),
        2 + 9
    );
    assert_eq!(
        folder.table(
            "vectorize r.csv --summary euler --degree 1 --complex rips --range 2,5 --resolution 4"
        )[1],
        "r.csv,0,4,2,0,1"
    );
    assert!(folder.table("vectorize a --summary statistics --levels 2")[1].ends_with(",6,4,2,0"));
    for summary in ["image --resolution 3", "silhouette --resolution 9"] {
        let table = folder.table(&format!("vectorize a none --summary {summary}"));
        assert!(
            table.iter().all(|row| row.split(',').count() == 11 && !row.contains("NaN")),
            "{summary}"
        );
    }
}

#[test]
fn averages() {
    let folder = Folder::new().with("a", "0 10\n").with("b", "0 12\n").with("c", "0 20\n");
    assert_eq!(folder.table("average a b")[1], "1,0,11");
    assert_eq!(folder.table("average a b c --method medoid")[1], "1,0,12");
    assert_eq!(folder.table("average a b --method geodesic --at 0.25")[1], "1,0,10.5");
    assert_eq!(folder.table("average a c b --method k-means --labels")[1..], ["0,0", "1,1", "2,0"]);
}

#[test]
fn two_barcodes_get_a_lattice_distance_and_no_verdict() {
    let folder = Folder::new().with("a", "1 4\n2 7\n3 5\n6 8\n").with("b", "1 2\n3 4\n5 6\n7 8\n");
    let json = folder.ok("lattice a b --json");
    assert_eq!(number(&json, "distance"), 0.5);
    assert!((number(&json, "nominal_p_value") - 27.0 / 35.0).abs() < 1e-12);
    assert!(!json.contains("\"p_value\"") && folder.ok("lattice a b").contains("no verdict"));
}

/// A structure whose models each have a square for chain A and a smaller one for chain B.
fn squares(side: f64, models: u32) -> String {
    let atom = |chain: char, at: usize, x: f64, y: f64| {
        format!(
            "ATOM  {at:5}  CA  GLY {chain}{at:4}    {x:8.3}{y:8.3}{:8.3}  1.00  0.00           C\n",
            0.0
        )
    };
    let square = |chain: char, side: f64| -> String {
        let corners = [(0.0, 0.0), (side, 0.0), (side, side), (0.0, side)];
        corners.iter().enumerate().map(|(at, &(x, y))| atom(chain, at + 1, x, y)).collect()
    };
    let model = |model: u32| {
        format!(
            "MODEL     {model:4}\n{}{}ENDMDL\n",
            square('A', side + 0.01 * f64::from(model)),
            square('B', 1.0)
        )
    };
    (1..=models).map(model).collect()
}

#[test]
fn each_side_has_its_chain_and_models_are_a_group() {
    let folder = Folder::new()
        .with("one.pdb", &squares(3.0, 1))
        .with("small.pdb", &squares(3.0, 6))
        .with("large.pdb", &squares(4.0, 6));
    let births = |chains: &str| {
        number(&folder.ok(&format!("lattice one.pdb one.pdb {chains} --json")), "births_distance")
    };
    assert_eq!(
        [births("--chain A"), births("--chain A,B"), births("--chain A --chain B")],
        [0.0, 1.0, 1.0]
    );
    let births = |model: u32| {
        folder.table(&format!("barcode small.pdb --chain A --model {model}")).pop().unwrap()
    };
    assert!(births(2).starts_with("1,3.02,"));
    let json = folder.ok("test small.pdb large.pdb --chain A --draws 199 --json");
    assert!(number(&json, "p_value") < 0.05 && member(&json, "method") == "combined");
    assert_eq!(
        number(&folder.ok("lattice small.pdb large.pdb --chain B --draws 99 --json"), "p_value"),
        1.0
    );
}
