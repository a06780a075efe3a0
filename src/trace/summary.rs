//! The totals of a trace.

use std::convert::Infallible;
use std::fmt;
use std::ops::ControlFlow;

use super::Event;

/// How much work a search did. It displays as the lines of `queens trace --summary`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The squares that the loops came to.
    pub tries: u64,
    /// The queens that were placed.
    pub placements: u64,
    /// The boards that were completed.
    pub solutions: u64,
    /// The calls at each depth, from 0 to the size of the board.
    pub nodes: Vec<u64>,
}

impl Summary {
    pub(super) fn new(size: usize) -> Self {
        Summary { tries: 0, placements: 0, solutions: 0, nodes: vec![0; size + 1] }
    }

    /// An observer that never stops the search.
    pub(super) fn add(&mut self, event: &Event) -> ControlFlow<Infallible> {
        match event {
            Event::Call { row } => self.nodes[*row] += 1,
            Event::Try { .. } => self.tries += 1,
            Event::Place { .. } => self.placements += 1,
            Event::Solution { .. } => self.solutions += 1,
            Event::Reject { .. } | Event::Remove { .. } | Event::Return { .. } => {}
        }
        ControlFlow::Continue(())
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summary { tries, placements, solutions, nodes } = self;
        let nodes = nodes.iter().map(u64::to_string).collect::<Vec<_>>().join(", ");
        write!(f, "tries: {tries}\nplacements: {placements}\nsolutions: {solutions}\nnodes by depth: {nodes}")
    }
}
