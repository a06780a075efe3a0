//! `queens count --journal`, and what the commands that read a journal have in common.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;
use queens::journal::{self, Job, Shard, Summary};
use queens::{Control, Problem, count};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::arguments::MachineArguments;
use crate::exit::Exit;
use crate::{output, progress};

const DAMAGED_FILES_SHOWN: usize = 10;
const NOTICE_SIGNAL_WITHIN: Duration = Duration::from_millis(20);

#[derive(Args)]
pub struct JournalArguments {
    /// Save the work in this folder, and resume from what it holds
    #[arg(long, value_name = "DIR")]
    pub journal: Option<PathBuf>,
    /// Do only part I of K equal parts, I from 0; `queens merge` adds the parts up
    #[arg(long, value_name = "I/K", allow_hyphen_values = true)]
    pub shard: Option<Shard>,
}

impl JournalArguments {
    /// Whether the count is one for [`run`].
    pub fn are_given(&self) -> bool {
        self.journal.is_some() || self.shard.is_some()
    }
}

/// Runs a count with a journal. Only a whole count prints a number.
pub fn run(
    arguments: &JournalArguments,
    problem: &Problem,
    machine: &MachineArguments,
    unique: bool,
    json: bool,
) -> Result<Exit> {
    let folder = arguments.journal.as_deref().context("--shard needs --journal DIR, where the shard saves its work")?;
    ensure!(!problem.is_constrained(), "a journal needs an empty board: count a constrained problem without --journal");
    ensure!(!unique || arguments.shard.is_none(), "--unique needs the whole count: give it without --shard");
    let (size, start, settings) = (problem.size(), Instant::now(), machine.settings()?);
    let running = watch_signals().context("cannot handle signals")?;
    let note = |line: String| {
        if !machine.quiet {
            output::tell(line);
        }
    };

    let job = Job::open(folder, size, arguments.shard.unwrap_or(Shard::WHOLE), &settings)?;
    warn_of_damage(job.summary());
    if job.summary().share_done() > 0.0 && !job.summary().is_complete() {
        note(format!("resuming with {} done", percent(job.summary().share_done())));
    }
    let outcome = progress::with_bar(machine.quiet, |control| {
        let settings = settings.with_control(running.get_or_init(|| control).clone());
        match job.run(&settings)?.total() {
            Some(total) if unique => Ok(Some(count::unique_from_total(size, total, &settings)?)),
            total => Ok(total),
        }
    });
    let total = match outcome {
        Err(journal::Error::Count(queens::Error::Cancelled)) => return Ok(interrupted()),
        outcome => outcome?,
    };

    let seconds = start.elapsed().as_secs_f64();
    let time = output::duration(seconds);
    if let Some(shard) = arguments.shard {
        let (index, shards) = (shard.index(), shard.shards());
        if json {
            output::print(format_args!(r#"{{"n":{size},"shard":{index},"shards":{shards},"seconds":{seconds:.3}}}"#))?;
        }
        note(format!("shard {shard} is done after {time}; `queens merge {}` adds the shards up", shell_word(folder)));
    } else {
        let total = total.expect("a finished job for the whole count has a total");
        let object = || format!(r#"{{"n":{size},"count":"{total}","unique":{unique},"seconds":{seconds:.3}}}"#);
        output::print(if json { object() } else { total.to_string() })?;
        note(format!("done after {time}; {}", comparison_with_published(size)));
    }
    Ok(Exit::Done)
}

/// On SIGINT or SIGTERM, cancels the control in the cell. While the cell is empty there is nothing to save, so it exits.
///
/// SIGHUP is left as it is, or `nohup` would stop working.
fn watch_signals() -> std::io::Result<Arc<OnceLock<Control>>> {
    // With a handler, passing the limit on file size is a failed write like a full disk, and not a sudden death.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    let signalled = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&signalled))?;
    }
    let running = Arc::new(OnceLock::<Control>::new());
    let watched = Arc::clone(&running);
    std::thread::Builder::new().spawn(move || {
        while !signalled.load(Relaxed) {
            std::thread::sleep(NOTICE_SIGNAL_WITHIN);
        }
        match watched.get() {
            Some(control) => control.cancel(),
            None => std::process::exit(interrupted() as i32),
        }
    })?;
    Ok(running)
}

fn interrupted() -> Exit {
    output::tell("interrupted: the journal is saved, and the same command resumes");
    Exit::Interrupted
}

/// Damage is a fault and not a hint, so `--quiet` does not hide it.
pub fn warn_of_damage(summary: &Summary) {
    let (shown, rest) = summary.damage().split_at(summary.damage().len().min(DAMAGED_FILES_SHOWN));
    for damage in shown {
        output::tell(format_args!("warning: {damage}"));
    }
    if !rest.is_empty() {
        output::tell(format_args!("warning: {} more files have damaged or torn lines", rest.len()));
    }
}

/// For a total that the library gave, which never differs from a published one.
pub fn comparison_with_published(size: usize) -> String {
    match count::published(size) {
        Some(_) => format!("the total matches the published Q({size})"),
        None => format!("there is no published Q({size}) to compare the total with"),
    }
}

/// A share, rounded down so that 100% means all.
pub fn percent(share: f64) -> String {
    let hundredths = ((share * 1e4) as u32).min(if share < 1.0 { 9999 } else { 10_000 });
    format!("{}.{:02}%", hundredths / 100, hundredths % 100)
}

/// Ranges as Slurm spells them, such as `0-3,7`.
pub fn index_list(ranges: &[Range<u64>]) -> String {
    let spell = |range: &Range<u64>| match range.end - 1 {
        last if last == range.start => last.to_string(),
        last => format!("{}-{last}", range.start),
    };
    ranges.iter().map(spell).collect::<Vec<_>>().join(",")
}

/// A path as a user would type it.
fn shell_word(path: &Path) -> String {
    shlex::try_quote(&path.to_string_lossy()).map_or_else(|_| "DIR".into(), Into::into)
}
