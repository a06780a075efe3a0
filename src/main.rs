//! The `queens` binary.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    // On Windows no shell expands wildcards.
    queens::cli::run(&Vec::from_iter(wild::args_os()), &|| Ok(vec![env::current_exe()?])).into()
}
