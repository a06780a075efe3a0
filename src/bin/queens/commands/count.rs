//! `queens count`.

use std::time::Instant;

use anyhow::{Result, ensure};
use queens::count::{self, Engine};
use queens::{MAX_SEARCH_SIZE, Problem, Settings};

use crate::arguments::MachineArguments;
use crate::exit::Exit;
use crate::input::ProblemArguments;
use crate::journalled::{self, JournalArguments};
use crate::{output, progress};

/// A count that takes longer is worth a journal.
const LONG_SECONDS: f64 = 600.0;

#[derive(Clone, Copy, clap::ValueEnum)]
enum EngineChoice {
    Auto,
    Colour,
    Backtrack,
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    problem: ProblemArguments,
    /// Count solutions that differ only by a turn or a mirror as one
    #[arg(long)]
    unique: bool,
    /// How to count
    #[arg(long, value_enum, default_value = "auto")]
    engine: EngineChoice,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    journal: JournalArguments,
    #[command(flatten)]
    machine: MachineArguments,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let Arguments { unique, json, machine, .. } = &arguments;
    let (problem, settings) = (arguments.problem.load(MAX_SEARCH_SIZE)?, machine.settings()?);
    let engine = match arguments.engine {
        EngineChoice::Auto => Engine::Auto,
        EngineChoice::Colour => Engine::Colour,
        EngineChoice::Backtrack => Engine::Backtrack,
    };
    if arguments.journal.are_given() {
        ensure!(engine != Engine::Backtrack, "--journal and --shard need the colour engine, not --engine backtrack");
        return journalled::run(&arguments.journal, &problem, machine, *unique, *json);
    }
    if !machine.quiet {
        warn_if_long(engine, &problem, &settings)?;
    }
    let start = Instant::now();
    let total = progress::with_bar(machine.quiet, |control| {
        let settings = settings.with_control(control);
        if *unique {
            count::unique(engine, &problem, &settings)
        } else {
            count::count_with(engine, &problem, &settings)
        }
    })?;
    let seconds = start.elapsed().as_secs_f64();
    if *json {
        output::print(format_args!(
            r#"{{"n":{},"count":"{total}","unique":{unique},"seconds":{seconds:.3}}}"#,
            problem.size()
        ))?;
    } else {
        output::print(total)?;
    }
    if !machine.quiet {
        if let Some(contradiction) = problem.contradiction() {
            output::tell(format_args!("impossible: {contradiction}"));
        } else if seconds >= 1.0 {
            output::tell(format_args!("counted in {}", output::duration(seconds)));
        }
    }
    Ok(Exit::Done)
}

fn warn_if_long(engine: Engine, problem: &Problem, settings: &Settings) -> Result<()> {
    let seconds = count::rough_seconds(engine, problem, settings)?;
    if seconds > LONG_SECONDS {
        let advice = match engine {
            _ if problem.is_constrained() => "Only an empty board can have a journal.",
            Engine::Backtrack => "The default engine is far faster, and with --journal DIR it can stop and resume.",
            _ => "Add --journal DIR to be able to stop and resume it.",
        };
        let time = output::duration(seconds);
        output::tell(format_args!("note: this count will take roughly {time}, and is lost if it stops. {advice}"));
    }
    Ok(())
}
