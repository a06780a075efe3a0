//! `queens selftest`.

use anyhow::Result;
use queens::{Backend, count};

use crate::arguments::MachineArguments;
use crate::exit::Exit;
use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    machine: MachineArguments,
}

pub fn run(Arguments { machine }: Arguments) -> Result<Exit> {
    let settings = machine.settings()?;
    let (mut report, mut verdict) = (String::new(), Exit::Done);
    for backend in Backend::available() {
        let mismatches = count::selftest(&settings.clone().with_backend(backend)?)?;
        if mismatches.is_empty() {
            report += &format!("{backend}: ok\n");
        }
        for mismatch in mismatches {
            report += &format!("{backend}: FAILED: {mismatch}\n");
            verdict = Exit::No;
        }
    }
    output::print_and_go_on(format_args!("{report}back end in use: {}", settings.backend()))?;
    Ok(verdict)
}
