//! The arguments of `queens slurm`.

use std::path::PathBuf;

use crate::cli::arguments::{DeviceArgument, MemoryArgument, backend_name, whole_number};
use crate::{MAX_SEARCH_SIZE, Settings};

/// More would leave most shards empty even for Q(28), and each costs its task the start of a process.
const MAX_SHARDS: usize = 10_000_000;

#[derive(clap::Args)]
#[command(mut_arg("memory", |memory| memory.help("Memory for each task to ask for and keep to, such as 8G [default: what its threads need]")))]
pub struct Arguments {
    /// The board size
    #[arg(value_name = "N", allow_negative_numbers = true, value_parser = whole_number(0..=MAX_SEARCH_SIZE))]
    pub size: usize,
    /// The folder of the journal, on a file system that the nodes share
    #[arg(long, value_name = "DIR")]
    pub journal: PathBuf,
    /// How many parts to split the count into
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = whole_number(1..=MAX_SHARDS))]
    pub shards: usize,
    /// Print the scripts, and neither write nor submit anything
    #[arg(long)]
    pub dry_run: bool,
    /// Threads for each task to use [default: the CPUs that Slurm gives it]
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = whole_number(1..=Settings::MAX_THREADS))]
    pub threads: Option<usize>,
    /// Instruction set for the tasks to use [default: the best of each node]
    #[arg(long, value_parser = backend_name())]
    pub backend: Option<String>,
    #[command(flatten)]
    pub memory: MemoryArgument,
    #[command(flatten)]
    pub device: DeviceArgument,
    /// Print no hints
    #[arg(short, long)]
    pub quiet: bool,
    /// Options for sbatch, such as `-- -p long -c 8 --time 4:00:00`
    #[arg(last = true, value_name = "SBATCH OPTIONS")]
    pub options: Vec<String>,
}
