//! `queens estimate`.

use anyhow::Result;
use queens::Control;
use queens::count::{self, Estimate, MAX_ESTIMATE_SIZE};

use crate::arguments::{MachineArguments, whole_number};
use crate::exit::Exit;
use crate::{output, progress};

#[derive(clap::Args)]
pub struct Arguments {
    /// The size of the empty board
    #[arg(value_name = "N", allow_negative_numbers = true, value_parser = whole_number(0..=MAX_ESTIMATE_SIZE))]
    size: usize,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineArguments,
}

pub fn run(Arguments { size, json, machine }: Arguments) -> Result<Exit> {
    let settings = machine.settings()?;
    let backend = settings.backend();
    let estimate =
        progress::with_bar(machine.quiet, settings, Control::new(), |settings| count::estimate(size, settings))?;
    let Estimate {
        core_seconds,
        interval: (low, high),
        wall_seconds,
        threads,
        bytes_per_thread,
        peak_bytes,
        samples,
        ..
    } = estimate;
    let (core, low, high, wall) = (rounded(core_seconds), rounded(low), rounded(high), rounded(wall_seconds));
    if json {
        output::print(format_args!(
            r#"{{"n":{size},"core_seconds":{core},"core_seconds_low":{low},"core_seconds_high":{high},"wall_seconds":{wall},"threads":{threads},"backend":"{backend}","bytes_per_thread":{bytes_per_thread},"peak_bytes":{peak_bytes},"samples":{samples}}}"#
        ))?;
    } else {
        let megabytes = |bytes: u64| bytes.div_ceil(1_000_000);
        output::print(format_args!(
            "{core} core-seconds, projected ({})\n\
             95% interval: {low} to {high} core-seconds, from {samples} samples\n\
             wall time: {} on {threads} thread{} with {backend}\n\
             peak memory: {} MB ({} MB a thread)",
            output::duration(core_seconds),
            output::duration(wall_seconds),
            if threads == 1 { "" } else { "s" },
            megabytes(peak_bytes),
            megabytes(bytes_per_thread),
        ))?;
    }
    Ok(Exit::Done)
}

/// Three significant digits, in a form that JSON and `sort -g` read.
fn rounded(value: f64) -> String {
    let short = format!("{value:.2e}");
    match short.parse::<f64>() {
        Ok(value) if value < 1e5 => value.to_string(),
        _ => short,
    }
}
