//! `tda infer` and `tda test`.

use crate::folder::{Folder, member, number};

fn shapes() -> Folder {
    (Folder::new().with_output("ring.csv", "sample annulus --count 200"))
        .with_output("same.csv", "sample annulus --count 200 --seed 1")
        .with_output("circles.csv", "sample two-circles --count 200")
        .with_output("noise.csv", "sample box --dim 2 --count 200")
}

#[test]
fn holes_are_counted_with_no_flags_and_in_plain_words() {
    let folder = shapes();
    assert!(folder.ok("infer ring.csv").starts_with("The data have 1 hole "));
    assert_eq!(member(&folder.ok("infer circles.csv --json"), "holes"), "2");
    assert_eq!(member(&folder.ok("infer noise.csv --json"), "holes"), "0");
}

#[test]
fn a_doubt_is_explained_and_survives_storage() {
    let folder = (Folder::new().with_output("torus.csv", "sample torus --count 300 --seed 1"))
        .with_output("torus.sub", "subsample torus.csv --count 100");
    let text = folder.ok("infer torus.csv --count 100");
    assert!(text.contains("may") && !text.starts_with("The data have 1"), "{text}");
    assert_eq!(folder.ok("infer torus.sub"), text);
    assert_eq!(member(&folder.ok("infer torus.sub --json"), "too_few_to_tell"), "true");
}

#[test]
fn every_complex_finds_the_hole() {
    let folder = shapes();
    for complex in [
        "cech --size 60",
        "alpha --size 60",
        "dtm --size 80",
        "witness --size 30",
        "lazy-witness --landmarks 30",
    ] {
        let json = folder.ok(&format!("infer ring.csv --count 100 --complex {complex} --json"));
        assert_eq!(member(&json, "holes"), "1", "{complex}");
    }
}

#[test]
fn thresholds_references_and_results_share_a_scale() {
    let folder = shapes().with("wide", "0.4 0.75\n").with("half", "0.2 0.375\n").with("none", "");
    let infer =
        |flags: &str| folder.ok(&format!("infer ring.csv --size 50 --count 200 --json {flags}"));
    let wide = infer("--threshold 0.75 --reference wide");
    let half = infer("--threshold 0.375 --reference half --scale radius");
    let mhd =
        |json: &str| ["low", "estimate", "high"].map(|key| number(json, &format!("mhd.{key}")));
    assert_eq!(mhd(&wide), mhd(&half).map(|radius| 2.0 * radius));
    assert!(mhd(&wide).is_sorted() && mhd(&wide)[0] < mhd(&wide)[2]);

    let narrow = infer("--threshold 0.75 --reference wide --interval order-statistic");
    assert!(mhd(&narrow)[2] - mhd(&narrow)[0] < mhd(&wide)[2] - mhd(&wide)[0]);
    let json = infer(
        "--reference none --alternative wide --hypothesis 0.5,1.5 --within 0.01 --mass 0.5 --long-bar 0.5",
    );
    assert_eq!((member(&json, "hypotheses.bars"), number(&json, "likelihood")), ("1", 0.0));
    assert!(
        number(&json, "mass_p_value") < 1e-9
            && json.contains("mhd_difference")
            && json.contains("long_bar_counts")
    );
}

#[test]
fn monte_carlo_tests_against_other_data() {
    let mut folder = shapes().with("none", "");
    for draw in 0..9 {
        folder = folder.with_output(
            &format!("null/{draw}"),
            &format!("sample box --dim 2 --count 200 --seed {draw}"),
        );
    }
    let infer =
        |flags: &str| folder.ok(&format!("infer ring.csv --size 30 --count 40 --json {flags}"));
    assert_eq!(number(&infer("--null null"), "gap_test.p_value"), 0.1);
    assert!(number(&infer("--null null --gap 2"), "gap_test.p_value") > 0.5);
    let json = infer("--reference none --within 0.15 --versus noise.csv");
    assert!(number(&json, "likelihood_ratio.statistic") > 2.0, "{json}");
    folder.ok("sample box --count 199 --output null/short");
    folder.fails("infer ring.csv --size 30 --count 40 --null null", 1, "as many points");
}

#[test]
fn the_default_test_tells_shapes_apart_and_not_samples() {
    let folder = shapes();
    let json = folder.ok("test ring.csv circles.csv --json");
    assert!(number(&json, "p_value") < 0.01 && number(&json, "statistic") > 0.0);
    assert!(
        member(&json, "method") == "jackknife" && member(&json, "null").contains("populations")
    );
    assert!(folder.ok("test ring.csv same.csv").starts_with("No difference"));
}

