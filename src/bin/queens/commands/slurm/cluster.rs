//! Talking to Slurm, through its own commands.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use rangemap::RangeSet;

use super::script::Scripts;
use crate::output;

/// The states of a task that will still do its work, or is doing it.
const ACTIVE_STATES: [&str; 7] = ["PD", "CF", "R", "RQ", "RH", "S", "ST"];

pub struct Limits {
    /// Every index of a job array must be below this.
    pub array_size: u64,
    /// The most jobs that the whole cluster holds, where each task of an array is one.
    pub jobs: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Limits { array_size: 1001, jobs: 10_000 }
    }
}

impl Limits {
    pub fn read() -> Result<Limits> {
        let (config, _) = ask(Command::new("scontrol").args(["show", "config"]))?;
        let words = || config.split(|c: char| c.is_whitespace() || c == '=' || c == ',').filter(|w| !w.is_empty());
        let number = |name: &str| words().skip_while(|word| !word.eq_ignore_ascii_case(name)).nth(1)?.parse().ok();
        let array_size = number("MaxArraySize").unwrap_or(Limits::default().array_size);
        Ok(Limits {
            array_size: array_size.min(number("max_array_tasks").unwrap_or(u64::MAX)),
            jobs: number("MaxJobCount").unwrap_or(Limits::default().jobs),
        })
    }
}

#[derive(Default)]
pub struct Queue {
    /// Everyone's jobs. Those that have ended count until Slurm forgets them.
    pub jobs: u64,
    /// The shards of this count that are waiting or running.
    pub shards: RangeSet<u64>,
}

impl Queue {
    pub fn read(scripts: &Scripts) -> Result<Queue> {
        let mut command = Command::new("squeue");
        let (listing, _) = ask(command.args(["--all", "--array", "--noheader", "--states=all", "--format=%t %K %o"]))?;
        let shards_of = |line: &str| {
            let (state, rest) = line.split_once(' ')?;
            let (task, script) = rest.split_once(' ')?;
            scripts.shards_of(script, task.parse().ok()?).filter(|_| ACTIVE_STATES.contains(&state))
        };
        Ok(Queue { jobs: listing.lines().count() as u64, shards: listing.lines().filter_map(shards_of).collect() })
    }
}

pub fn has_sbatch() -> bool {
    std::env::var_os("PATH").is_some_and(|path| std::env::split_paths(&path).any(|dir| dir.join("sbatch").is_file()))
}

/// Submits a script, and returns what sbatch says.
///
/// The script holds `options` too, but only the command line outranks the `SBATCH_*` variables.
pub fn sbatch(options: &[String], script: &Path) -> Result<String> {
    let (reply, remarks) = ask(Command::new("sbatch").env_remove("SBATCH_ARRAY_INX").args(options).arg(script))?;
    remarks.lines().for_each(output::tell);
    Ok(reply)
}

/// The standard output and standard error of a command that must succeed.
fn ask(command: &mut Command) -> Result<(String, String)> {
    let name = command.get_program().to_string_lossy().into_owned();
    let ended = command.stdin(Stdio::null()).output().with_context(|| format!("cannot run {name}"))?;
    let [stdout, stderr] = [ended.stdout, ended.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    ensure!(
        ended.status.success(),
        "{name} failed ({}): {}",
        ended.status,
        stderr.lines().collect::<Vec<_>>().join("; ")
    );
    Ok((stdout, stderr))
}
