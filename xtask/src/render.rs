//! Checks that a report renders in a browser.

use std::fs;

use xtask::{Result, cargo, command, output, root, run};

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
    --disable-background-networking --disable-component-update --log-level=3 --window-size=1000,2000";

/// Once the page is laid out, this writes how many of its pictures take up room and hold marks.
const PROBE: &str = "<script>
const drawn = svg => svg.getBoundingClientRect().height > 100 && svg.getBBox().width > 100;
const pictures = [...document.querySelectorAll('svg')];
document.title = pictures.length && pictures.every(drawn) ? 'pictures drawn' : 'pictures missing';
</script>";

pub(crate) fn check() -> Result {
    let folder = root().join("target/render");
    fs::create_dir_all(&folder)?;
    let tda = |args: &str| {
        run(cargo("run --quiet --bin tda --").args(args.split(' ')).current_dir(&folder))
    };
    tda("sample two-circles --count 1000 --output points.csv")?;
    tda("infer points.csv --quiet --report report.html")?;
    fs::write(folder.join("probed.html"), fs::read_to_string(folder.join("report.html"))? + PROBE)?;

    let mut chromium = command("chromium", FLAGS.split_whitespace());
    chromium.current_dir(&folder).arg("--user-data-dir=profile");
    // Chromium's sandbox refuses to start for root.
    if output(&mut command("id", ["-u"]))?.trim() == "0" {
        chromium.arg("--no-sandbox");
    }
    let page = output(chromium.args(["--screenshot=report.png", "--dump-dom", "probed.html"]))?;
    match ["<title>pictures drawn</title>", "2 holes", "<table"]
        .into_iter()
        .find(|part| !page.contains(part))
    {
        Some(part) => {
            Err(format!("the rendered report lacks {part:?}; see {}", folder.display()).into())
        }
        None => Ok(()),
    }
}
