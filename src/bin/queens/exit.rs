//! Exit codes, and how an error becomes one.

use std::error::Error as _;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::error::{ContextKind, ErrorKind};

use crate::output;

pub const HELP: &str =
    "Exit codes: 0 done, 1 the answer is no, 2 bad input or an I/O error, 3 out of time, 130 interrupted";

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    No = 1,
    Failed = 2,
    Undecided = 3,
    Interrupted = 130,
}

/// Reports an error in one line. A closed pipe is the reader's choice, and no error.
pub fn conclude(outcome: Result<Exit>) -> ExitCode {
    let exit = match outcome {
        Ok(exit) => exit,
        Err(error) if is_closed_pipe(&error) => Exit::Done,
        Err(error) => {
            output::tell(format_args!("error: {error:#}"));
            Exit::Failed
        }
    };
    ExitCode::from(exit as u8)
}

/// Whether writing failed because the reader went away.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>()).any(|e| e.kind() == io::ErrorKind::BrokenPipe)
}

/// Prints help, or turns a bad value into an error of one line.
pub fn explain_usage(error: &clap::Error) -> Result<Exit> {
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (value, argument) = (part(ContextKind::InvalidValue), part(ContextKind::InvalidArg));
    let allowed = part(ContextKind::ValidValue);
    match (error.kind(), error.source()) {
        (ErrorKind::ValueValidation, Some(cause)) => bail!("invalid value {value:?} for {argument}: {cause}"),
        (ErrorKind::InvalidValue, _) if !allowed.is_empty() => {
            bail!("invalid value {value:?} for {argument}: the allowed values are {allowed}")
        }
        _ if error.use_stderr() => {
            // There is nowhere left to report a failure to write to standard error.
            let _ = error.print();
            Ok(Exit::Failed)
        }
        _ => {
            error.print().and_then(|()| io::stdout().flush()).context(output::CANNOT_WRITE)?;
            Ok(Exit::Done)
        }
    }
}
