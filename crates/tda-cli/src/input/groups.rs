//! Operands as groups of subjects: files after `--group`, a folder, or the models of a structure.

use std::collections::HashMap;

use rayon::prelude::*;
use tda_kit::Method;
use tda_kit::barcode::Barcode;
use tda_kit::io::{Data, Prefer, Settings};

use super::{Job, Source, check_pairing, settle_bars};
use crate::failure::{Failure, Result};
use crate::flags::{Args, GROUP, GROUP_BY, METHOD, PAIRED};
use crate::plan::{self, Scale};
use crate::system::terminal;

/// One side of a comparison.
pub(crate) struct Group {
    pub(crate) name: String,
    pub(crate) members: Vec<Source>,
}

/// Reads the sides of a comparison. Either each side is one data set, or they are groups.
///
/// With `needs_proof`, groups whose lines may be points are not just taken for bars.
pub(crate) fn read_groups(args: &Args, prefer: Prefer, needs_proof: bool) -> Result<Vec<Group>> {
    let is_explicit = args.has(&GROUP);
    let mut starts =
        if is_explicit { args.groups.clone() } else { (0..args.operands.len()).collect() };
    if starts[0] != 0 {
        starts.insert(0, 0);
    }
    starts.push(args.operands.len());
    let sides = starts.len() - 1;
    let read = |(side, bounds): (usize, &[usize])| {
        let paths = &args.operands[bounds[0]..bounds[1]];
        let name = match paths {
            [] => return Err(Failure::usage("a --group is empty; put its files after it")),
            [only] => only.display().to_string(),
            [first, rest @ ..] => format!("{} and {} more", first.display(), rest.len()),
        };
        Ok(Group { name, members: Source::read_side(args, paths, (side, sides), prefer)? })
    };
    let groups = starts.windows(2).enumerate().map(read).collect::<Result<Vec<_>>>()?;
    let mut groups =
        if args.has(&GROUP_BY) { regroup(groups, args.clone().has(&PAIRED))? } else { groups };
    super::series::embed(args, groups.iter_mut().flat_map(|group| &mut group.members).collect())?;
    let has_several = |group: &Group| match &group.members[..] {
        [Source { data: Data::Structure(models), .. }] => models.len() > 1,
        members => members.len() > 1,
    };
    let are_groups = is_explicit
        || groups.iter().all(has_several)
        || groups.iter().any(|group| group.members.len() > 1);
    let members: Vec<_> = groups.iter().flat_map(|group| &group.members).collect();
    settle_bars(&members, are_groups && needs_proof)?;
    Ok(if are_groups { groups.into_iter().map(Group::split_models).collect() } else { groups })
}

/// The data sets of one side in groups by the first label of their keys. Those that share the rest
/// of their keys come in the same order in each group, so that they can be paired.
fn regroup(sides: Vec<Group>, is_paired: bool) -> Result<Vec<Group>> {
    let Ok([side]) = <[Group; 1]>::try_from(sides) else {
        return Err(Failure::usage(
            "--group-by makes the groups from one table or folder; give only one",
        ));
    };
    let (mut ranks, mut members) = (HashMap::new(), side.members);
    let mut rank = |key: &[(String, String)]| {
        let next = ranks.len();
        *ranks.entry(key.to_vec()).or_insert(next)
    };
    let mut order: Vec<_> =
        members.drain(..).map(|set| ((rank(&set.key[..1]), rank(&set.key[1..])), set)).collect();
    order.sort_by_key(|(place, _)| *place);
    // Without `--by`, the rest of a key is empty and names no subject.
    let mut first_groups = HashMap::new();
    let share_subjects = order.iter().any(|&((group, subject), ref set)| {
        set.key.len() > 1 && *first_groups.entry(subject).or_insert(group) != group
    });
    let mut groups: Vec<Group> = Vec::new();
    for (_, set) in order {
        let name = format!("{}={}", set.key[0].0, set.key[0].1);
        match groups.last_mut().filter(|group| group.name == name) {
            Some(group) => group.members.push(set),
            None => groups.push(Group { name, members: vec![set] }),
        }
    }
    if !is_paired && share_subjects && groups.iter().any(|group| group.members.len() > 1) {
        terminal::note(
            "some labels of --by are in several groups, and make a data set in each; if they are the same subjects, use --paired",
        );
    }
    Ok(groups)
}

impl Group {
    fn split_models(self) -> Self {
        let split = |source: Source| match source.data {
            Data::Structure(models) => {
                let member = |model| Source::new(source.name.clone(), Data::Points(model));
                models.into_iter().map(member).collect()
            }
            _ => vec![source],
        };
        Self { members: self.members.into_iter().flat_map(split).collect(), ..self }
    }

    /// Plans one barcode for each member of each group.
    pub(crate) fn plan(args: &Args, groups: Vec<Self>, degree: usize) -> Result<Subjects> {
        let trial = args.clone();
        if trial.has(&PAIRED) || trial.get(&METHOD)? == Some(Method::Independence) {
            let names = |group: &Self| group.members.iter().map(|file| file.name.clone()).collect();
            check_pairing(&groups.iter().map(names).collect::<Vec<_>>())?;
        }
        let scale = Scale::of(args, groups.iter().flat_map(|group| &group.members))?;
        let plan = |source: Source| match source.data {
            Data::Subsamples(_) => Err(source.mismatch(
                "a group needs one barcode for each subject, and subsamples of one data set are \
                 not independent",
            )),
            _ => Job::in_degree(args, source, degree, scale),
        };
        let names = groups.iter().map(|group| group.name.clone()).collect();
        let jobs = groups.into_iter().map(|group| group.members.into_iter().map(plan).collect());
        Ok(Subjects { names, jobs: jobs.collect::<Result<_>>()?, degree, scale })
    }
}

/// The members of groups, ready to give their barcodes.
pub(crate) struct Subjects {
    pub(crate) names: Vec<String>,
    pub(crate) jobs: Vec<Vec<Job>>,
    pub(crate) degree: usize,
    pub(crate) scale: Scale,
}

impl Subjects {
    /// The settings that all subjects share.
    pub(crate) fn settings(&self) -> Settings {
        let shared = Job::shared_settings(self.jobs.iter().flatten());
        plan::joined(Settings::default().with("degree", self.degree), &shared)
    }

    pub(crate) fn barcodes(&self) -> Result<Vec<Vec<Barcode>>> {
        let progress = terminal::progress();
        let task = progress.task("subjects", self.jobs.iter().map(Vec::len).sum());
        let barcode = |job: &Job| {
            job.barcode(self.degree).and_then(|barcode| Ok(task.advance(1).map(|()| barcode)?))
        };
        self.jobs.par_iter().map(|jobs| jobs.par_iter().map(barcode).collect()).collect()
    }
}
