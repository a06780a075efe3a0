//! What to type next. The library's errors name their cause, and only the command line knows its flags.

use crate::check::CheckError;
use crate::format::{ReadError, WriteError};
use crate::list::ListError;
use crate::{Error, journal};

/// The library's search error inside `error`, if that is what it is.
pub fn search_error(error: &anyhow::Error) -> Option<&Error> {
    match (error.downcast_ref(), error.downcast_ref(), error.downcast_ref()) {
        (Some(ListError::Search(error)), ..)
        | (_, Some(journal::Error::Count(error)), _)
        | (.., Some(CheckError::Count(error))) => Some(error),
        _ => match error.downcast_ref() {
            Some(ReadError::Io(error)) => error.get_ref()?.downcast_ref(),
            Some(ReadError::Memory(error)) => Some(error),
            _ => error.downcast_ref(),
        },
    }
}

pub fn hint(error: &anyhow::Error) -> Option<&'static str> {
    let write_error = match error.downcast_ref() {
        Some(ListError::Write(error)) => Some(error),
        _ => error.downcast_ref(),
    };
    if let Some(journal::Error::NotAsPublished { .. }) = error.downcast_ref() {
        return Some("`queens audit --all --device cpu` names the wrong records");
    }
    match (write_error, error.downcast_ref()) {
        (Some(WriteError::TooLarge { .. }), _) => Some("use --format columns"),
        (Some(WriteError::SheetFull), _) => Some("take fewer boards, or use --format columns"),
        (Some(WriteError::NotOneQueenPerRow), _) => Some("use --format grid or fen"),
        (_, Some(CheckError::UnknownSize)) => Some("give --size"),
        (_, Some(CheckError::TooLarge { .. } | CheckError::TooManyBoards | CheckError::MixedProblems { .. })) => {
            Some("without --all, each board is still checked")
        }
        _ => match search_error(error)? {
            Error::TooLong { remedy, .. } if remedy.contains("at random") => Some("see `queens solve --random`"),
            Error::Device(error) if error.is_fault() => Some("--device cpu does without it"),
            Error::TooFewSolutions => Some("`queens list` finds them one by one"),
            _ => None,
        },
    }
}
