//! The `queens` command.

mod arguments;
mod commands;
mod exit;
mod input;
mod journalled;
mod output;
mod progress;

use std::process::ExitCode;

use clap::Parser;

/// Count, list, solve, check and trace the N-Queens problem.
#[derive(Parser)]
#[command(name = "queens", version, after_help = exit::HELP)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    match Cli::try_parse() {
        Ok(cli) => exit::conclude(cli.command.run()),
        Err(error) => exit::conclude(exit::explain_usage(&error)),
    }
}
