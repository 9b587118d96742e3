//! What a result says of its own reach: its units, its scope and its assumptions.

use crate::folder::{Folder, assert_says, circle, member, one_turn};

const UNITS: &str = "The units are independent draws from one source.";

fn rings() -> Folder {
    Folder::new().with("turn", &one_turn()).with("ring", &circle(40, |_, x, y| format!("{x},{y}")))
}

#[test]
fn marks_on_one_pass_or_after_a_filter_are_about_those_data_alone() {
    let folder = rings();
    for (data, is_alone) in [("turn", true), ("ring --densest 0.9", true), ("ring", false)] {
        let line = format!("barcode {data} --significance bootstrap --draws 20");
        let page = folder.page(&line);
        let scope = if is_alone { "data" } else { "population" };
        assert_says(&page, &[&format!("<dt>scope</dt>\n<dd>{scope}<")]);
        for caveat in
            ["the marks describe these data alone", "the verdicts describe these data alone"]
        {
            assert_eq!(page.contains(caveat), is_alone, "{data}: {caveat}");
        }
    }
}

#[test]
fn a_band_on_one_pass_is_about_those_data_alone() {
    let folder = rings();
    let line = |data: &str| format!("density {data} --bandwidth 0.3 --resolution 16 --draws 20");
    let caveats = ["For these data alone", "the band describes these data alone", UNITS];
    assert_says(&folder.page(&line("turn")), &caveats);
    for (data, scope) in [("turn", "data"), ("ring", "population")] {
        assert_eq!(member(&folder.ok(&format!("{} --json", line(data))), "scope"), scope);
    }
}

#[test]
fn counts_and_intervals_say_whether_they_reach_the_source() {
    let folder = rings().with("bar", "1 2\n");
    let page = |data: &str| folder.page(&format!("infer {data} --count 10 --reference bar"));
    let general = page("ring");
    assert!(general.contains(UNITS) && !general.contains("data alone"));
    assert_says(
        &page("turn"),
        &[
            "too few draws to show",
            "interval, for these data alone",
            "interval for these data alone",
        ],
    );
    assert_says(
        &folder.prose("infer turn --count 10 --degree 0-1"),
        &["Betti numbers of these data alone"],
    );
}

#[test]
fn a_molecule_is_one_thing_and_windows_that_overlap_are_not_independent() {
    let atom =
        |at, x: f64, y: f64| format!("ATOM  {at:5}  CA  GLY A{at:4}    {x:8.3}{y:8.3}   0.000");
    let noise = String::from_iter((0..60).map(|at| format!("{}\n", f64::from(at * at * at).sin())));
    let folder = Folder::new().with("ring.pdb", &circle(30, atom)).with("noise", &noise);
    assert_says(
        &folder.prose("infer ring.pdb --count 10"),
        &["30 rows are the parts of one thing"],
    );
    assert_says(&folder.notes("subsample noise --window 6 --count 2"), &["independent stretch"]);
}

#[test]
fn a_test_names_its_units_and_what_it_assumes() {
    let folder = rings();
    let page = folder.page("test ring ring --count 10");
    assert_says(
        &page,
        &[UNITS, "independent of each other", "40 rows are taken for independent draws"],
    );
    assert!(!page.contains("One row of each unit"));
    assert_says(
        &folder.page("test ring ring --method blocks --size 5 --draws 9"),
        &["One row of each unit"],
    );
    assert_says(
        &folder.page("lattice ring ring --pooled --draws 9"),
        &["in the same coordinates", "one row is used"],
    );
    let json =
        folder.ok("test ring ring --method long-bars --long-bar 0.5 --size 10 --count 50 --json");
    assert_eq!(member(&json, "scope"), "data");
}

#[test]
fn too_few_units_get_no_p_value_and_the_way_out_that_helps() {
    let folder = rings();
    assert_says(
        &folder.prose("test turn ring"),
        &["no p-value", "80 rows are like their neighbours", "Longer recordings"],
    );
    let line = "test ring ring --block 2 --count 10 --size";
    assert_says(
        &folder.prose(&format!("{line} 15")),
        &["20 independent blocks", "needs 30", "a smaller --size"],
    );
    assert!(folder.ok(&format!("{line} 10")).starts_with("No difference"));
}
