//! The `queens` command.

mod arguments;
mod commands;
mod exit;
mod hints;
mod input;
mod journals;
mod output;
mod progress;
mod signals;
mod usage;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// Count, list, solve, check and trace the N-Queens problem.
#[derive(Parser)]
#[command(name = "queens", version, after_help = exit::HELP)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    exit::conclude(match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli.command.run(Cli::command),
        Err(error) => usage::explain(&error, Cli::command(), &arguments),
    })
}
