//! `tda sample` and `tda barcode` on spaces.

use std::fs::File;

use crate::folder::{Folder, RECTANGLE};

#[test]
fn the_rectangle() {
    let folder = Folder::new().with("r.csv", RECTANGLE);
    let bars = |flags: &str| folder.table(&format!("barcode r.csv {flags}")).join(" ");
    assert_eq!(bars(""), "dim,birth,death 0,0,inf 0,0,4 0,0,3 0,0,3 1,4,5");
    assert_eq!(bars("--dim 0 --top 2"), "dim,birth,death 0,0,inf 0,0,4");
    assert!(bars("--threshold 4").ends_with("0,0,3 1,4,inf"));
    assert!(bars("--scale radius").ends_with("0,0,1.5 1,2,2.5"));
    assert!(bars("--scale radius --threshold 2.25").ends_with("1,2,inf"));
    assert!(bars("--ratio 1.2").ends_with("1,4,5") && bars("--ratio 1.25").ends_with("0,0,3"));
    assert!(bars("--point-metric manhattan").ends_with("1,4,7"));
    assert!(bars("--geodesic 2").ends_with("1,4,7"));
    assert!(
        bars("--complex cech").ends_with("1,4,5") && bars("--complex alpha").ends_with("1,4,5")
    );
    assert_eq!(bars("--complex dtm --neighbors 1"), bars(""));
    assert_eq!(bars("--complex lazy-witness --nu 0"), bars("--complex witness"));
    assert_eq!(bars("--landmarks 2 --landmark-rule farthest"), "dim,birth,death 0,0,inf 0,0,5");
}

#[test]
fn standard_input_and_notes() {
    let folder = Folder::new().with("m.csv", "0,3,5,4\n3,0,4,5\n5,4,0,3\n4,5,3,0\n");
    let piped = folder
        .command("barcode -")
        .stdin(File::open(folder.0.join("m.csv")).unwrap())
        .output()
        .unwrap();
    assert!(String::from_utf8(piped.stdout).unwrap().ends_with("1,4,5\n"));
    assert!(String::from_utf8(piped.stderr).unwrap().contains("distance matrix"));
    assert!(folder.run("barcode m.csv --quiet").stderr.is_empty());
}

#[test]
fn cells_and_cycles_leave_the_bars_as_they_are() {
    let folder = Folder::new().with_output("a", "sample sphere --count 60");
    for complex in ["rips", "cech", "alpha", "witness --landmarks 20", "dtm"] {
        for flags in ["", "--threshold 0.4 --scale radius", "--top 2", "--ratio 1.2"] {
            let bars = |more: &str| -> Vec<String> {
                let table =
                    folder.table(&format!("barcode a --dim 2 --complex {complex} {flags} {more}"));
                table.iter().map(|row| Vec::from_iter(row.split(',').take(3)).join(",")).collect()
            };
            assert_eq!(
                [bars("--cells"), bars("--cycles")],
                [bars(""), bars("")],
                "{complex} {flags}"
            );
        }
    }
}

#[test]
fn cycles_are_in_the_rows_of_the_file() {
    let folder = Folder::new().with("r.csv", &format!("x,y\n90,90\n{RECTANGLE}"));
    for flags in
        ["", "--densest 0.8 --density-neighbor 1", "--landmarks 5", "--complex cech --threshold 9"]
    {
        let table = folder.table(&format!("barcode r.csv --cycles {flags}"));
        assert_eq!(table[0], "dim,birth,death,birth_cell,death_cell,cycle,simplices,coefficients");
        let cells: Vec<_> = table.last().unwrap().split(',').collect();
        let mut rows: Vec<u32> = cells[5].split(' ').map(|row| row.parse().unwrap()).collect();
        assert!(rows.windows(2).all(|side| side[0].abs_diff(side[1]) != 2), "{flags}: {rows:?}");
        rows.sort();
        assert_eq!((&cells[..3], &rows[..]), (&["1", "4", "5"][..], &[1, 2, 3, 4][..]), "{flags}");
    }
}

#[test]
fn cocycles_need_no_other_flag() {
    let table = Folder::new().with("r.csv", RECTANGLE).table("barcode r.csv --cocycles");
    assert!(table[0].ends_with("cocycle,cocycle_values"), "{table:?}");
}

#[test]
fn a_loop_is_born_at_a_long_side_of_the_rectangle() {
    let table = Folder::new().with("r.csv", RECTANGLE).table("barcode r.csv --cells");
    assert_eq!(table[0], "dim,birth,death,birth_cell,death_cell");
    assert!(["0 3", "1 2"].contains(&table[5].split(',').nth(3).unwrap()), "{table:?}");
}

#[test]
fn a_rewritten_barcode_states_its_new_scale() {
    let folder = Folder::new().with("r.csv", RECTANGLE).with_output("bars", "barcode r.csv");
    assert_eq!(folder.ok("barcode bars --scale radius"), folder.ok("barcode r.csv --scale radius"));
}

#[test]
fn components_are_never_approximated() {
    let folder = Folder::new().with("r.csv", RECTANGLE);
    assert_eq!(
        folder.ok("barcode r.csv --dim 0 --approximate 9"),
        folder.ok("barcode r.csv --dim 0")
    );
}

