//! Groups of files: what their members are read as, how they pair, and what their size allows.

use crate::folder::{Folder, OCTAHEDRON, member, number, subjects};

/// Adds a file for each subject, with `{}` in `name` standing for its number.
fn with_group(folder: Folder, name: &str, ids: &[u32], content: impl Fn(f64) -> String) -> Folder {
    ids.iter().fold(folder, |folder, &id| {
        folder.with(&name.replace("{}", &id.to_string()), &content(f64::from(id) / 100.0))
    })
}

/// A barcode whose long bar dies a little after `death`.
fn bars(header: &str, death: f64) -> impl Fn(f64) -> String {
    move |jitter| format!("{header}0.5 {}\n0.25 {}\n", 0.75 * death, death + jitter)
}

const SIX: [u32; 6] = [1, 2, 3, 4, 5, 6];

#[test]
fn groups_that_may_be_points_or_bars_need_a_format_a_header_or_heras_form() {
    let mut folder = Folder::new();
    for (name, header) in [("bare", ""), ("named", "birth death\n"), ("open", "0 inf\n")] {
        folder = with_group(folder, &format!("{name}-a/{{}}"), &SIX, bars(header, 1.0));
        folder = with_group(folder, &format!("{name}-b/{{}}"), &SIX, bars(header, 2.0));
    }
    for (name, death) in [("csv-a/{}", 1.0), ("csv-b/{}", 2.0)] {
        folder = with_group(folder, name, &SIX, |jitter| bars("", death)(jitter).replace(' ', ","));
    }
    folder.fails("test bare-a csv-b", 1, "--format barcode");
    for command in ["test", "lattice"] {
        let p_value =
            |line: &str| number(&folder.ok(&format!("{command} {line} --json")), "p_value");
        let of_bars = p_value("bare-a bare-b --format barcode");
        if command == "test" {
            folder.fails("test csv-a csv-b", 1, "--format barcode");
        } else {
            assert_eq!(p_value("csv-a csv-b"), of_bars);
        }
        let notes =
            String::from_utf8(folder.run(&format!("{command} bare-a bare-b")).stderr).unwrap();
        assert!(notes.lines().count() == 1 && notes.contains("and 11 more: read as"), "{notes}");
        assert!(of_bars < 0.01);
        for line in ["bare-a bare-b", "named-a named-b", "named-a bare-b", "open-a open-b"] {
            assert_eq!(p_value(line), of_bars, "{command} {line}");
        }
        // Two points have no loop.
        assert_eq!(p_value("bare-a bare-b --format point-cloud"), 1.0);
    }
    folder.fails("infer named-a/1", 1, "--format point-cloud");
    assert_eq!(folder.table("barcode named-a/1")[1..], ["1,0.25,1.01", "1,0.5,0.75"]);
    assert_eq!(folder.table("barcode bare-a/1")[1], "0,0,inf");
}

#[test]
fn two_columns_of_points_are_not_bars() {
    let high = "0,10\n3,10\n3,14\n0,14\n";
    let folder = (Folder::new().with("low", "0,0\n3,0\n3,4\n0,4\n").with("high", high))
        .with("named", &format!("lon,lat\n{high}"));
    assert_eq!(folder.ok("plot low"), folder.ok("plot low --kind cloud"));
    assert_eq!(folder.ok("plot named"), folder.ok("plot named --kind cloud"));
    assert!(folder.ok("plot high --kind cloud").starts_with("<svg"));
    assert_eq!(folder.ok("plot high"), folder.ok("plot high --format barcode"));
    assert_eq!(number(&folder.ok("lattice low named --json"), "births_distance"), 0.0);
    folder.ok("lattice low high --pooled --draws 19");
    folder.fails("lattice low high", 1, "high: the rows may be points or bars");
    for line in ["distance named named", "average named"] {
        folder.fails(line, 1, "--format barcode");
        folder.ok(&format!("{line} --format barcode"));
    }
}

#[test]
fn a_test_that_cannot_reject_says_so() {
    let folder = with_group(Folder::new(), "a/{}", &SIX[..5], bars("birth death\n", 1.0));
    let folder = with_group(folder, "b/{}", &SIX[..5], bars("birth death\n", 2.0))
        .with_output("ring", "sample annulus --count 60");
    let three = "--group a/1 a/2 a/3 --group b/1 b/2 b/3";
    let small = "The groups are too small to tell";
    for (line, verdict, least) in [
        (format!("test {three}"), small, "0.100"),
        (format!("lattice {three}"), small, "0.100"),
        (format!("test {three} --method independence"), small, "0.167"),
        ("test --group a/1 --group b".into(), small, "0.167"),
        ("test --group a/1 a/2 --group b/1 b/2 --group b/4 b/5".into(), small, "0.0667"),
        ("test a b --paired".into(), small, "0.0625"),
        ("test a b --draws 9".into(), "There are too few --draws", "0.100"),
        ("test ring ring --method blocks --size 20".into(), "There are too few blocks", "0.100"),
    ] {
        let text = folder.ok(&line).replace('\n', " ");
        assert!(
            text.starts_with(verdict) && text.contains(&format!("reach is {least}.")),
            "{line}: {text}"
        );
    }
    assert!(folder.ok(&format!("test {three} b/4")).starts_with("The groups differ"));
    assert!(folder.ok(&format!("test {three} --confidence 0.8")).starts_with("The groups differ"));
    assert!(folder.prose("lattice a b --draws 19").contains(" a 5 unknown 2.00 "));
    assert!(folder.ok("test a a").starts_with("No difference"));
}

