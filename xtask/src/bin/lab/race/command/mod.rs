//! Each feature through the library and through the command, on a small input and a large one.
//!
//! The command's time is its whole process. A peer's is that of a script which reads the same files
//! and writes its result, less Python's start and the imports.

mod inputs;
mod jobs;

use std::process::Stdio;

use xtask::{Result, cargo, command, output, run};

use self::inputs::{Files, Input};
use super::harness::duration;
use super::{Race, Row};

const GROUP: &str = "command";

struct Job {
    /// The arguments of `tda`, in which A and B stand for the files and N for the size.
    args: &'static str,
    input: Input,
    sizes: [usize; 2],
    baseline: Baseline,
    /// The same job on data in memory. It gives the number that a peer must agree with.
    library: fn(&Files) -> Result<f64>,
}

enum Baseline {
    /// A function of `benches/peers/command.py` and its arguments, on the large input.
    Peer(&'static str),
    /// No peer does the job. Its work grows as this power of the size.
    Growth(i32),
}

pub(super) fn rows(race: &mut Race) -> Result {
    let name = |job: &Job| format!("`{}` | {}", job.args, job.input.name());
    let jobs: Vec<_> =
        jobs::all().into_iter().filter(|job| race.wants(GROUP, &name(job))).collect();
    if jobs.is_empty() {
        return Ok(());
    }
    run(&mut cargo("build --quiet --release --bin tda"))?;
    let tda = std::env::current_exe()?.with_file_name("tda");
    println!(
        "\n| `tda` | input | sizes | small | large | MB | beside |\n|---|---|---|---|---|---|---|"
    );
    for job in &jobs {
        let (mut cells, mut seconds) = (Vec::new(), Vec::new());
        for size in job.sizes {
            let files = Files::new(race, job.input, size)?;
            let (library, answer) = Race::time(1, || (job.library)(&files))?;
            let mut args = files.fill_in(job.args);
            args.extend(["--quiet", "--threads", "1"].map(String::from));
            let whole = Race::time(1, || quietly(command(&tda, &args)))?.0;
            cells.push(format!("{}; {}", duration(library), duration(whole)));
            seconds.push(whole);
            if seconds.len() == 2 {
                let peak = race.scratch("peak");
                let mut measured = command("time", ["--format=%M", "--output", &peak]);
                measured.arg(&tda).args(&args);
                quietly(measured)?;
                cells.push(
                    (std::fs::read_to_string(peak)?.trim().parse::<u64>()? / 1000).to_string(),
                );
                cells.push(beside(race, job, &files, answer, &seconds)?);
            }
        }
        let [small, large] = job.sizes;
        println!("| {} | {small}; {large} | {} |", name(job), cells.join(" | "));
    }
    Ok(())
}

fn quietly(mut command: std::process::Command) -> Result {
    output(command.stdout(Stdio::null())).map(drop)
}

fn beside(
    race: &mut Race,
    job: &Job,
    files: &Files,
    answer: f64,
    seconds: &[f64],
) -> Result<String> {
    match job.baseline {
        Baseline::Peer(call) => {
            let call = files.fill_in(call);
            let peers: Vec<_> =
                ["command"].into_iter().chain(call.iter().map(|arg| &**arg)).collect();
            let row = Row { group: GROUP, name: job.args, peers: &peers, items: 1 };
            let mut peers = race.run_peers(&row, &[answer])?;
            race.rank(&row, seconds[1], &mut peers);
            let (name, time) = &peers[0];
            Ok(format!("{:.1}x {name}", time / seconds[1]))
        }
        Baseline::Growth(power) => {
            let work = (job.sizes[1] as f64 / job.sizes[0] as f64).powi(power);
            Ok(format!("grows {:.0}x for {work:.0}x the work", seconds[1] / seconds[0]))
        }
    }
}
