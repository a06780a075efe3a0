//! Writing every solution as text: the search, the threads and the formats put together.

use std::io::Write;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;

use super::ordered::{self, Emit};
use super::parts::{Part, Parts};
use super::search::Search;
use crate::format::{Style, Templates, WriteError, Writer};
use crate::{Control, Error, Problem, Settings, symmetry};

/// About a millisecond, and at most a few megabytes of text.
const PART_MOVES: f64 = (1 << 18) as f64;
/// Small enough to stay in the cache between formatting and writing.
const CHUNK_BYTES: usize = 1 << 17;
/// The text that may wait for a slow reader.
const WAITING_BYTES: usize = 48 << 20;
/// One stream cannot take the text of more threads, and each costs memory.
const MAX_THREADS: usize = 32;

/// Why a listing stopped before its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ListError {
    /// The search was cancelled.
    #[error(transparent)]
    Search(#[from] Error),
    /// The format cannot hold the boards, or the output failed.
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// The solutions of a problem as text, in lexicographic order and in bounded memory.
///
/// ```
/// use queens::{Problem, Settings, format::Format, list::Listing};
///
/// let mut text = Vec::new();
/// let listing = Listing::new(&Problem::new(8)?)?.with_limit(2);
/// assert_eq!(listing.write(&mut text, Format::Columns, &Settings::default())?, 2);
/// assert_eq!(text, b"0 4 7 5 2 6 1 3\n0 5 7 2 6 3 1 4\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Listing {
    problem: Problem,
    /// The open squares of the boards to search, in order.
    boards: Vec<Vec<u32>>,
    unique: bool,
    limit: u128,
}

impl Listing {
    /// Every solution of `problem`, whose size is at most [`MAX_SEARCH_SIZE`](crate::MAX_SEARCH_SIZE).
    pub fn new(problem: &Problem) -> Result<Self, Error> {
        Ok(Listing { boards: vec![problem.open_rows()?], problem: problem.clone(), unique: false, limit: u128::MAX })
    }

    /// The least solution of each symmetry class. The problem must have no constraints.
    pub fn unique(problem: &Problem) -> Result<Self, Error> {
        if problem.is_constrained() {
            return Err(Error::UniqueNeedsEmptyBoard);
        }
        let all = Self::new(problem)?;
        Ok(Listing { boards: symmetry::boards_of_least(problem.size()).collect(), unique: true, ..all })
    }

    /// Stops after the first `limit` boards.
    #[must_use]
    pub fn with_limit(self, limit: u128) -> Self {
        Listing { limit, ..self }
    }

    /// Writes the boards to `out` as they are found, and returns their number.
    ///
    /// `out` is written from the calling thread, in large blocks, so it needs no buffer. After an error it holds the
    /// start of the listing.
    pub fn write(&self, out: impl Write, style: impl Into<Style>, settings: &Settings) -> Result<u128, ListError> {
        let mut writer = Writer::new(out, style, &self.problem)?;
        settings.control().check()?;
        let written = match (self.limit, self.problem.size()) {
            (0, _) => 0,
            (_, 0) => writer.write([]).map(|()| 1)?,
            _ => self.search(&mut writer, settings)?,
        };
        writer.finish()?;
        settings.control().report(1.0);
        Ok(written)
    }

    fn search(&self, writer: &mut Writer<impl Write>, settings: &Settings) -> Result<u128, ListError> {
        let control = settings.control();
        let parts = Parts::new(self.boards.iter().cloned(), PART_MOVES);
        let threads = parts.useful_threads(settings.threads().min(MAX_THREADS));
        let press = Press { templates: writer.templates(), unique: self.unique, control, spare: Mutex::default() };
        let new_worker = || {
            let (press, mut search) = (&press, Search::new(self.problem.size(), settings.backend()));
            move |part: Part, emit: Emit<Result<Chunk, Error>>| press.print(&mut search, &part, emit)
        };
        let mut written = 0;
        let mut write = |chunk: Result<Chunk, Error>| -> Result<bool, ListError> {
            let chunk = chunk?;
            control.check()?;
            let wanted = (self.limit - written).min(chunk.ends.len() as u128);
            writer.write_rendered(chunk.first(wanted as usize))?;
            writer.flush()?;
            written += wanted;
            control.report(chunk.progress.max(written as f64 / self.limit as f64));
            press.spare.lock().expect("no worker panics").push(chunk);
            Ok(written < self.limit)
        };
        let consume = |chunk| match write(chunk) {
            Ok(true) => Continue(()),
            end => Break(end),
        };
        ordered::run(parts, threads, WAITING_BYTES / CHUNK_BYTES, new_worker, consume).break_value().transpose()?;
        Ok(written)
    }
}

/// Whole boards as text.
struct Chunk {
    text: Vec<u8>,
    /// Where each board ends in `text`.
    ends: Vec<u32>,
    /// The share of the search that came before these boards' part.
    progress: f64,
}

impl Chunk {
    fn first(&self, boards: usize) -> &[u8] {
        &self.text[..self.ends[..boards].last().map_or(0, |&end| end as usize)]
    }
}

/// Turns parts into text, on any thread.
struct Press<'a> {
    templates: Templates,
    unique: bool,
    control: &'a Control,
    /// Chunks that have been written. Fresh ones would each cost page faults.
    spare: Mutex<Vec<Chunk>>,
}

impl Press<'_> {
    /// Emits at least one chunk, so that progress shows where there are no solutions too.
    fn print(&self, search: &mut Search, part: &Part, emit: Emit<Result<Chunk, Error>>) -> ControlFlow<()> {
        let size = part.open.len();
        let (mut chunk, mut length) = (self.blank_chunk(part), 0);
        search.start(&part.open);
        while let Some(found) = search.advance() {
            emit(self.control.check().err().map(Err))?;
            if found == 0 {
                continue;
            }
            for board in search.boards().iter().filter(|board| !self.unique || symmetry::is_least(&board[..size])) {
                if length >= CHUNK_BYTES {
                    emit(Some(Ok(chunk)))?;
                    (chunk, length) = (self.blank_chunk(part), 0);
                }
                length += self.templates.render(&board[..size], &mut chunk.text[length..]);
                chunk.ends.push(length as u32);
            }
        }
        emit(Some(Ok(chunk)))
    }

    fn blank_chunk(&self, part: &Part) -> Chunk {
        let spare = self.spare.lock().expect("no worker panics").pop();
        let fresh = || (vec![0; CHUNK_BYTES + self.templates.room()], Vec::new());
        let (text, mut ends) = spare.map_or_else(fresh, |chunk| (chunk.text, chunk.ends));
        ends.clear();
        Chunk { text, ends, progress: part.start }
    }
}
