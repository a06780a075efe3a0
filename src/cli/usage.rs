//! Help, and errors in the arguments.

use std::error::Error as _;
use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::{Context, Result, bail};
use clap::error::{ContextKind, ErrorKind};

use super::exit::Exit;
use super::output;

/// Prints help, or explains why `command` refused `arguments`. A bad value gets an error of one line.
pub fn explain(error: &clap::Error, command: clap::Command, arguments: &[OsString]) -> Result<Exit> {
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (value, argument) = (part(ContextKind::InvalidValue), part(ContextKind::InvalidArg));
    let allowed = part(ContextKind::ValidValue);
    match (error.kind(), error.source()) {
        (ErrorKind::ValueValidation, Some(cause)) => bail!("invalid value {value:?} for {argument}: {cause}"),
        (ErrorKind::InvalidValue, _) if !allowed.is_empty() => {
            bail!("invalid value {value:?} for {argument}: the allowed values are {allowed}")
        }
        (ErrorKind::InvalidUtf8, _) => bail!("an argument that must be text is not valid UTF-8"),
        _ => {}
    }
    // Clap mixes the arguments with its own colour codes, so it must see them already escaped.
    let escaped = arguments.iter().map(|argument| output::escaped(&argument.to_string_lossy()));
    let Err(error) = command.try_get_matches_from(escaped) else { bail!("{}", error.kind()) };
    if error.use_stderr() {
        // There is nowhere left to report a failure to write to standard error.
        let _ = error.print();
        return Ok(Exit::Failed);
    }
    error.print().and_then(|()| io::stdout().flush()).context(output::CANNOT_WRITE)?;
    Ok(Exit::Done)
}
