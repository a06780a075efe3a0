//! `queens estimate`.

use anyhow::Result;

use crate::cli::arguments::{DeviceArgument, MachineArguments, whole_number};
use crate::cli::exit::Exit;
use crate::cli::{output, progress};
use crate::count::{self, DeviceEstimate, Estimate, MAX_ESTIMATE_SIZE};
use crate::{Control, DeviceChoice};

#[derive(clap::Args)]
pub struct Arguments {
    /// The size of the empty board
    #[arg(value_name = "N", allow_negative_numbers = true, value_parser = whole_number(0..=MAX_ESTIMATE_SIZE))]
    size: usize,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    device: DeviceArgument,
    #[command(flatten)]
    machine: MachineArguments,
}

pub fn run(Arguments { size, json, device, machine }: Arguments) -> Result<Exit> {
    let settings = device.choose(machine.settings()?)?;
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
        devices,
        ..
    } = estimate;
    let (core, low, high, wall) = (rounded(core_seconds), rounded(low), rounded(high), rounded(wall_seconds));
    if json {
        let devices = devices.map(|DeviceEstimate { count, seconds, interval: (low, high), samples, .. }| {
            let [seconds, low, high] = [seconds, low, high].map(rounded);
            format!(
                r#","devices":{count},"device_seconds":{seconds},"device_seconds_low":{low},"device_seconds_high":{high},"device_samples":{samples}"#
            )
        });
        let devices = devices.unwrap_or_default();
        output::print(format_args!(
            r#"{{"n":{size},"core_seconds":{core},"core_seconds_low":{low},"core_seconds_high":{high},"wall_seconds":{wall},"threads":{threads},"backend":"{backend}","bytes_per_thread":{bytes_per_thread},"peak_bytes":{peak_bytes},"samples":{samples}{devices}}}"#
        ))?;
    } else {
        let megabytes = |bytes: u64| bytes.div_ceil(1_000_000);
        let mut workers = format!("{} with {backend}", counted(threads, "thread"));
        if let Some(devices) = devices {
            let (on_devices, [low, high]) =
                (counted(devices.count, "device"), <[f64; 2]>::from(devices.interval).map(output::duration));
            let beside = if device.device == DeviceChoice::Auto { format!(" and {workers}") } else { String::new() };
            workers = format!(
                "{on_devices}{beside}\n{on_devices} alone: {}, with a 95% interval of {low} to {high}, from {} samples",
                output::duration(devices.seconds),
                devices.samples
            );
        }
        output::print(format_args!(
            "{core} core-seconds, projected ({})\n\
             95% interval: {low} to {high} core-seconds, from {samples} samples\n\
             wall time: {} on {workers}\n\
             peak memory: {} MB ({} MB a thread)",
            output::duration(core_seconds),
            output::duration(wall_seconds),
            megabytes(peak_bytes),
            megabytes(bytes_per_thread),
        ))?;
    }
    Ok(Exit::Done)
}

fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Three significant digits, in a form that JSON and `sort -g` read.
fn rounded(value: f64) -> String {
    let short = format!("{value:.2e}");
    match short.parse::<f64>() {
        Ok(value) if value < 1e5 => value.to_string(),
        _ => short,
    }
}
