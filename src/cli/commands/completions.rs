//! `queens completions`.

use crate::cli::exit::Exit;
use crate::cli::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// The shell to write a script for
    shell: clap_complete::Shell,
}

pub fn run(arguments: Arguments, mut definition: clap::Command) -> anyhow::Result<Exit> {
    // The generator panics on a write error, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut definition, "queens", &mut script);
    output::print(String::from_utf8_lossy(&script).trim_end())?;
    Ok(Exit::Done)
}
