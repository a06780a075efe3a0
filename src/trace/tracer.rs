//! What the three searches report to. It only watches: every decision is theirs.

use std::ops::ControlFlow;
use std::panic::Location;

use super::Event;
use crate::{Line, Solution, Square};

/// Variables with their names.
pub type Shown<'a> = &'a [(&'static str, &'a dyn Variable)];

/// Named lists of numbers.
pub type Lists = Vec<(&'static str, Vec<i64>)>;

pub trait Variable {
    /// One list for each part of this variable. A number is a list of one.
    fn lists(&self, name: &'static str) -> Lists;
}

/// Lists variables of a search under their own names, for the page to show.
macro_rules! show {
    ($($variable:ident),*) => { &[$((stringify!($variable), &$variable)),*] };
}
pub(super) use show;

/// The observer has seen enough. Each `?` in a search passes this up.
pub struct Stop;

/// A value, unless the search was stopped.
pub type Traced<T> = Result<T, Stop>;

/// An event, with what a debugger would add to it.
pub struct Step<'a> {
    pub event: Event,
    /// The line of the search's source that reported it.
    pub line: u32,
    pub variables: Shown<'a>,
}

pub struct Tracer<'a> {
    observer: &'a mut dyn FnMut(&Step) -> ControlFlow<()>,
    /// The column of each placed queen, so its length is the current row.
    queens: Vec<usize>,
    /// The square that was tried last.
    square: Square,
}

impl<'a> Tracer<'a> {
    pub fn new(observer: &'a mut dyn FnMut(&Step) -> ControlFlow<()>) -> Self {
        Tracer { observer, queens: Vec::new(), square: Square::new(0, 0) }
    }

    #[track_caller]
    pub fn call(&mut self, variables: Shown) -> Traced<()> {
        self.report(Event::Call { row: self.queens.len() }, variables)
    }

    #[track_caller]
    pub fn tries(&mut self, column: usize) -> Traced<()> {
        self.square = Square::new(self.queens.len(), column);
        self.report(Event::Try { square: self.square }, &[])
    }

    /// For a search that knows the line that is taken, but not by which queen.
    #[track_caller]
    pub fn reject_along(&mut self, line: Line) -> Traced<()> {
        let row = (0..self.queens.len()).find(|&row| self.queen(row).shared_line(self.square) == Some(line));
        self.reject_by(row.expect("a taken line holds a queen"))
    }

    #[track_caller]
    pub fn reject_by(&mut self, row: usize) -> Traced<()> {
        let attacker = self.queen(row);
        let line = attacker.shared_line(self.square).expect("an attacker shares a line");
        self.report(Event::Reject { square: self.square, attacker, line }, &[])
    }

    #[track_caller]
    pub fn place(&mut self, variables: Shown) -> Traced<()> {
        self.queens.push(self.square.column);
        self.report(Event::Place { square: self.square }, variables)
    }

    #[track_caller]
    pub fn solution(&mut self, variables: Shown) -> Traced<()> {
        let solution = Solution::trusted(self.queens.iter().map(|&column| column as u32).collect());
        self.report(Event::Solution { solution }, variables)
    }

    #[track_caller]
    pub fn remove(&mut self, variables: Shown) -> Traced<()> {
        let column = self.queens.pop().expect("only a placed queen is removed");
        self.report(Event::Remove { square: Square::new(self.queens.len(), column) }, variables)
    }

    /// Hands `value` back, so that what is reported is what is returned.
    #[track_caller]
    pub fn returns(&mut self, value: u64) -> Traced<u64> {
        self.report(Event::Return { row: self.queens.len(), value }, &[]).map(|()| value)
    }

    fn queen(&self, row: usize) -> Square {
        Square::new(row, self.queens[row])
    }

    #[track_caller]
    fn report(&mut self, event: Event, variables: Shown) -> Traced<()> {
        match (self.observer)(&Step { event, line: Location::caller().line(), variables }) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Stop),
        }
    }
}
