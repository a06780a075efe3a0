//! `queens solve`.

use std::hash::{BuildHasher, RandomState};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::Result;
use queens::format::Base;
use queens::solve::{self, Construction};
use queens::{Contradiction, Control, Error, MAX_SIZE, Problem, Square};

use crate::arguments::MachineArguments;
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
    /// Give up the search after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = seconds)]
    timeout: Option<Duration>,
    #[command(flatten)]
    format: FormatArguments,
    #[command(flatten)]
    machine: MachineArguments,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let (settings, quiet) = (arguments.machine.settings()?, arguments.machine.quiet);
    let searches = arguments.first || arguments.random;
    let problem = arguments.problem.load(if searches { solve::MAX_SIZE } else { MAX_SIZE })?;
    let base = arguments.problem.base();
    let mut writer = arguments.format.writer(&problem, base)?;

    if !searches && !problem.is_constrained() {
        let Some(columns) = Construction::new(problem.size())? else { return Ok(impossible(&problem, base)) };
        writer.write(columns)?;
    } else {
        let seed = arguments.random.then(|| arguments.seed.unwrap_or_else(|| new_seed(quiet)));
        let outcome = progress::with_bar(quiet, |control| {
            let settings = settings.with_control(control.clone());
            within(arguments.timeout, &control, || match seed {
                Some(seed) => solve::random(&problem, seed, &settings),
                None if arguments.first => solve::first(&problem, &settings),
                None => solve::any(&problem, &settings),
            })
        });
        match outcome {
            Ok(Some(solution)) => writer.write(solution.columns().iter().copied())?,
            Ok(None) => return Ok(impossible(&problem, base)),
            Err(Error::Cancelled) => {
                output::tell("undecided: the time ran out");
                return Ok(Exit::Undecided);
            }
            Err(error) => return Err(error.into()),
        }
    }
    writer.finish()?;
    Ok(Exit::Done)
}

/// Runs `work`, and cancels `control` if it passes the time limit.
fn within<T>(limit: Option<Duration>, control: &Control, work: impl FnOnce() -> T) -> T {
    let Some(limit) = limit else { return work() };
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            if finished.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
                control.cancel();
            }
        });
        let _running = running;
        work()
    })
}

fn new_seed(quiet: bool) -> u64 {
    let seed = RandomState::new().hash_one(());
    if !quiet {
        output::tell(format_args!("--seed {seed} repeats this run"));
    }
    seed
}

fn impossible(problem: &Problem, base: Base) -> Exit {
    let size = problem.size();
    let name = |Square { row, column }| {
        let numbers = Square::new(row + base.first(), column + base.first());
        match ('a'..='z').take(size).nth(column).filter(|_| size <= 26) {
            Some(file) => format!("{file}{} {numbers}", size - row),
            None => numbers.to_string(),
        }
    };
    let reason = match problem.contradiction() {
        Some(Contradiction::Attack(clash)) => {
            format!("the placed queens at {} and {} share a {}", name(clash.first), name(clash.second), clash.line)
        }
        Some(Contradiction::Forbidden(queen)) => {
            format!("the placed queen at {} is on a blocked square or an excluded diagonal", name(queen))
        }
        Some(other) => other.to_string(),
        None if problem.is_constrained() => "every way to fill the board is ruled out".into(),
        None => format!("of any {size} queens on a {size}×{size} board, two attack each other"),
    };
    output::tell(format_args!("no solution: {reason}"));
    Exit::No
}

fn seed(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above 0, such as 60 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