#[test]
fn every_method_runs_and_the_papers_own_say_what_they_are_about() {
    let folder = shapes().with("one", "0.5 1.5\n").with("none", "");
    let test = |method: &str| format!("test ring.csv noise.csv --size 25 --method {method}");
    for method in ["pooled --count 10 --draws 39", "blocks --draws 199"] {
        assert!(
            number(&folder.ok(&format!("{} --json", test(method))), "p_value") < 0.05,
            "{method}"
        );
    }
    for method in [
        "ks --reference one",
        "mann-whitney --reference one",
        "chi-square",
        "long-bars --long-bar 0.6",
        "nearest --reference one --alternative none",
    ] {
        let text = folder.ok(&format!("{} --count 200", test(method)));
        assert!(text.contains("concerns these two data sets only"), "{method}");
    }
    folder.fails(&test("energy"), 1, "independent");
}

#[test]
fn groups_are_folders_or_follow_the_flag() {
    let mut folder = Folder::new();
    for subject in 0..6 {
        folder = folder.with_output(
            &format!("rings/{subject}"),
            &format!("sample annulus --count 40 --seed {subject}"),
        );
        folder =
            folder.with_output(&format!("bars/{subject}"), &format!("barcode rings/{subject}"));
        folder = folder.with_output(
            &format!("boxes/{subject}"),
            &format!("sample box --count 40 --seed {subject}"),
        );
    }
    let p_value = |line: &str| number(&folder.ok(&format!("{line} --draws 199 --json")), "p_value");
    let listed =
        |name: &str| (0..6).map(|subject| format!(" {name}/{subject}")).collect::<String>();
    assert!(p_value("test rings boxes") < 0.05);
    assert_eq!(
        p_value("test rings boxes"),
        p_value(&format!("test --group{} --group{}", listed("bars"), listed("boxes")))
    );
    assert!(p_value("test rings bars boxes --method robinson-turner") < 0.05);
    assert!(p_value("test rings bars --paired") > 0.5);
    assert!(p_value("test rings bars --method independence") < 0.05);
    assert!(p_value("lattice rings boxes") < 0.05);
    assert!(p_value("lattice rings/0 boxes/0 --pooled --columns 1,2 --degree 0") < 0.05);
}

#[test]
fn shared_witnesses_are_owned_up_to_and_kept_from_the_default_test() {
    let flags = "--complex witness --size 10 --count 20";
    let folder = (Folder::new().with_output("a.csv", "sample annulus --count 100"))
        .with_output("a.sub", &format!("subsample a.csv {flags}"));
    folder.fails("test a.sub a.sub", 1, "share their witnesses");
    folder.fails("test a.csv a.sub", 1, "share their witnesses");
    folder.ok(&format!("test a.csv a.csv {flags}"));
    let text = folder.ok("infer a.sub");
    assert!(text.contains("share their witnesses") && !text.contains("fresh samples"));
    assert_eq!(member(&folder.ok("infer a.sub --json"), "shared_witnesses"), "true");
}

#[test]
fn a_whole_barcode_is_reduced_to_serve_as_a_reference() {
    let folder = (Folder::new().with_output("a.csv", "sample annulus --count 40"))
        .with("whole.csv", "dim,birth,death\n0,0,inf\n0,0,1\n")
        .with("reduced.txt", "0 1\n")
        .with("endless.txt", "0 inf\n");
    let infer = |name| folder.ok(&format!("infer a.csv --degree 0 --count 20 --reference {name}"));
    assert_eq!(infer("whole.csv"), infer("reduced.txt"));
    assert!(infer("endless.txt").contains("A bar that never dies"));
}

#[test]
fn a_filter_is_fitted_to_each_subsample_of_a_test_and_owned_up_to_elsewhere() {
    let folder = (Folder::new().with_output("a", "sample annulus --count 200"))
        .with_output("b", "sample annulus --count 200 --seed 1")
        .with_output("a.sub", "subsample a --densest 0.5 --size 20 --count 50");
    let json = folder.ok("test a b --densest 0.5 --count 100 --json");
    assert_eq!([number(&json, "settings.points"), number(&json, "settings.size")], [200.0, 50.0]);
    folder.fails("test a b --densest 0.05", 1, "left in a subsample by the density filter");
    folder.fails("test a.sub a.sub", 1, "test the data in place");
    folder.fails("lattice a b --pooled --densest 0.5", 2, "cannot be pooled");
    assert!(folder.ok("infer a.sub").contains("fitted to all the points"));
}

