//! Arguments that several commands share.

use std::ops::RangeInclusive;

use anyhow::Result;
use clap::{Args, ValueEnum};
use queens::{Backend, Settings};

/// A parser of whole numbers whose error names the allowed range.
pub fn whole_number(allowed: RangeInclusive<usize>) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| allowed.contains(number));
        number.ok_or_else(|| format!("expected a whole number from {} to {}", allowed.start(), allowed.end()))
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum BackendChoice {
    Auto,
    Avx512,
    Avx2,
    Portable,
}

/// How a command may use the machine.
#[derive(Args)]
pub struct MachineArguments {
    /// Threads to use [default: the cores this process may use]
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = whole_number(1..=Settings::MAX_THREADS))]
    pub threads: Option<usize>,
    /// Instruction set to use
    #[arg(long, value_enum, default_value = "auto")]
    backend: BackendChoice,
    /// Print no progress, timing or hints
    #[arg(short, long)]
    pub quiet: bool,
}

impl MachineArguments {
    pub fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::default();
        if let Some(threads) = self.threads {
            settings = settings.with_threads(threads)?;
        }
        Ok(match self.backend {
            BackendChoice::Auto => settings,
            BackendChoice::Avx512 => settings.with_backend(Backend::Avx512)?,
            BackendChoice::Avx2 => settings.with_backend(Backend::Avx2)?,
            BackendChoice::Portable => settings.with_backend(Backend::Portable)?,
        })
    }
}
