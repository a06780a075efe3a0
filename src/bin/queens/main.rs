//! The `queens` command. The Python package compiles it in too, and calls [`run`].

pub(crate) mod arguments;
pub(crate) mod commands;
pub(crate) mod exit;
pub(crate) mod files;
pub(crate) mod hints;
pub(crate) mod input;
pub(crate) mod journals;
pub(crate) mod memory;
pub(crate) mod output;
pub(crate) mod progress;
pub(crate) mod signals;
pub(crate) mod usage;

use std::ffi::OsString;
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
    run(&Vec::from_iter(std::env::args_os()), &|| Ok(vec![std::env::current_exe()?])).into()
}

/// Runs the command line `arguments`, and gives the exit code.
pub(crate) fn run(arguments: &[OsString], launcher: arguments::Launcher) -> u8 {
    exit::conclude(match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command.run(Cli::command, launcher),
        Err(error) => usage::explain(&error, Cli::command(), arguments),
    }) as u8
}
