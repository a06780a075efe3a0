//! `queens devices`.

use anyhow::Result;
use serde_json::json;

use crate::cli::exit::Exit;
use crate::cli::output;
use crate::{Device, DeviceChoice, DeviceKind, Settings};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { json }: Arguments) -> Result<Exit> {
    let devices = crate::devices();
    if json {
        output::print(format_args!("[{}]", Vec::from_iter(devices.iter().map(to_json)).join(",")))?;
    } else {
        devices.iter().try_for_each(|device| output::print(output::escaped(&to_line(device))))?;
    }
    // The error of asking for a GPU says what to install.
    if let Err(advice) = Settings::default().with_device(&DeviceChoice::Gpu) {
        output::tell(format_args!("note: {advice}"));
    }
    Ok(Exit::Done)
}

fn to_line(device: &Device) -> String {
    let state = match device.unusable {
        Some(why) => format!("cannot be used: {why}"),
        None if device.kind == DeviceKind::Gpu => "usable".into(),
        None => format!("usable with --device {}", device.number),
    };
    format!("{}: {} ({}, {} MiB): {state}", device.number, device.name, device.kind, device.memory >> 20)
}

fn to_json(device: &Device) -> String {
    output::json_object([
        ("number", json!(device.number)),
        ("name", json!(device.name)),
        ("kind", json!(device.kind.to_string())),
        ("memory", json!(device.memory)),
        ("usable", json!(device.unusable.is_none())),
        ("why_unusable", json!(device.unusable.map(|why| why.to_string()))),
    ])
}
