//! The one reader, which takes boards and problems as people really save or type them.
//!
//! | Stage | Modules | Turns | Into |
//! |---|---|---|---|
//! | 1 | `source` | bytes | lines, or pieces of very long ones |
//! | 2 | `scan`, `brackets`, `pending`, `prose`, `header` | lines | text to skip, gaps, and the text of records |
//! | 3 | `record`, `row` | a line or an innermost list | numbers, squares, a FEN or a row of cells |
//! | 4 | `assemble`, `grid`, `lists`, `instance`, `aside`, `shelf` | records | boards |

mod aside;
mod assemble;
mod brackets;
mod grid;
mod header;
mod instance;
mod lists;
mod options;
mod pending;
mod problem;
mod prose;
mod record;
mod row;
mod scan;
mod shelf;
mod source;

use std::io::{self, Read};

pub use self::options::ReadOptions;
pub use self::problem::read_problem;
use self::scan::Scanner;
use self::source::Source;
use super::{Base, Board};
use crate::Error;

/// The largest board that is read as a list of columns.
pub const MAX_READ_SIZE: usize = 100_000_000;

/// The deepest nesting of brackets that is read.
const MAX_DEPTH: usize = 32;

/// The most bytes of text in one line or innermost list, unless it is plain numbers.
const MAX_RECORD_BYTES: usize = 1 << 27;

/// The most squares or diagonals that one board lists.
const MAX_SQUARES: usize = 10_000_000;

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// A line is damaged, ambiguous or past a limit.
    #[error("line {line}: {reason}")]
    #[non_exhaustive]
    Line {
        /// The line, from 1.
        line: u64,
        /// What is wrong, and what would settle it.
        reason: String,
    },
    /// The file is empty, or holds only text. An empty list, `[]`, is not this error.
    #[error("no board found: the input is empty or holds only text")]
    NoBoard,
    /// The input failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The system refused memory for a board. It holds [`Error::OutOfMemory`].
    #[error(transparent)]
    Memory(#[from] Error),
}

type Result<T, E = ReadError> = std::result::Result<T, E>;

fn refuse<T>(line: u64, reason: impl Into<String>) -> Result<T> {
    Err(ReadError::Line { line, reason: reason.into() })
}

/// The boards of a file in any format, read as they are asked for. It buffers the input, and ends after an error.
///
/// ```
/// use queens::format::{ReadOptions, Reader};
///
/// let text = "Solution 1:\n. Q . .\n. . . Q\nQ . . .\n. . Q .\nSolution 2: [3, 1, 4, 2]\nTotal: 2\n";
/// let boards = Reader::new(text.as_bytes(), ReadOptions::default()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(boards[0].columns(), Some(&[1, 3, 0, 2][..]));
/// assert_eq!((boards[1].line(), boards[1].columns()), (6, Some(&[2, 0, 3, 1][..])));
/// # Ok::<(), queens::format::ReadError>(())
/// ```
pub struct Reader<R> {
    source: Source<R>,
    scanner: Scanner,
    ended: bool,
    /// Given out after the boards that came before it.
    error: Option<ReadError>,
}

impl<R: Read> Reader<R> {
    /// A reader of `input`, which is UTF-8, or UTF-16 with a byte-order mark.
    pub fn new(input: R, options: ReadOptions) -> Self {
        Reader { source: Source::new(input), scanner: Scanner::new(options), ended: false, error: None }
    }

    /// What the user should know about how the file was read so far, such as the lines that were skipped as text.
    pub fn notes(&self) -> Vec<String> {
        self.scanner.boards.shelf.notes()
    }

    /// The base that was given, or else the one that the file's lists of columns have shown so far.
    pub fn base(&self) -> Base {
        let shelf = &self.scanner.boards.shelf;
        shelf.options.base.or(shelf.shown_base.map(|(base, _)| base)).unwrap_or_default()
    }

    fn advance(&mut self) -> Result<()> {
        let read = match self.source.next_piece()? {
            Some(piece) => self.scanner.piece(&piece),
            None => {
                self.ended = true;
                self.scanner.finish()
            }
        };
        self.scanner.boards.shelf.expect_room().and(read)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Result<Board>> {
        loop {
            if let Some(board) = self.scanner.boards.shelf.take() {
                return Some(Ok(board));
            }
            if self.ended {
                return self.error.take().map(Err);
            }
            if let Err(error) = self.advance() {
                (self.ended, self.error) = (true, Some(error));
            }
        }
    }
}
