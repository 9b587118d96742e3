//! What the command owns up to on standard error.

use crate::folder::{Folder, OCTAHEDRON, RECTANGLE, subjects};

fn notes(folder: &Folder, line: &str) -> String {
    let output = folder.run(line);
    assert!(output.status.success(), "tda {line}: {output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// One pass round a circle, whose rows are too few draws for any population.
fn one_turn() -> String {
    let row = |at: i32| {
        let (angle, radius) = (0.0785 * f64::from(at), 1.0 + 0.02 * f64::from(at * at).sin());
        format!("{},{}\n", radius * angle.cos(), radius * angle.sin())
    };
    (0..80).map(row).collect()
}

#[test]
fn marks_and_bands_on_one_pass_are_about_those_data_alone() {
    let folder = Folder::new().with("turn.csv", &one_turn());
    assert!(
        notes(&folder, "barcode turn.csv --significance bootstrap --draws 20")
            .contains("these data alone")
    );
    let json = folder.ok("density turn.csv --bandwidth 0.3 --draws 20 --report page.html");
    assert!(!json.is_empty() && folder.read("page.html").contains("For these data alone"));
}

#[test]
fn points_far_outside_their_box_get_a_note() {
    let folder = Folder::new().with("r.csv", RECTANGLE);
    let is_noted =
        |side| notes(&folder, &format!("barcode r.csv --box {side}")).contains("check its unit");
    assert_eq!([1.3, 5.0].map(is_noted), [true, false]);
}

#[test]
fn subsamples_of_a_network_say_that_they_follow_its_paths() {
    let ring = String::from_iter((0..24).map(|at| format!("{at},{},2\n", (at + 1) % 24)));
    let folder = Folder::new().with("ring.csv", &format!("from,to,weight\n{ring}"));
    let line = "subsample ring.csv --count 2 --weights strengths";
    assert!(notes(&folder, line).contains("the shortest path between them"));
    assert!(folder.ok(line).contains("# weights: strengths\n"));
    // The flag is used even if the only network is a model, which is subsampled last.
    let folder = folder.with_output("a.csv", "sample annulus --count 24");
    let line = "infer a.csv --count 10 --null ring.csv --weights strengths";
    assert!(notes(&folder, line).contains("the shortest path between them"));
}

#[test]
fn one_small_subject_is_named_and_no_difference_is_explained() {
    let mut folder = Folder::new();
    for (seed, count) in [60, 60, 60, 60, 60, 60, 60, 12].into_iter().enumerate() {
        folder = folder.with_output(
            &format!("{seed}.csv"),
            &format!("sample annulus --count {count} --seed {seed}"),
        );
    }
    let line = "test --group 0.csv 1.csv 2.csv 3.csv --group 4.csv 5.csv 6.csv 7.csv --count 1";
    assert!(notes(&folder, line).contains("7.csv has only 12 points"));
    assert!(!notes(&folder, &line.replace(" 7.csv", "")).contains("has only"));
    let text = folder.ok(line);
    assert!(
        text.starts_with("No difference")
            && !text.contains("clearest difference")
            && !text.contains("as a whole"),
        "{text}"
    );
}

#[test]
fn a_second_series_needs_the_windows_of_the_first_and_degrees_have_a_limit() {
    let wave = String::from_iter((0..100).map(|at| format!("{}\n", (0.7 * f64::from(at)).sin())));
    let folder = Folder::new().with("a.csv", &wave).with("b.csv", &wave).with("bar.txt", "1 2\n");
    folder.fails(
        "infer a.csv --count 10 --reference bar.txt --within 1 --versus b.csv",
        2,
        "--window",
    );
    folder.fails("infer a.csv --degree 0-999999999", 2, "100");
}

#[test]
fn a_study_says_which_table_lost_the_numbers_of_its_vertices() {
    let table = subjects(1.0);
    let numbered =
        String::from_iter(table.lines().zip(0..).map(|(row, at)| format!("{at} {row}\n")));
    let folder = Folder::new().with("mesh.off", OCTAHEDRON).with("a", &numbered).with("b", &table);
    let said = notes(&folder, "study a b --mesh mesh.off --degree 0 --draws 19");
    assert!(said.contains("a: left out the first column") && !said.contains("b: left"), "{said}");
}

#[test]
fn a_lag_alone_makes_several_columns_a_series() {
    let folder = Folder::new().with("turn.csv", &one_turn());
    assert!(notes(&folder, "barcode turn.csv --lag 2 --dim 0").contains("at a lag of 2"));
}

#[test]
fn paths_through_sparse_distances_are_recorded() {
    let folder = Folder::new().with("d.txt", "0 1 1\n1 2 1\n");
    assert!(
        folder.ok("barcode d.txt --format sparse --network paths").contains("# network: paths\n")
    );
}

#[test]
fn windows_that_are_thinned_out_get_a_note() {
    let wave = String::from_iter((0..4200).map(|at| format!("{}\n", at * at % 101)));
    let said = notes(
        &Folder::new().with("a.csv", &wave),
        "subsample a.csv --window 2100 --count 1 --size 2",
    );
    assert!(said.contains("spread over all 2101"), "{said}");
}
