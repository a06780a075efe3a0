//! `queens slurm`.

mod arguments;
mod cluster;
mod options;
mod script;
mod tasks;

use std::fs;

use anyhow::{Context, Result, ensure};
use rangemap::RangeSet;

pub use self::arguments::Arguments;
use self::cluster::{Limits, Queue};
use self::script::Scripts;
use self::tasks::Array;
use crate::cli::arguments::Launcher;
use crate::cli::exit::Exit;
use crate::cli::journals::warn_of_damage;
use crate::cli::{files, memory, output};
use crate::journal::{Job, Shard};
use crate::{Backend, Settings};

/// For a range of missing shards, in all the sets that hold it.
const RANGE_BYTES: usize = 80;

pub fn run(arguments: Arguments, launcher: Launcher) -> Result<Exit> {
    let note = |line: String| {
        if !arguments.quiet {
            output::tell(line);
        }
    };
    let shards = arguments.shards as u64;
    let mut scripts = Scripts::new(&arguments, &launcher().context("cannot find the path of this program")?)?;
    let clusters = options::clusters(&arguments.options);
    ensure!(
        clusters.as_deref() != Some("all"),
        "cannot read the limits of all clusters at once: name them, as in -M one,two"
    );
    // The queue comes first, or a task that ended between the two readings would seem neither queued nor done.
    let queue = Queue::read(&scripts, clusters.as_deref());
    let job = Job::open(&arguments.journal, arguments.size, Shard::WHOLE, &Settings::default())?;
    warn_of_damage(job.summary().damage());
    // Unless a back end is named, a node may have any.
    let named = arguments.backend.as_deref().and_then(|name| name.parse::<Backend>().ok());
    for &backend in Backend::ALL.iter().rev().filter(|&&backend| named.is_none_or(|named| named == backend)) {
        job.check_memory(backend, &arguments.memory.limit(Settings::default()))?;
    }
    let missing = job.summary().missing_shards(shards)?;
    memory::check_room(RANGE_BYTES * missing.len())?;
    let missing = RangeSet::from_iter(missing);
    if missing.is_empty() {
        note("no shard is missing: `queens merge` gives the total".into());
        return Ok(Exit::Done);
    }
    let has_slurm = cluster::has_sbatch();
    ensure!(has_slurm || arguments.dry_run, "cannot find sbatch: submit on a Slurm cluster, or use --dry-run");
    if !has_slurm {
        note("note: there is no sbatch here, so this assumes an empty queue and Slurm's default limits".into());
    }

    let queue = if has_slurm { queue.context("cannot tell which shards are queued")? } else { Queue::default() };
    let (mut wanted, queued) = (missing.clone(), &missing & &queue.shards);
    queued.iter().for_each(|range| wanted.remove(range.clone()));
    let (all, count) = (tasks::count(&missing), tasks::count(&wanted));
    if count < all {
        note(format!("{} of the {all} missing shards are already queued or running", all - count));
    }
    let held = tasks::count(&(&missing & &queue.held));
    if held > 0 {
        output::tell(format_args!(
            "warning: {held} shards are held in the queue: `scontrol release` their jobs, or `scancel` them and run this again"
        ));
    }
    if wanted.is_empty() {
        return Ok(Exit::Done);
    }
    let limits = if has_slurm {
        Limits::read(clusters.as_deref()).context("cannot read the cluster's limits")?
    } else {
        Limits::default()
    };
    ensure!(limits.array_size > 0, "this cluster allows no job arrays: its MaxArraySize is 0");
    if !limits.shares_out_memory {
        scripts.ask_for_no_memory();
        note("note: this cluster does not share out memory, so the tasks ask for none".into());
    }
    if let ignored @ [_, ..] = &cluster::ignored_variables()[..] {
        note(format!("note: ignoring {}: give options for sbatch after --", ignored.join(", ")));
    }
    // Every task counts against a limit that the whole cluster shares, so half of what is free stays free.
    let room = limits.jobs.saturating_sub(queue.jobs).div_ceil(2);
    ensure!(room > 0, "the cluster holds its MaxJobCount of {} jobs: try again when some have ended", limits.jobs);

    let arrays = tasks::arrange(&wanted, room, limits.array_size);
    if arrays[0].shards_per_task > 1 {
        note(format!("each task does up to {} shards in turn, to respect MaxJobCount", arrays[0].shards_per_task));
    }
    if arguments.dry_run {
        arrays.iter().try_for_each(|array| output::print(scripts.text(array, &queued)))?;
        note(format!(
            "{count} of {shards} shards to do; the scripts need the folder {:?} for their logs",
            scripts.folder()
        ));
    } else {
        for (array, submitted) in arrays.iter().zip(0..) {
            let failure = || format!("submitted only {submitted} of {} job arrays", arrays.len());
            submit(&scripts, array, &queued, &arguments.options).with_context(failure)?;
        }
        note(format!(
            "submitted {count} of {shards} shards; run this again to submit any that fail or run out of time"
        ));
    }
    Ok(Exit::Done)
}

fn submit(scripts: &Scripts, array: &Array, queued: &RangeSet<u64>, options: &[String]) -> Result<()> {
    let path = scripts.path(array);
    // Another submitter may be reading a script of the same name, and must never meet half of one.
    fs::create_dir_all(scripts.folder())
        .and_then(|()| files::replace(&path, &scripts.text(array, queued)))
        .with_context(|| format!("cannot write {path:?}"))?;
    let reply = cluster::sbatch(options, &path)?;
    // A reader that has left is no reason to leave the other arrays out.
    output::print_and_go_on(reply.trim_end())
}
