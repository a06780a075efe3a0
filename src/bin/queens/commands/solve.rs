//! `queens solve`.

use std::hash::{BuildHasher, RandomState};

use anyhow::Result;
use queens::format::Base;
use queens::solve::{self, Construction};
use queens::{MAX_SIZE, Problem};

use crate::arguments::{MachineArguments, TimeoutArgument};
use crate::exit::Exit;
use crate::input::{FormatArguments, ProblemArguments};
use crate::{output, progress};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    problem: ProblemArguments,
    /// Find the lexicographically first solution
    #[arg(long, conflicts_with_all = ["random", "seed"])]
    first: bool,
    /// Find a varied solution; not all are equally likely
    #[arg(long)]
    random: bool,
    /// The same seed gives the same board [default: a new one each time]
    #[arg(long, value_name = "S", requires = "random", allow_negative_numbers = true, value_parser = seed)]
    seed: Option<u64>,
    #[command(flatten)]
    timeout: TimeoutArgument,
    #[command(flatten)]
    format: FormatArguments,
    #[command(flatten)]
    machine: MachineArguments,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let (settings, quiet) = (arguments.machine.settings()?, arguments.machine.quiet);
    let searches = arguments.first || arguments.random;
    let (problem, control) =
        arguments.problem.load(if searches { solve::MAX_SIZE } else { MAX_SIZE }, &arguments.timeout)?;
    let base = arguments.problem.base();
    let mut writer = arguments.format.writer(&problem, base)?;

    if !searches && !problem.is_constrained() {
        let Some(columns) = Construction::new(problem.size())? else { return Ok(impossible(&problem, base)) };
        writer.write(columns)?;
    } else {
        let seed = arguments.random.then(|| arguments.seed.unwrap_or_else(|| new_seed(quiet)));
        let found = progress::with_bar(quiet, settings, control, |settings| match seed {
            Some(seed) => solve::random(&problem, seed, settings),
            None if arguments.first => solve::first(&problem, settings),
            None => solve::any(&problem, settings),
        })?;
        let Some(solution) = found else { return Ok(impossible(&problem, base)) };
        writer.write(solution.columns().iter().copied())?;
    }
    writer.finish()?;
    Ok(Exit::Done)
}

fn new_seed(quiet: bool) -> u64 {
    let seed = RandomState::new().hash_one(());
    if !quiet {
        output::tell(format_args!("--seed {seed} repeats this run"));
    }
    seed
}

fn impossible(problem: &Problem, base: Base) -> Exit {
    output::tell(format_args!("no solution: {}", solve::why_impossible(problem, base)));
    Exit::No
}

fn seed(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
}
