//! Studies of subjects: their numbers of points, strata, covariates and contrasts.

use crate::folder::{Folder, assert_says, member, number, picture};

/// A long table of rings. Each subject has a group, a number of points and an age, which sets its radius.
fn study(subjects: impl IntoIterator<Item = (&'static str, usize, u32)>) -> Folder {
    let folder = Folder::new();
    let all = folder.table("sample annulus --count 4000 --seed 1");
    let (mut table, mut points) = (String::from("x,y,id,arm,age,era\n"), all[1..].iter());
    for (id, (arm, count, age)) in subjects.into_iter().enumerate() {
        let era = if age < 45 { "young" } else { "old" };
        for point in points.by_ref().take(count) {
            let scaled = point.split(',').map(|x| x.parse::<f64>().unwrap() * f64::from(age));
            table.extend(scaled.map(|x| format!("{x},")));
            table += &format!("s{id},{arm},{age},{era}\n");
        }
    }
    folder.with("study.csv", &table)
}

const TEST: &str = "test study.csv --columns x,y --by id --group-by arm --draws 999";

fn p_value(folder: &Folder, flags: &str) -> f64 {
    number(&folder.ok(&format!("{TEST} --json {flags}")), "p_value")
}

#[test]
fn subjects_are_cut_to_one_size_and_their_counts_are_shown() {
    let folder = study([[("few", 40, 1); 7], [("many", 200, 1); 7]].concat());
    for (flags, differ) in [
        ("", false),
        ("--all-points", true),
        ("--method energy", true),
        ("--method energy --size 40", false),
    ] {
        assert_eq!(p_value(&folder, flags) < 0.05, differ, "{flags}");
    }
    let text = folder.ok(&format!("{TEST} --report r.html")).replace('\n', " ");
    assert!(text.contains("from 40 to 200 points") && text.contains("40 were drawn from each"));
    assert!(folder.read("r.html").contains(">The number of points<"));
    folder.fails(&format!("{TEST} --size 41"), 1, "41 points is larger");
}

#[test]
fn a_covariate_or_a_stratum_takes_away_what_it_explains() {
    let arm = |name, old| (0..14).map(move |at| (name, 40, if at < old { 60 } else { 30 }));
    let folder = study(arm("a", 3).chain(arm("b", 11)));
    assert!(p_value(&folder, "") < 0.01);
    for flags in
        ["--covariates age", "--covariates era", "--strata era", "--strata age --method energy"]
    {
        assert!(p_value(&folder, flags) > 0.05, "{flags}");
    }
    let page = folder.page(&format!("{TEST} --covariates age"));
    assert_says(
        &page,
        &["age, as a measurement", "p-value is then approximate", "its own feature alone"],
    );
    assert!(page.contains("<dt>covariates</dt>") && !page.contains("<dt>strata</dt>"));
    folder.fails(&format!("{TEST} --strata id"), 1, "alone tell which group");
    folder.fails(&format!("{TEST} --covariates age --method energy"), 1, "only the combined test");
    folder.fails(
        "test study.csv --columns x,y --by era --group-by arm --strata id",
        1,
        "one value of 'id'",
    );
    let folder = folder.with(
        "study.csv",
        &study(arm("a", 3).chain(arm("b", 11))).read("study.csv").replace(",60,", ",sixty,"),
    );
    folder.fails(&format!("{TEST} --covariates age"), 1, "numbers and also 'sixty'");
}

#[test]
fn three_groups_are_compared_two_by_two() {
    let folder = study([[("a", 40, 10); 7], [("b", 40, 10); 7], [("<c>", 40, 20); 7]].concat());
    let text = folder.ok(&format!("{TEST} --report r.html"));
    let rows = text.split_once("Holm's correction:\n").unwrap().1.lines().skip(1).take(3);
    let differ = |row: &str| row.split_whitespace().nth(2).unwrap().parse::<f64>().unwrap() < 0.05;
    assert!(rows.map(differ).eq([false, true, true]), "{text}");
    // The two that do not differ have no clearest difference, and their features come last.
    let table = text.split_once("Holm's correction:\n").unwrap().1;
    assert_eq!(table.lines().nth(1).unwrap().split_whitespace().count(), 3, "{text}");
    assert!(
        text.rsplit("The features, ").next().unwrap().starts_with("arm=b minus arm=a"),
        "{text}"
    );
    assert!(text.replace('\n', " ").contains("higher in arm=<c> than in"), "{text}");
    assert!(!folder.read("r.html").contains("<c>") && !text.contains("no way to compare"));
    assert_eq!(folder.ok(&format!("{TEST} --json")).matches("\"groups\"").count(), 3);
}

/// Subjects of one bar each, given by their arm and site.
fn one_bar_each(subjects: &[(char, u32)]) -> Folder {
    let row =
        |(id, (arm, site)): (usize, &(char, u32))| format!("s{id},{arm},{site},0,{}\n", id + 1);
    let rows = String::from_iter(subjects.iter().enumerate().map(row));
    Folder::new().with("bars.csv", &format!("id,arm,site,birth,death\n{rows}"))
}

#[test]
fn pairs_of_groups_that_share_no_stratum_are_counted() {
    let folder = one_bar_each(&[('a', 1), ('b', 1), ('b', 2), ('c', 2)].repeat(3));
    let line = "test bars.csv --by id --group-by arm --strata site --draws 99 --report r.html";
    let text = folder.ok(line).replace('\n', " ");
    assert_says(&text, &["no way to compare 1 of the pairs", "the same site, which has 2 levels"]);
    assert_eq!(folder.read("r.html").matches("A dot for each subject, and a line").count(), 3);
}

#[test]
fn the_nodes_of_networks_are_not_cut_to_one_size() {
    let mut folder = Folder::new();
    for nodes in 5..11 {
        let ring = String::from_iter((0..nodes).map(|at| format!("{at},{},1\n", (at + 1) % nodes)));
        folder =
            folder.with(&format!("{}/{nodes}.csv", nodes % 2), &format!("from,to,weight\n{ring}"));
    }
    assert_eq!(folder.ok("test 0 1 --draws 19"), folder.ok("test 0 1 --draws 19 --all-points"));
}

#[test]
fn a_test_of_superlevel_sets_says_that_its_levels_are_negated() {
    let mut folder = Folder::new();
    for peak in 2..8 {
        folder = folder.with(&format!("{}/{peak}.txt", peak % 2), &format!("9 0 {peak}\n0 0 0\n"));
    }
    let says = |flag: &str| {
        folder
            .ok(&format!("test 0 1 --complex cubical --degree 0 --draws 19 {flag}"))
            .contains("−f")
    };
    assert_eq!(["--superlevel", ""].map(says), [true, false]);
}

#[test]
fn pairs_within_strata_limit_the_p_value_as_pairs_do() {
    let arm = |name| [(name, 1), (name, 1), (name, 2), (name, 2)];
    let folder = one_bar_each(&[arm('a'), arm('b')].concat());
    let text = folder.ok("test bars.csv --by id --group-by arm --strata site --paired --draws 99");
    // Of the 16 ways to swap four pairs, two leave the same groups.
    assert!(text.replace('\n', " ").contains("within reach is 0.125"), "{text}");
}

#[test]
fn only_strata_of_several_groups_add_to_the_relabelings() {
    let folder = one_bar_each(&[('a', 1), ('a', 1), ('b', 1), ('b', 1), ('a', 2), ('a', 2)]);
    let line = "test bars.csv --by id --group-by arm --draws 99";
    // Of the 6 ways to deal out the first site, two leave the same groups.
    assert_says(&folder.prose(&format!("{line} --strata site")), &["within reach is 0.333"]);
    folder.fails(&format!("{line} --strata site --size 1"), 2, "--size does not apply");
}

#[test]
fn the_groups_are_listed_with_their_members_and_points() {
    let folder = study([("a", 8, 1), ("a", 9, 1), ("b", 7, 1), ("b", 7, 1), ("b", 7, 1)]);
    let line = format!("{TEST} --all-points");
    assert_says(
        &folder.prose(&line),
        &["arm=a 2 8 to 9 ", "arm=b 3 7 ", "from 7 to 9 points, and all were used"],
    );
    let json = folder.prose(&format!("{line} --json")).replace(' ', "");
    assert_says(&json, &["\"point_counts\":[[8,9],[7,7,7]]"]);
    assert_eq!(member(&json, "scope"), "population");
    // The subjects share no number of points.
    assert!(!json.contains("\"points\""), "{json}");
}

/// The lowest and the highest pixel of the first path below the legend that holds `paint`.
fn heights(picture: &str, paint: &str) -> [f64; 2] {
    let path = picture.split_once("#e6e6e6").unwrap().1.lines().find(|line| line.contains(paint));
    let numbers = path.unwrap().split(['M', ' ', '"']).skip_while(|word| *word != "d=");
    let heights = numbers.filter_map(|word| word.parse::<f64>().ok()).skip(1).step_by(2);
    [f64::max, f64::min].map(|pick| heights.clone().fold(f64::NAN, pick))
}

#[test]
fn betti_curves_are_means_over_subjects_with_a_standard_error() {
    // At first the subjects have 1, 1 and 4 bars, whose mean is 2 with a standard error of 1.
    let rows = format!("p,a,0,1\nq,a,0,1\n{}s,b,0,2\n", "r,a,0,1\n".repeat(4));
    let folder = Folder::new().with("bars.csv", &format!("id,arm,birth,death\n{rows}"));
    let page = folder.page("test bars.csv --by id --group-by arm --draws 9");
    let curves = picture(&page, "Mean Betti curves");
    // The one subject of the other group has one bar, which gives the unit.
    let [zero, one] = heights(curves, "stroke=\"#d55e00");
    let top = |paint| (zero - heights(curves, paint)[1]) / (zero - one);
    for (paint, bars) in
        [("stroke=\"#0072b2", 2.0), ("fill=\"#0072b2", 3.0), ("fill=\"#d55e00", 1.0)]
    {
        assert!((top(paint) - bars).abs() < 0.01, "{paint}: {}", top(paint));
    }
    let start = curves.lines().find(|line| line.contains("fill=\"#0072b2")).unwrap();
    let start: f64 =
        start.split_once("d=\"M").unwrap().1.split(' ').nth(1).unwrap().parse().unwrap();
    assert!((start - one).abs() < 0.2, "the band starts at {start}");
    assert_says(&page, &["mean of 3 barcodes"]);
}

#[test]
fn betti_curves_of_several_rounds_count_each_subject_once() {
    // Any 3 of these points are 3 components at first.
    let folder = Folder::new().with("a", "0.5\n1.5\n3.5\n7.5\n");
    let top_tick = |count: u32| {
        let line = format!("test --group a a --group a a --degree 0 --size 3 --count {count}");
        let page = folder.page(&line);
        let tick = picture(&page, "Mean Betti curves").rsplit("\"end\">").next().unwrap();
        tick.split('<').next().unwrap().parse::<f64>().unwrap()
    };
    assert_eq!([1, 4].map(top_tick), [3.0; 2]);
}