#[test]
fn pairs_must_not_be_named_for_different_subjects() {
    let mut folder = Folder::new();
    for (name, ids) in [
        ("pre/s{}_t1.txt", SIX),
        ("post/s0{}_t2.txt", SIX),
        ("gap/s{}_t2.txt", [1, 2, 4, 5, 6, 7]),
        ("last/s{}_t2.txt", [1, 2, 3, 4, 5, 7]),
        ("scans/{}.txt", [11, 12, 13, 14, 15, 16]),
    ] {
        folder = with_group(folder, name, &ids, bars("birth death\n", 1.0));
    }
    for job in ["test --paired", "lattice --paired", "test --method independence"] {
        folder.fails(&format!("{job} pre gap"), 1, "s3_t1.txt would be paired with gap");
        folder.fails(&format!("{job} pre last"), 1, "s6_t1.txt would be paired with last");
        let [matched, unnamed] = ["post", "scans"].map(|to| folder.run(&format!("{job} pre {to}")));
        assert!(matched.status.success() && matched.stderr.is_empty() && unnamed.status.success());
        assert!(String::from_utf8_lossy(&unnamed.stderr).contains("paired in order"));
    }
    folder.ok("test pre gap");
}

#[test]
fn a_study_takes_no_index_for_a_subject_and_pairs_columns_by_name() {
    let numbered = |header: &str, numbers: [u32; 6]| {
        let table = subjects(1.0);
        let rows = table.lines().zip(numbers).map(|(row, number)| format!("{number} {row}\n"));
        header.to_string() + &rows.collect::<String>()
    };
    let folder = (Folder::new().with("mesh.off", OCTAHEDRON).with("a", &subjects(1.0)))
        .with("b", &format!("s1 s2 s3 s4 s6 s5\n{}", subjects(2.0)))
        .with("named", &numbered("vertex s1 s2 s3 s4 s5 s6\n", [0, 1, 2, 3, 4, 5]))
        .with("other", &numbered("vtx s1 s2 s3 s4 s5 s6\n", SIX))
        .with("ids", &numbered("vertex_id s1 s2 s3 s4 s5 s6\n", [0, 2, 1, 3, 4, 5]))
        .with("values", "id,depth\n1,5\n0,4\n2,3\n3,2\n4,1\n5,0\n")
        .with("bare", &numbered("", SIX))
        .with("mixed", &numbered("", [0, 2, 1, 3, 4, 5]));
    let line = |a: &str| format!("study {a} b --mesh mesh.off --degree 0 --draws 199 --json");
    for name in ["named", "other", "bare"] {
        assert_eq!(folder.ok(&line(name)), folder.ok(&line("a")));
    }
    for line in [&line("mixed"), &line("ids"), "barcode mesh.off --values values"] {
        folder.fails(line, 1, "not in order");
    }
    folder.fails(&line("named --paired"), 1, "s5 would be paired with s6");
}

#[test]
fn a_long_count_is_no_subject_in_a_study_and_a_coordinate_in_a_regression() {
    let rows = |row: fn(u32) -> String| (0..12).map(row).collect::<String>();
    let strip = format!(
        "OFF\n12 10 0\n{}{}",
        rows(|i| format!("{} {} 0\n", i / 2, i % 2)),
        (0..10).map(|i| format!("3 {i} {} {}\n", i + 1, i + 2)).collect::<String>()
    );
    let counted = rows(|i| format!("{i},0.{},0.{}\n", i % 3 + 1, i % 5 + 1));
    let folder = (Folder::new().with("mesh.off", &strip).with("bare", &counted))
        .with("named", &format!("step,a,b\n{counted}"))
        .with("plain", &rows(|i| format!("0.{},0.{}\n", i % 3 + 1, i % 5 + 1)));
    let study = |a: &str| folder.ok(&format!("study {a} plain --mesh mesh.off --degree 0 --json"));
    assert_eq!([study("named"), study("bare")], [study("plain"), study("plain")]);
    let regress = "regress named --domain box --lipschitz 1";
    assert_eq!(folder.table(regress), folder.table(&format!("{regress} --columns step,a,b")));
}

#[test]
fn a_folder_stands_for_its_files_and_clusters_are_not_one_barcode() {
    let folder =
        (Folder::new().with("all/a", "0 10\n").with("all/b", "0 12\n").with("all/c", "0 20\n"))
            .with_output("clusters", "average all --method k-means");
    assert_eq!(folder.table("average all")[1], "1,0,14");
    assert_eq!(folder.ok("distance all"), "0,2,10\n2,0,8\n10,8,0\n");
    assert!(member(&folder.ok("vectorize all --json"), "file").ends_with('a'));
    for line in ["distance clusters all/a", "plot clusters", "barcode clusters"] {
        folder.fails(line, 1, "a barcode for each `cluster`");
    }
    assert_eq!(
        folder.table("barcode clusters --columns dim,birth,death")[1..],
        ["1,0,20", "1,0,11"]
    );
}
