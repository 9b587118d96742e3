//! Pages and pictures.

use crate::folder::{Folder, waves};

#[test]
fn a_report_is_one_page_with_verdict_pictures_assumptions_and_command() {
    let folder = (Folder::new().with_output("a.csv", "sample annulus --count 120"))
        .with_output("b.csv", "sample box --count 120")
        .with("w.csv", &waves(|angle, value| format!("{angle},{value}")));
    for (line, verdict) in [
        ("infer a.csv --count 100", "The data have 1 hole"),
        ("test a.csv b.csv --count 300", "The two data sets differ"),
        (
            "regress w.csv --domain circle --lipschitz 2",
            "With 95% confidence, the true function has at least 2 valleys.",
        ),
        ("lattice a.csv b.csv", "The lattice-path distance"),
        ("barcode a.csv", "It has 120 bars in degree 0"),
    ] {
        assert_eq!(folder.ok(&format!("{line} --report r.html")), folder.ok(line));
        let page = folder.read("r.html");
        assert!(page.contains(&format!("<p class=\"verdict\">{verdict}")), "{line}");
        assert!(page.contains(&format!("<pre>tda {line} --report r.html</pre>")), "{line}");
        assert!(
            page.matches("<svg").count() >= 2 && page.contains("<table>") && page.contains("<li>"),
            "{line}"
        );
        assert!(
            ["<script", "src=", "<link", "NaN"].iter().all(|text| !page.contains(text)),
            "{line}"
        );
    }
}

#[cfg(unix)]
#[test]
fn hostile_names_stay_text() {
    const NAME: &str = "=<evil>&\"it's\",\x1b[2J.csv";
    let folder = Folder::new();
    let ring = folder.ok("sample annulus --count 120").replace("x1,x2", "<evil>&x,=<evil>y");
    let folder =
        folder.with(NAME, &ring).with_output(&format!("{NAME}.bars"), &format!("barcode {NAME}"));
    let is_inert = |text: &str| {
        !text.contains("<evil>") && !text.contains('\x1b') && text.contains("&lt;evil&gt;")
    };
    for line in
        ["infer NAME --count 50", "test NAME NAME --count 50", "lattice NAME NAME", "barcode NAME"]
    {
        assert!(
            !folder.ok(&format!("{} --report r.html", line.replace("NAME", NAME))).contains('\x1b'),
            "{line}"
        );
        assert!(is_inert(&folder.read("r.html")), "{line}");
    }
    assert!(
        folder
            .read("r.html")
            .contains(&tda_kit::io::escape_markup("barcode '=<evil>&\"it'\\''s\","))
    );
    for line in ["plot NAME", "plot NAME --kind steps", "plot NAME.bars --title NAME"] {
        assert!(is_inert(&folder.ok(&line.replace("NAME", NAME))), "{line}");
    }
    assert!(
        folder.table(&format!("vectorize {NAME}.bars"))[1].starts_with("\"'=<evil>&\"\"it's\"\",")
    );
    assert!(folder.ok(&format!("vectorize {NAME}.bars --json")).contains("\\\"it"));
    folder.fails(&format!("infer {NAME}\n"), 1, "\\u{1b}[2J.csv\\n");
}

#[test]
fn every_kind_of_picture_is_drawn() {
    let folder =
        (Folder::new().with_output("a.csv", "sample annulus --count 100").with("none", ""))
            .with_output("a.bars", "barcode a.csv --threshold 1")
            .with_output("a.sub", "subsample a.csv --size 20 --count 30");
    let mut pictures = vec![
        folder.ok("plot a.csv"),
        folder.ok("plot a.csv --cycles"),
        folder.ok("plot a.bars --band 0.1"),
    ];
    for kind in [
        "diagram",
        "barcode",
        "density",
        "landscape",
        "histogram",
        "distribution",
        "path",
        "weighted-path",
        "steps",
    ] {
        pictures.push(folder.ok(&format!("plot a.bars --kind {kind}")));
        assert!(folder.ok(&format!("plot none --kind {kind}")).starts_with("<svg"), "{kind}");
    }
    for kind in
        ["density", "landscape", "histogram", "distribution", "histogram --reference a.bars"]
    {
        pictures.push(folder.ok(&format!("plot a.sub --kind {kind}")));
    }
    assert!(pictures[2].contains("band: length ≤ 0.2<"));
    for (at, picture) in pictures.iter().enumerate() {
        assert!(
            picture.starts_with("<svg")
                && picture.ends_with("</svg>\n")
                && !picture.contains("NaN"),
            "{at}"
        );
        assert!(!pictures[..at].contains(picture), "{at}");
    }
}

