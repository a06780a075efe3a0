//! `queens count`.

use crate::exit::Exit;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