#[test]
fn a_cocycle_counts_one_turn_of_its_loop() {
    let folder = Folder::new().with_output("ring.csv", "sample annulus --count 60");
    for flags in ["", "--landmarks 30", "--complex cech", "--complex alpha", "--complex dtm"] {
        let line = format!("barcode ring.csv --cycles --cocycles --top 1 --modulus 7 {flags}");
        let table = folder.table(&line);
        assert!(table[0].ends_with("simplices,coefficients,cocycle,cocycle_values"));
        let cells: Vec<_> = table.last().unwrap().split(',').collect();
        let values: Vec<_> = cells[8].split('|').zip(cells[9].split(' ')).collect();
        let value = |from, to| {
            let found = values.iter().find(|(edge, _)| *edge == format!("{from} {to}"));
            found.map_or(0, |(_, value)| value.parse::<i32>().unwrap())
        };
        let walk: Vec<_> = cells[5].split(' ').collect();
        let steps = walk.iter().zip(walk.iter().cycle().skip(1));
        let turns: i32 = steps.map(|(a, b)| value(a, b) - value(b, a)).sum();
        assert!([1, 6].contains(&turns.rem_euclid(7)), "{flags}: {turns}");
    }
}

#[test]
fn every_form_of_a_barcode_reads_back() {
    let folder = Folder::new()
        .with_output("ring.csv", "sample annulus --count 80")
        .with_output("plain", "barcode ring.csv");
    for flags in ["--cells", "--cycles", "--cocycles", "--scale radius", "--significance universal"]
    {
        folder.ok(&format!("barcode ring.csv {flags} --output other"));
        for degree in [0, 1] {
            assert_eq!(
                folder.number(&format!("distance plain other --degree {degree}")),
                0.0,
                "{flags}"
            );
        }
    }
    assert_eq!(folder.ok("barcode plain"), folder.read("plain"));
    let folder = folder.with("gudhi.pers", "2 0 0 inf\n2 1 4 5\n");
    assert_eq!(folder.table("barcode gudhi.pers"), ["dim,birth,death", "0,0,inf", "1,4,5"]);
}

#[test]
fn only_the_hole_of_an_annulus_is_significant() {
    let folder = Folder::new().with_output("ring.csv", "sample annulus --count 300");
    for method in [
        "universal",
        "universal --correction benjamini-hochberg",
        "bootstrap --draws 30 --scale radius",
    ] {
        let table = folder.table(&format!("barcode ring.csv --significance {method}"));
        let marked: Vec<_> = table
            .iter()
            .filter(|row| row.starts_with("1,"))
            .map(|row| row.ends_with("TRUE"))
            .collect();
        assert!(marked[0] && !marked[1..].contains(&true), "{method}");
    }
}

#[test]
fn samples_follow_their_flags() {
    let folder = Folder::new();
    let radii = |line: &str| -> Vec<f64> {
        let norm = |row: &String| {
            row.split(',').map(|x| x.parse::<f64>().unwrap().powi(2)).sum::<f64>().sqrt()
        };
        folder.table(line)[1..].iter().map(norm).collect()
    };
    let off =
        |line: &str| radii(line).iter().filter(|&&radius| (radius - 3.0).abs() > 1e-9).count();
    assert_eq!(off("sample sphere --dim 4 --radius 3 --count 50"), 0);
    assert_eq!(off("sample circle --radius 3 --count 50 --outliers 0.2"), 10);
    assert_eq!(off("sample circle --radius 3 --count 50 --gaussian 0.1"), 50);
    assert!(radii("sample annulus --radii 5,6").iter().all(|radius| (5.0..=6.0).contains(radius)));
    assert_ne!(folder.ok("sample torus --count 2"), folder.ok("sample torus --count 2 --seed 1"));
    assert_eq!(folder.table("sample metric-circle --count 4")[0], "0,1,2,1");
}

#[test]
fn greedy_landmarks_start_from_the_first_row() {
    let folder = Folder::new().with("line.csv", "4.5\n0.5\n10.5\n7.5\n");
    for seed in 0..3 {
        let line = format!("barcode line.csv --landmarks 2 --landmark-rule greedy --seed {seed}");
        assert_eq!(folder.table(&line), ["dim,birth,death", "0,0,inf", "0,0,6"]);
    }
}

#[test]
fn an_approximation_fits_where_the_exact_barcode_is_refused() {
    let folder = Folder::new()
        .with_output("ring.csv", "sample circle --count 9000")
        .with("broken.txt", "1\n9 1\n");
    folder.fails("barcode ring.csv --modulus 3 --max-memory 30M", 1, "--approximate 0.5");
    let other = folder.run("barcode ring.csv --complex dtm --modulus 3 --max-memory 30M").stderr;
    assert!(String::from_utf8(other).unwrap().ends_with("or use landmarks\n"));
    let table = folder.table("barcode ring.csv --max-memory 30M --approximate 0.5 --top 1");
    let death: f64 = table[2].rsplit(',').next().unwrap().parse().unwrap();
    assert!((1.0..=1.5).contains(&(death / 3_f64.sqrt())), "{table:?}");
    folder.fails("barcode ring.csv --approximate 0.5 --cycles", 2, "--approximate");
    folder.fails("barcode broken.txt --format lower-distance --approximate 1", 1, "triangle");
}
