//! A folder to run the command in, and readers for what it prints.

use std::f64::consts::TAU;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// A 3 by 4 rectangle. Its loop is born at 4 and dies at 5.
pub(crate) const RECTANGLE: &str = "0,0\n3,0\n3,4\n0,4\n";

/// An octahedron, whose last two vertices are its poles.
pub(crate) const OCTAHEDRON: &str = "OFF\n6 8 0\n1 0 0\n0 1 0\n-1 0 0\n0 -1 0\n0 0 1\n0 0 -1\n\
    3 0 1 4\n3 1 2 4\n3 2 3 4\n3 3 0 4\n3 1 0 5\n3 2 1 5\n3 3 2 5\n3 0 3 5\n";

pub(crate) struct Folder(pub(crate) PathBuf);

impl Folder {
    /// An empty folder named after the running test.
    pub(crate) fn new() -> Self {
        let name = std::thread::current().name().unwrap().replace("::", "-");
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        let _ = fs::remove_dir_all(&path);
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    pub(crate) fn with(self, name: &str, content: &str) -> Self {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Adds the output of a command as a file.
    pub(crate) fn with_output(self, name: &str, line: &str) -> Self {
        let content = self.ok(line);
        self.with(name, &content)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    pub(crate) fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.join(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The command, with words parted by single spaces.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tda"));
        command.current_dir(&self.0).args(line.split(' ').filter(|word| !word.is_empty()));
        command
    }

    pub(crate) fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub(crate) fn ok(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "tda {line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Checks that a command ends with `code`, no result, and one error that holds `words`.
    #[track_caller]
    pub(crate) fn fails(&self, line: &str, code: i32, words: &str) {
        let output = self.run(&format!("{line} --quiet"));
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(code), "tda {line}: {message}");
        assert!(message.starts_with("error: ") && message.contains(words), "tda {line}: {message}");
        assert_eq!((message.lines().count(), output.stdout.len()), (1, 0), "tda {line}: {message}");
    }

    /// The header and rows of the table that a command prints.
    #[track_caller]
    pub(crate) fn table(&self, line: &str) -> Vec<String> {
        self.ok(line).lines().filter(|row| !row.starts_with('#')).map(Into::into).collect()
    }

    /// What a command prints, with its lines joined and single spaces between its words.
    #[track_caller]
    pub(crate) fn prose(&self, line: &str) -> String {
        Vec::from_iter(self.ok(line).split_whitespace()).join(" ")
    }

    /// The standard error of a command that must succeed.
    #[track_caller]
    pub(crate) fn notes(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "tda {line}: {output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    /// The page that a command writes under `--report`.
    #[track_caller]
    pub(crate) fn page(&self, line: &str) -> String {
        self.ok(&format!("{line} --report page.html"));
        self.read("page.html")
    }

    /// The one number that a command prints.
    #[track_caller]
    pub(crate) fn number(&self, line: &str) -> f64 {
        self.ok(line).trim().parse().unwrap()
    }
}

/// The text of the first JSON member along a path of keys such as `mhd.low`.
#[track_caller]
pub(crate) fn member<'a>(json: &'a str, path: &str) -> &'a str {
    let after =
        |rest: &'a str, key: &str| rest.split_once(&format!("\"{key}\":")).map(|(_, rest)| rest);
    let Some(rest) = path.split('.').try_fold(json, after) else { panic!("no {path} in {json}") };
    rest.split([',', '\n', '}']).next().unwrap().trim().trim_matches('"')
}

#[track_caller]
pub(crate) fn number(json: &str, path: &str) -> f64 {
    member(json, path).parse().unwrap()
}

/// Checks that `text` holds each of the `phrases`.
#[track_caller]
pub(crate) fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no '{phrase}' in {text}");
    }
}

/// The picture with this title in a page.
#[track_caller]
pub(crate) fn picture<'a>(page: &'a str, title: &str) -> &'a str {
    let (_, rest) = page.split_once(&format!("aria-label=\"{title}\"")).expect(title);
    rest.split("</svg>").next().unwrap()
}

/// Where row `at` is on a ring, in turns.
pub(crate) fn turn(at: u32) -> f64 {
    (f64::from(at) * 0.618_034).fract()
}

/// Points spread evenly round a unit circle, as the rows that `row` makes of their number, cosine and sine.
pub(crate) fn circle(points: u32, row: impl Fn(u32, f64, f64) -> String) -> String {
    (0..points).map(|at| row(at, (TAU * turn(at)).cos(), (TAU * turn(at)).sin()) + "\n").collect()
}

/// One pass round a circle, whose rows are too few draws for any population.
pub(crate) fn one_turn() -> String {
    let row = |at: i32| {
        let (angle, radius) = (0.0785 * f64::from(at), 1.0 + 0.02 * f64::from(at * at).sin());
        format!("{},{}\n", radius * angle.cos(), radius * angle.sin())
    };
    (0..80).map(row).collect()
}

/// Rows of an angle and a value: a cosine with two peaks, under a repeatable stand-in for noise.
pub(crate) fn waves(row: impl Fn(f64, f64) -> String) -> String {
    let point = |i: u32| {
        let angle = f64::from(i) * TAU / 1500.0;
        row(angle, (2.0 * angle).cos() + 0.1 * f64::from(i * i).sin()) + "\n"
    };
    (0..1500).map(point).collect()
}

/// A table of values on the octahedron for six subjects, each with this depth at both poles.
pub(crate) fn subjects(depth: f64) -> String {
    let row = |level: f64| {
        (0..6).map(|subject| format!("{} ", level + 0.01 * f64::from(subject))).collect::<String>()
            + "\n"
    };
    [0.0, 0.1, 0.2, 0.3, -depth, -depth - 0.1].map(row).concat()
}