#[test]
fn a_table_given_twice_over_tells_what_it_does_once() {
    let folder = (Folder::new().with_output("a", "sample annulus --count 60"))
        .with_output("b", "sample annulus --count 60 --seed 1");
    let rows = folder.table("sample annulus --count 60")[1..].join("\n") + "\n";
    let folder = folder.with("twice", &rows.repeat(2));
    for (line, key) in [("test FILE b", "p_value"), ("infer FILE", "bars.length.low")] {
        let run = |file| {
            number(&folder.ok(&format!("{} --count 100 --json", line.replace("FILE", file))), key)
        };
        assert_eq!(run("twice"), run("a"), "{line}");
    }
}

#[test]
fn stored_subsamples_remember_uneven_copies() {
    let folder = Folder::new().with_output("b", "sample annulus --count 100 --seed 1");
    let rows = folder.table("sample annulus --count 60")[1..].to_vec();
    let folder = (folder.with("a", &[&rows[..], &rows, &rows, &rows[..5]].concat().join("\n")))
        .with_output("a.sub", "subsample a --size 20 --count 100")
        .with_output("b.sub", "subsample b --size 20 --count 100");
    let (stored, direct) = ("test a.sub b.sub --json", "test a b --size 20 --count 100 --json");
    assert_eq!(folder.ok(stored), folder.ok(direct));
    assert_eq!(number(&folder.ok("infer a.sub --json"), "units"), 60.0);
}

#[test]
fn two_subjects_of_a_table_are_two_data_sets() {
    let folder = (Folder::new().with_output("a", "sample annulus --count 30"))
        .with_output("b", "sample box --dim 2 --count 40");
    let rows = |id: &str| {
        String::from_iter(
            folder
                .read(id)
                .lines()
                .filter(|row| !row.starts_with(['#', 'x']))
                .map(|row| format!("{row},{id}\n")),
        )
    };
    let both = format!("x,y,id\n{}{}", rows("a"), rows("b"));
    let folder = folder.with("both", &both);
    let [apart, together] =
        ["a b", "both --by id"].map(|data| folder.ok(&format!("test {data} --count 10 --json")));
    assert_eq!(number(&apart, "statistic"), number(&together, "statistic"));
    assert!(apart.contains("\"30,40\""), "{apart}");
}

#[test]
fn a_metric_is_used_where_there_is_a_reference_or_a_distance_between_subjects() {
    let folder = (Folder::new().with_output("a", "sample annulus --count 30")).with("bar", "1 2\n");
    for data in
        ["a a --reference bar", "--group a a --group a a --method energy --draws 9 --size 20"]
    {
        let json = folder.ok(&format!("test {data} --count 10 --metric wasserstein --json"));
        assert_eq!(member(&json, "settings.metric"), "wasserstein");
    }
}

#[test]
fn subsamples_of_other_windows_are_not_compared() {
    let wave = String::from_iter((0..40).map(|at| format!("{}\n", f64::from(at * at).sin())));
    let line = "subsample wave --independent --size 5 --count 10 --window";
    let folder = (Folder::new().with("wave", &wave))
        .with_output("2.sub", &format!("{line} 2"))
        .with_output("3.sub", &format!("{line} 3"));
    folder.fails("test 2.sub 3.sub", 1, "window is 2 in one and 3 in the other");
    folder.ok("test 2.sub 2.sub");
    assert!(folder.ok(&format!("{line} 2 --replacement")).contains("# replacement: true\n"));
}

#[test]
fn geodesics_pass_over_copies_and_say_when_they_are_cut() {
    let folder = Folder::new().with_output("ring", "sample circle --count 60");
    let rows = folder.table("sample circle --count 60")[1..].join("\n") + "\n";
    let folder = folder.with("copied", &rows.repeat(9));
    let bars = |file| folder.table(&format!("barcode {file} --geodesic 8"));
    assert_eq!(bars("copied"), bars("ring"));
    let is_cut = |k| {
        let notes = folder.run(&format!("barcode ring --geodesic {k}")).stderr;
        String::from_utf8_lossy(&notes).contains("falls into parts")
    };
    assert_eq!([is_cut(1), is_cut(8)], [true, false]);
}
