//! Standard output, which holds the result alone, and standard error, which holds the rest.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Context, Result};

/// The context for every failed write to standard output.
pub const CANNOT_WRITE: &str = "cannot write to standard output";

/// Prints a line of the result. Unlike `println!`, it reports a failure instead of panicking.
pub fn print(line: impl Display) -> Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "{line}").and_then(|()| out.flush()).context(CANNOT_WRITE)
}

/// Prints a line to standard error.
pub fn tell(line: impl Display) {
    // There is nowhere left to report a failure.
    let _ = writeln!(io::stderr(), "{line}");
}

/// A length of time in the largest unit that suits it, such as `3.2 hours`.
pub fn duration(seconds: f64) -> String {
    const UNITS: [(&str, f64); 4] =
        [("years", 365.25 * 86400.0), ("days", 86400.0), ("hours", 3600.0), ("minutes", 60.0)];
    match UNITS.iter().find(|(_, length)| seconds >= 2.0 * length) {
        Some((name, length)) => format!("{:.1} {name}", seconds / length),
        None if seconds >= 10.0 => format!("{seconds:.0} seconds"),
        None if seconds >= 0.1 => format!("{seconds:.1} seconds"),
        None => format!("{:.1} milliseconds", seconds * 1e3),
    }
}