#[test]
fn a_report_shows_which_bars_are_significant() {
    let folder = Folder::new().with_output("a.csv", "sample annulus --count 150");
    let run = |flags: &str| {
        let table = folder.table(&format!("barcode a.csv --significance {flags} --report r.html"));
        let hole = table.iter().find(|row| row.starts_with("1,")).unwrap();
        let number: f64 = hole.split(',').nth(3).unwrap().parse().unwrap();
        let page = folder.read("r.html").replace('\n', "");
        assert!(page.contains("in degree 1 (1 significant)") && !page.contains("Nothing:"));
        let row = page.split("<tr><td>1</td>").nth(1).unwrap().replace("</td>", "");
        let cells: Vec<&str> = row.split("</tr>").next().unwrap().split("<td>").collect();
        assert!((cells[4].parse::<f64>().unwrap() / number - 1.0).abs() < 0.01, "{cells:?}");
        assert_eq!(cells.last(), Some(&"yes"));
        page
    };
    assert!(run("universal").contains("conjecture"));
    assert!(run("bootstrap --draws 39 --top 3 --scale radius").contains("band: length"));
}

#[test]
fn the_cycle_that_is_drawn_goes_round_the_hole_even_if_that_outlives_the_threshold() {
    let folder = Folder::new().with_output("a.csv", "sample annulus --count 120");
    folder.ok("infer a.csv --count 20 --threshold 1.1 --report r.html");
    let page = folder.read("r.html");
    assert!(page.contains("with a cycle round each hole"));
    let label = page.split_once(">from ").unwrap().1.split('<').next().unwrap();
    assert!(label.ends_with(" to inf"), "{label}");
}

#[test]
fn a_report_owns_up_to_a_projection_and_draws_no_bars_of_another_view() {
    let folder = Folder::new().with_output("a.csv", "sample annulus --count 60");
    let stretched = |row: &String| format!("{}\n", row.replacen(',', "e1,", 1));
    let rows = String::from_iter(
        folder.table("sample annulus --count 100 --radii 0.6,1.2")[1..].iter().map(stretched),
    );
    let folder = folder.with("wide.csv", &rows);
    folder.ok("infer a.csv --count 10 --components 2 --report r.html");
    let page = folder.read("r.html");
    assert!(page.contains("left out hold only noise") && page.contains(">The longest bars<"));
    assert!(folder.ok("infer wide.csv --count 10 --report r.html").contains("standardised"));
    let page = folder.read("r.html");
    assert!(!page.contains("The longest bars") && page.contains(">The data, in the standardised"));
    assert!(page.contains("48 barcodes"));
    assert!(!folder.ok("infer wide.csv --count 10 --as-given").contains("standardised"));
}

#[test]
fn a_count_from_one_large_barcode_says_so_and_draws_the_subsamples_of_the_run() {
    let noise = Folder::new().table("sample box --dim 2 --count 40")[1..].join("\n");
    let ring = String::from_iter((0..24).map(|at| {
        let (sin, cos) = (std::f64::consts::TAU * f64::from(at * 7 % 24) / 24.0).sin_cos();
        format!("\n{},{}", 3.0 + 0.3 * cos, 0.3 * sin)
    }));
    let folder = Folder::new().with("a.csv", &(noise + &ring));
    let text = folder.ok("infer a.csv --count 10 --report r.html").replace('\n', " ");
    assert!(text.contains("one barcode of 64 points, in which one bar lasts"), "{text}");
    assert!(folder.read("r.html").contains("10 barcodes"));
}
