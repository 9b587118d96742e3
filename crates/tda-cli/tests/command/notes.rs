//! What the command owns up to on standard error.

use crate::folder::{Folder, OCTAHEDRON, RECTANGLE, assert_says, one_turn, subjects};

#[test]
fn points_far_outside_their_box_get_a_note() {
    let folder = Folder::new().with("r.csv", RECTANGLE);
    let is_noted =
        |side| folder.notes(&format!("barcode r.csv --box {side}")).contains("check its unit");
    assert_eq!([1.3, 5.0].map(is_noted), [true, false]);
}

#[test]
fn subsamples_of_a_network_say_that_they_follow_its_paths() {
    let ring = String::from_iter((0..24).map(|at| format!("{at},{},2\n", (at + 1) % 24)));
    let folder = Folder::new().with("ring.csv", &format!("from,to,weight\n{ring}"));
    let line = "subsample ring.csv --count 2 --weights strengths";
    assert!(folder.notes(line).contains("the shortest path between them"));
    assert!(folder.ok(line).contains("# weights: strengths\n"));
    // The flag is used even if the only network is a model, which is subsampled last.
    let folder = folder.with_output("a.csv", "sample annulus --count 24");
    let line = "infer a.csv --count 10 --null ring.csv --weights strengths";
    assert!(folder.notes(line).contains("the shortest path between them"));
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
    assert!(folder.notes(line).contains("7.csv has only 12 points"));
    let folder = folder.with_output("half.csv", "sample annulus --count 30");
    for line in [line.replace("7.csv", "half.csv"), format!("{line} --size 12")] {
        assert!(!folder.notes(&line).contains("has only"), "{line}");
    }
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
    folder.ok(
        "infer a.csv --count 10 --size 10 --window 3 --reference bar.txt --within 1 --versus b.csv",
    );
    folder.fails("infer a.csv --degree 0-999999999", 2, "100");
}

#[test]
fn a_study_says_which_table_lost_the_numbers_of_its_vertices() {
    let table = subjects(1.0);
    let numbered =
        String::from_iter(table.lines().zip(0..).map(|(row, at)| format!("{at} {row}\n")));
    let folder = Folder::new().with("mesh.off", OCTAHEDRON).with("a", &numbered).with("b", &table);
    let said = folder.notes("study a b --mesh mesh.off --degree 0 --draws 19");
    assert!(said.contains("a: left out the first column") && !said.contains("b: left"), "{said}");
}

#[test]
fn a_lag_alone_makes_several_columns_a_series() {
    let folder = Folder::new().with("turn.csv", &one_turn());
    assert!(folder.notes("barcode turn.csv --lag 2 --dim 0").contains("at a lag of 2"));
}

#[test]
fn paths_through_sparse_distances_are_recorded() {
    let folder = Folder::new().with("d.txt", "0 1 1\n1 2 1\n").with("net.csv", "from,to\na,b\n");
    assert!(folder.ok("barcode net.csv").contains("# network: edges\n"));
    assert!(
        folder.ok("barcode d.txt --format sparse --network paths").contains("# network: paths\n")
    );
}

#[test]
fn windows_that_are_thinned_out_get_a_note() {
    let wave = String::from_iter((0..4200).map(|at| format!("{}\n", at * at % 101)));
    let said = Folder::new()
        .with("a.csv", &wave)
        .notes("subsample a.csv --window 2100 --count 1 --size 2");
    // As many windows are kept as hold 2^22 numbers.
    assert_says(&said, &["1,997 windows, spread over all 2101", "1 independent stretch "]);
}

#[test]
fn a_note_offers_only_a_flag_that_the_command_takes() {
    let row = |at: i32| format!("{}.5,{}.5\n", at * 7 % 30, at * at % 11);
    let rows = String::from_iter((0..30).map(row));
    for (header, flag) in
        [("lon,lat", "--point-metric haversine"), ("radius,y", "--point-radii radius")]
    {
        let folder = Folder::new().with("a.csv", &format!("{header}\n{rows}"));
        assert_says(&folder.notes("barcode a.csv"), &[flag]);
        assert!(!folder.notes("regress a.csv --domain interval --lipschitz 1").contains(flag));
    }
}

#[test]
fn stored_subsamples_say_what_was_done_to_them() {
    let folder = Folder::new().with("turn.csv", &one_turn());
    let line = "subsample turn.csv --size 5 --count 10";
    assert_says(&folder.notes(line), &["80 rows are like their neighbours"]);
    assert_eq!(folder.notes(&format!("{line} --independent")), "");
    let folder = folder.with_output("a.sub", line);
    assert_says(&folder.notes("infer a.sub --scale radius"), &["converted to the radius scale"]);
}

#[test]
fn a_guess_about_a_reference_is_noted() {
    let folder = (Folder::new().with_output("a.csv", "sample annulus --count 30"))
        .with("bars.csv", "a,b\n1,2\n");
    assert_says(
        &folder.notes("infer a.csv --count 10 --reference bars.csv"),
        &["are read as birth, death"],
    );
}

#[test]
fn subjects_in_several_groups_are_told_to_be_paired() {
    let row = |at: u32| format!("{},s{at},s{},{at}.5,0\n", ["a", "b"][at as usize / 30], at % 3);
    let rows = String::from_iter((0..60).map(row));
    let folder = Folder::new().with("a.csv", &format!("arm,own,shared,x,y\n{rows}"));
    let is_told = |flags: &str| {
        let line = format!("test a.csv --columns x,y --group-by arm {flags}");
        folder.notes(&line).contains("use --paired")
    };
    assert_eq!(
        ["--by shared", "--by shared --paired", "--by own", ""].map(is_told),
        [true, false, false, false]
    );
}

#[test]
fn files_that_only_have_a_group_are_not_told_to_be_paired() {
    let file = |folder: Folder, at: usize| {
        let rows = RECTANGLE.replace('\n', [",a\n", ",b\n"][at % 2]);
        folder.with(&format!("all/{at}.csv"), &format!("x,y,arm\n{rows}"))
    };
    assert_eq!((0..4).fold(Folder::new(), file).notes("test all --group-by arm --draws 9"), "");
}
