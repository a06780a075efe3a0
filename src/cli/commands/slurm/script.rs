//! The batch scripts, and their names.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rangemap::RangeSet;

use super::arguments::Arguments;
use super::options;
use super::tasks::Array;
use crate::cli::journals::index_list;
use crate::{DeviceChoice, count};

/// Slurm gives the memory in mebibytes, and 0 stands for all of a node.
const KEEP_TO_ALLOCATION: &str = r#"memory=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * ${SLURM_CPUS_ON_NODE:-1}))}
[ "$memory" = 0 ] || set -- --memory "${memory}M"
"#;

/// For a request by the CPU. A figure for the node beside it is left over from a job in which the script was submitted.
const IGNORE_NODE_MEMORY: &str = "[ -z \"${SLURM_MEM_PER_CPU:-}\" ] || unset SLURM_MEM_PER_NODE\n";

/// What all the scripts of one count have in common.
pub struct Scripts {
    size: usize,
    shards: u64,
    /// Holds the scripts and the logs.
    folder: String,
    /// The user's options, as a directive.
    options: String,
    /// The directive that asks for memory, if the user's options do not.
    request: String,
    /// Sets the script's arguments to the flag that limits the memory.
    limit: String,
    /// Counts the shard `$shard`.
    command: String,
}

impl Scripts {
    pub fn new(arguments: &Arguments, program: &[PathBuf]) -> Result<Scripts> {
        let (size, shards) = (arguments.size, arguments.shards as u64);
        let journal = resolve(&arguments.journal).with_context(|| format!("cannot resolve {:?}", arguments.journal))?;
        let program = program.iter().map(|word| one_line(word)).collect::<Result<Vec<_>>>()?;
        let folder = one_line(&journal.join("slurm"))?.to_owned();
        let threads =
            arguments.threads.map_or(r#""${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}""#.into(), |t| t.to_string());
        let mut command = format!(
            r#"{} count {size} --journal {} --shard "$shard/{shards}" --threads {threads} "$@""#,
            shlex::try_join(program)?,
            shlex::try_quote(one_line(&journal)?)?,
        );
        if let Some(backend) = &arguments.backend {
            command += &format!(" --backend {backend}");
        }
        let device = &arguments.device.device;
        if *device != DeviceChoice::Auto {
            command += &format!(" --device {device}");
        }
        let asks_for_gpus = options::ask_for_gpus(&arguments.options);
        let uses_devices = *device != DeviceChoice::Cpu && (asks_for_gpus || *device != DeviceChoice::Auto);

        let asks_already = options::ask_for_memory(&arguments.options);
        ensure!(
            !asks_already || arguments.memory.memory.is_none(),
            "give either --memory or sbatch's own option for memory"
        );
        if let (Some(bytes), DeviceChoice::Gpu | DeviceChoice::Numbered(_)) = (arguments.memory.memory, device) {
            let least = (count::bytes_per_thread(size)? + count::bytes_per_device(size)?).div_ceil(1 << 20);
            ensure!(bytes >> 20 >= least, "a task with a device needs --memory of at least {least} MiB");
        }
        let mebibytes = |bytes: u64| bytes.div_ceil(1 << 20);
        let task_bytes = |size| task_bytes(size, uses_devices);
        let request = match (arguments.memory.memory, arguments.threads) {
            _ if asks_already => String::new(),
            (Some(bytes), _) => format!("#SBATCH --mem={}M\n", mebibytes(bytes)),
            (None, Some(threads)) => format!("#SBATCH --mem={}M\n", mebibytes(threads as u64 * task_bytes(size)?)),
            (None, None) => format!("#SBATCH --mem-per-cpu={}M\n", mebibytes(task_bytes(size)?)),
        };
        let limit = match arguments.memory.memory {
            Some(bytes) => format!("set -- --memory {}M\n", mebibytes(bytes)),
            None if request.contains("--mem-per-cpu") || options::ask_for_memory_per_cpu(&arguments.options) => {
                [IGNORE_NODE_MEMORY, KEEP_TO_ALLOCATION].concat()
            }
            None => KEEP_TO_ALLOCATION.into(),
        };

        for option in &arguments.options {
            ensure!(!option.contains(char::is_control), "the sbatch option {option:?} holds a control character");
            ensure!(
                !options::replaces_the_job(option),
                "cannot pass {option:?} to sbatch: queens writes the array and its script"
            );
        }
        let words: Vec<String> = arguments.options.iter().map(|option| directive_word(option)).collect();
        let mut options = if words.is_empty() { String::new() } else { format!("#SBATCH {}\n", words.join(" ")) };
        if *device == DeviceChoice::Gpu && !asks_for_gpus {
            options.insert_str(0, "#SBATCH --gpus-per-node=1\n");
        }
        Ok(Scripts { size, shards, folder, options, request, limit, command })
    }

    /// For a cluster that does not share out memory. Its nodes may claim to have none, and refuse any request.
    pub fn ask_for_no_memory(&mut self) {
        self.request.clear();
    }

    pub fn folder(&self) -> &Path {
        Path::new(&self.folder)
    }

    /// Slurm shows this path for every task in its queue, so it holds all that [`shards_of`](Self::shards_of) needs.
    pub fn path(&self, array: &Array) -> PathBuf {
        format!("{}{}-by-{}.sh", self.path_prefix(), array.first_shard, array.shards_per_task).into()
    }

    /// The shards of a task in the queue, if its script is one of ours.
    pub fn shards_of(&self, script: &str, task: u64) -> Option<Range<u64>> {
        let (first, each) = script.strip_prefix(&self.path_prefix())?.strip_suffix(".sh")?.split_once("-by-")?;
        let (first, each): (u64, u64) = (first.parse().ok()?, each.parse().ok()?);
        let start = first.checked_add(task.checked_mul(each)?)?;
        Some(start..start.checked_add(each)?).filter(|shards| !shards.is_empty())
    }

    /// A task of several shards passes over those that are `queued` in other tasks.
    pub fn text(&self, array: &Array, queued: &RangeSet<u64>) -> String {
        let Scripts { size, shards, options, request, limit, command, .. } = self;
        let Array { first_shard, shards_per_task, tasks } = array;
        let work = if *shards_per_task == 1 {
            format!("shard=$(({first_shard} + SLURM_ARRAY_TASK_ID))\nexec {command}")
        } else {
            let within = queued.iter().filter(|range| array.does_any_of(range));
            let queued: String = within.map(|range| format!(" {}-{}", range.start, range.end - 1)).collect();
            format!(
                r#"# The trap makes the shell wait for queens to save.
trap 'exit 130' INT TERM
is_in_another_task() {{
    for range in{queued}; do
        [ "$shard" -ge "${{range%-*}}" ] && [ "$shard" -le "${{range#*-}}" ] && return
    done
    return 1
}}
shard=$(({first_shard} + SLURM_ARRAY_TASK_ID * {shards_per_task}))
end=$((shard + {shards_per_task}))
while [ "$shard" -lt "$end" ] && [ "$shard" -lt {shards} ]; do
    is_in_another_task || {command} || exit
    shard=$((shard + 1))
done"#
            )
        };
        format!(
            "#!/bin/sh
#SBATCH --job-name=queens-{size}
#SBATCH --array={}
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output={}
{request}{options}{limit}{work}
",
            index_list(tasks.iter()),
            directive_word(&self.log_pattern()),
        )
    }

    fn path_prefix(&self) -> String {
        format!("{}/n{}-k{}-from-", self.folder, self.size, self.shards)
    }

    fn log_pattern(&self) -> String {
        if self.folder.contains('\\') {
            // A backslash turns all of Slurm's replacement symbols off, so the tasks share one log.
            format!("{}/tasks.log", self.folder.replace('\\', r"\\"))
        } else {
            format!("{}/%A_%a.log", self.folder.replace('%', "%%"))
        }
    }
}

/// For each thread. A task may run under Python, which takes some memory too.
///
/// Only the task knows how many cards it has, so there is room for as many as it has threads.
fn task_bytes(size: usize, uses_devices: bool) -> Result<u64> {
    let for_device = if uses_devices { count::bytes_per_device(size)? } else { 0 };
    Ok(count::bytes_per_thread(size)? + for_device + (32 << 20))
}

/// One spelling of a path, the same before and after the folder is made.
fn resolve(path: &Path) -> std::io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    match (path.canonicalize(), path.parent().zip(path.file_name())) {
        (Err(_), Some((parent, name))) => Ok(resolve(parent)?.join(name)),
        (resolved, _) => resolved,
    }
}

/// A directive is one line of text, and has no way to quote anything else.
fn one_line(path: &Path) -> Result<&str> {
    let text = path.to_str().filter(|text| !text.contains(char::is_control));
    text.with_context(|| format!("a Slurm script cannot name {path:?}: use a path in UTF-8 with no control characters"))
}

/// Quotes for sbatch's own reader of `#SBATCH` lines, which takes a backslash as an escape even within quotes.
fn directive_word(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "%+,-./:=@_".contains(c)) {
        return word.to_owned();
    }
    format!("\"{}\"", word.replace('\\', r"\\").replace('"', "\\\""))
}
