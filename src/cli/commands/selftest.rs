//! `queens selftest`.

use anyhow::Result;

use crate::cli::arguments::{DeviceArgument, MachineArguments};
use crate::cli::exit::Exit;
use crate::cli::output;
use crate::{Backend, DeviceChoice, Error, count};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    device: DeviceArgument,
    #[command(flatten)]
    machine: MachineArguments,
}

pub fn run(Arguments { device, machine }: Arguments) -> Result<Exit> {
    let settings = device.choose(machine.settings()?)?;
    let mut engines = Vec::new();
    for backend in Backend::available() {
        engines.push((backend.to_string(), settings.clone().with_backend(backend)?.with_device(&DeviceChoice::Cpu)?));
    }
    for device in settings.devices() {
        let alone = settings.clone().with_device(&DeviceChoice::Numbered([device.number].into()))?;
        engines.push((device.to_string(), alone));
    }
    let mut verdict = Exit::Done;
    for (name, settings) in engines {
        let faults = match count::selftest(&settings) {
            Err(Error::Device(fault)) => vec![fault.to_string()],
            mismatches => mismatches?.iter().map(ToString::to_string).collect(),
        };
        if faults.is_empty() {
            output::print_and_go_on(output::escaped(&format!("{name}: ok")))?;
        }
        for fault in faults {
            output::print_and_go_on(output::escaped(&format!("{name}: FAILED: {fault}")))?;
            verdict = Exit::No;
        }
    }
    output::print_and_go_on(format_args!("back end in use: {}", settings.backend()))?;
    Ok(verdict)
}
