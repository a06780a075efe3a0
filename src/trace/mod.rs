//! The backtracking search, step by step.
//!
//! Each [`Rule`] is a short recursive function, written to be read. A [`Trace`] runs one and hands every [`Event`]
//! to an observer; the log, the totals and the page are such observers.
//!
//! ```
//! use queens::trace::{Rule, Trace};
//!
//! let trace = Trace::new(8, Rule::Sets)?;
//! assert_eq!(trace.summary().tries, 15720);
//! assert_eq!(trace.until_first().summary().tries, 876);
//! # Ok::<(), queens::Error>(())
//! ```

mod bits;
mod event;
mod page;
mod scan;
mod sets;
mod summary;
mod tracer;
mod variables;

use std::convert::Infallible;
use std::fmt;
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

pub use event::Event;
pub use page::MAX_PAGE_STEPS;
pub use summary::Summary;
use tracer::{Step, Tracer};

use crate::{Error, MAX_SEARCH_SIZE};

/// A way to decide whether a square is safe. All of them place the same queens in the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Three sets hold the used columns, sums and differences. A call returns the count of solutions so far.
    #[default]
    Sets,
    /// A list holds each earlier row's column. Every solution is kept, and a call returns how many there are so far.
    Scan,
    /// Three bitmasks, so that attacked squares are never tried. A call returns the count of solutions below it.
    Bits,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Rule] = &[Rule::Sets, Rule::Scan, Rule::Bits];
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Rule::Sets => "sets",
            Rule::Scan => "scan",
            Rule::Bits => "bits",
        })
    }
}

/// A search to watch. Nothing is stored: each method runs it afresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trace {
    size: usize,
    rule: Rule,
    until_first: bool,
}

impl Trace {
    /// The whole search of an empty board, whose size is at most [`MAX_SEARCH_SIZE`].
    pub fn new(size: usize, rule: Rule) -> Result<Self, Error> {
        if size > MAX_SEARCH_SIZE {
            return Err(Error::TooLarge { size, limit: MAX_SEARCH_SIZE });
        }
        Ok(Trace { size, rule, until_first: false })
    }

    /// The same search, with the first solution as its last event.
    #[must_use]
    pub fn until_first(self) -> Self {
        Trace { until_first: true, ..self }
    }

    /// Hands each event to `observer`, until the trace ends or the observer breaks.
    ///
    /// ```
    /// use std::ops::ControlFlow::{Break, Continue};
    /// use queens::Square;
    /// use queens::trace::{Event, Rule, Trace};
    ///
    /// let first_retreat = Trace::new(4, Rule::Scan)?.run(|event| match event {
    ///     Event::Remove { square, .. } => Break(*square),
    ///     _ => Continue(()),
    /// });
    /// assert_eq!(first_retreat, Break(Square::new(1, 2)));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn run<B>(&self, mut observer: impl FnMut(&Event) -> ControlFlow<B>) -> ControlFlow<B> {
        self.run_steps(|step| observer(&step.event))
    }

    /// The totals.
    pub fn summary(&self) -> Summary {
        let mut summary = Summary::new(self.size);
        let ControlFlow::<Infallible>::Continue(()) = self.run(|event| {
            summary.add(event);
            ControlFlow::Continue(())
        });
        summary
    }

    /// Streams the log: one event a line, indented by its depth. `out` needs no buffer of its own.
    pub fn write_text(&self, out: impl Write) -> io::Result<()> {
        self.write(out, Event::write_text)
    }

    /// Streams one JSON object a line. `out` needs no buffer of its own.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        self.write(out, Event::write_json)
    }

    /// A self-contained HTML page that plays the search under every rule, and opens on this trace's.
    ///
    /// It fails with [`Error::TraceTooLong`] if any rule takes more than [`MAX_PAGE_STEPS`] events.
    pub fn page(&self) -> Result<String, Error> {
        page::build(self)
    }

    fn write<W: Write>(&self, out: W, line: impl Fn(&Event, &mut BufWriter<W>) -> io::Result<()>) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        let failure = self.run(|event| line(event, &mut out).map_or_else(ControlFlow::Break, ControlFlow::Continue));
        failure.break_value().map_or_else(|| out.flush(), Err)
    }

    fn run_steps<B>(&self, mut observer: impl FnMut(&Step) -> ControlFlow<B>) -> ControlFlow<B> {
        let mut outcome = ControlFlow::Continue(());
        let mut observe = |step: &Step| {
            outcome = observer(step);
            let is_last = self.until_first && matches!(step.event, Event::Solution { .. });
            if is_last || outcome.is_break() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let start = match self.rule {
            Rule::Sets => sets::start,
            Rule::Scan => scan::start,
            Rule::Bits => bits::start,
        };
        // The observer has seen the count in the last return, or is itself the reason for the stop.
        let _ = start(self.size, &mut Tracer::new(&mut observe));
        outcome
    }
}
