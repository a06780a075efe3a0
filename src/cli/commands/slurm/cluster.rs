//! Talking to Slurm, through its own commands.

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use rangemap::RangeSet;

use super::script::Scripts;
use crate::cli::output;

/// The states of a task that will do no more work. In any other it may yet run, even as it is completing, when it can
/// still be requeued.
const ENDED_STATES: [&str; 11] = ["BF", "CA", "CD", "DL", "F", "NF", "OOM", "PR", "RV", "SO", "TO"];
/// The states of a task that runs only once a person releases it. A pending one tells that by its reason.
const HELD_STATES: [&str; 3] = ["RD", "RH", "SE"];

/// These would outrank the script's directives, or keep sbatch from returning. Others are the user's defaults.
const OVERRULING_VARIABLES: [&str; 13] = [
    "SBATCH_ARRAY_INX",
    "SBATCH_ERROR",
    "SBATCH_INPUT",
    "SBATCH_JOB_NAME",
    "SBATCH_MEM_PER_CPU",
    "SBATCH_MEM_PER_GPU",
    "SBATCH_MEM_PER_NODE",
    "SBATCH_NO_REQUEUE",
    "SBATCH_OPEN_MODE",
    "SBATCH_OUTPUT",
    "SBATCH_REQUEUE",
    "SBATCH_SIGNAL",
    "SBATCH_WAIT",
];

/// A task reads its allocation from these. Slurm sets only those that apply, and passes on any from the submitter's job.
const ALLOCATION_VARIABLES: [&str; 7] = [
    "SLURM_CPUS_PER_TASK",
    "SLURM_GPUS_ON_NODE",
    "SLURM_JOB_GPUS",
    "SLURM_MEM_PER_CPU",
    "SLURM_MEM_PER_GPU",
    "SLURM_MEM_PER_NODE",
    "SLURM_STEP_GPUS",
];

pub struct Limits {
    /// Every index of a job array must be below this.
    pub array_size: u64,
    /// The most jobs that the whole cluster holds, where each task of an array is one.
    pub jobs: u64,
    pub shares_out_memory: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Limits { array_size: 1001, jobs: 10_000, shares_out_memory: true }
    }
}

impl Limits {
    /// sbatch may pick any of several `clusters`, so the lowest limits hold.
    pub fn read(clusters: Option<&str>) -> Result<Limits> {
        let mut names = clusters.into_iter().flat_map(|list| list.split(','));
        let first = Limits::of(names.next())?;
        names.try_fold(first, |lowest, name| {
            Limits::of(Some(name)).map(|own| Limits {
                array_size: own.array_size.min(lowest.array_size),
                jobs: own.jobs.min(lowest.jobs),
                shares_out_memory: own.shares_out_memory && lowest.shares_out_memory,
            })
        })
    }

    fn of(cluster: Option<&str>) -> Result<Limits> {
        let (config, _) = ask(query("scontrol", cluster).args(["show", "config"]))?;
        let words = || config.split(|c: char| c.is_whitespace() || c == '=' || c == ',').filter(|w| !w.is_empty());
        let number = |name: &str| words().skip_while(|word| !word.eq_ignore_ascii_case(name)).nth(1)?.parse().ok();
        let array_size = number("MaxArraySize").unwrap_or(Limits::default().array_size);
        let resources = config.lines().find(|line| line.starts_with("SelectTypeParameters"));
        Ok(Limits {
            array_size: array_size.min(number("max_array_tasks").unwrap_or(u64::MAX)),
            jobs: number("MaxJobCount").unwrap_or(Limits::default().jobs),
            shares_out_memory: resources.is_none_or(|line| line.to_uppercase().contains("MEMORY")),
        })
    }
}

#[derive(Default)]
pub struct Queue {
    /// Everyone's jobs. Those that have ended count until Slurm forgets them.
    pub jobs: u64,
    /// The shards of this count that are waiting or running.
    pub shards: RangeSet<u64>,
    /// Those of them that will wait until a person steps in.
    pub held: RangeSet<u64>,
}

impl Queue {
    pub fn read(scripts: &Scripts, clusters: Option<&str>) -> Result<Queue> {
        let options = ["--all", "--array", "--noheader", "--states=all", "--format=%t %K %o\t%r"];
        let (listing, _) = ask(query("squeue", clusters).args(options))?;
        let mut queue = Queue::default();
        for line in listing.lines().filter(|line| !line.is_empty() && !line.starts_with("CLUSTER: ")) {
            queue.jobs += 1;
            let (line, reason) = line.split_once('\t').unwrap_or((line, ""));
            let [state, task, script] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else { continue };
            let shards = task.parse().ok().and_then(|task| scripts.shards_of(script, task));
            let Some(shards) = shards.filter(|_| !ENDED_STATES.contains(&state)) else { continue };
            let is_stuck = reason.to_lowercase().contains("held") || reason == "DependencyNeverSatisfied";
            if HELD_STATES.contains(&state) || state == "PD" && is_stuck {
                queue.held.insert(shards.clone());
            }
            queue.shards.insert(shards);
        }
        Ok(queue)
    }
}

/// A command that asks about `clusters`, or the local one. No variable of its own filters or reshapes its answer.
fn query(program: &str, clusters: Option<&str>) -> Command {
    let (mut command, prefix) = (Command::new(program), format!("{}_", program.to_uppercase()));
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with(&prefix)) {
        command.env_remove(name);
    }
    command.args(clusters.map(|clusters| format!("--clusters={clusters}")));
    command
}

pub fn has_sbatch() -> bool {
    env::var_os("PATH").is_some_and(|path| env::split_paths(&path).any(|dir| dir.join("sbatch").is_file()))
}

/// The variables that are set, and that sbatch will not see.
pub fn ignored_variables() -> Vec<&'static str> {
    OVERRULING_VARIABLES.into_iter().filter(|name| env::var_os(name).is_some()).collect()
}

/// Submits a script, and returns what sbatch says.
///
/// The script holds `options` too, but only the command line outranks the `SBATCH_*` variables.
pub fn sbatch(options: &[String], script: &Path) -> Result<String> {
    let mut command = Command::new("sbatch");
    for name in OVERRULING_VARIABLES.into_iter().chain(ALLOCATION_VARIABLES) {
        command.env_remove(name);
    }
    let (reply, remarks) = ask(command.args(options).arg(script))?;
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
