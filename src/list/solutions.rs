//! Solutions one at a time, with nothing to set up.

use std::iter::FusedIterator;
use std::sync::{Arc, LazyLock};

use super::cursor::Cursor;
use super::selection::Selection;
use crate::host::memory;
use crate::{Backend, Error, Problem, Settings, Solution};

/// The largest size that [`solve_n_queens`] accepts. Its boards take about 2 GB, and the next size's over 10 GB.
pub const MAX_CLASSIC_SIZE: usize = 15;

/// Every solution of the empty board of `size`, each as rows of `Q` and `.`: the classic exercise.
///
/// All the boards are held in memory, so sizes above [`MAX_CLASSIC_SIZE`] are refused. [`Solutions`] goes further.
///
/// ```
/// let boards = queens::list::solve_n_queens(4)?;
/// assert_eq!(boards, [[".Q..", "...Q", "Q...", "..Q."], ["..Q.", "Q...", "...Q", ".Q.."]]);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn solve_n_queens(size: usize) -> Result<Vec<Vec<String>>, Error> {
    if size > MAX_CLASSIC_SIZE {
        return Err(Error::too_large(size, MAX_CLASSIC_SIZE));
    }
    let mut boards = Vec::new();
    for solution in Solutions::new(&Problem::new(size)?)? {
        memory::push(&mut boards, solution.rows().collect())?;
        if boards.len().is_multiple_of(1 << 10) {
            memory::check()?;
        }
    }
    Ok(boards)
}

/// The solutions of a problem in lexicographic order, found on the calling thread as they are asked for.
///
/// [`Listing::iter`](super::Listing::iter) is the same with a way to stop it.
///
/// ```
/// use queens::{Problem, list::Solutions};
///
/// let first = Solutions::new(&Problem::new(8)?)?.next().unwrap();
/// assert_eq!(first.columns(), [0, 4, 7, 5, 2, 6, 1, 3]);
/// assert_eq!(Solutions::unique(&Problem::new(8)?)?.count(), 12);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solutions(Cursor);

impl Solutions {
    /// Every solution of `problem`, of which at most [`MAX_FIRST_ROWS`](crate::solve::MAX_FIRST_ROWS) rows lack a queen.
    pub fn new(problem: &Problem) -> Result<Self, Error> {
        Ok(Solutions(Cursor::new(Selection::all(&Arc::new(problem.clone()))?, Backend::best())))
    }

    /// The least solution of each symmetry class. The problem must have no constraints.
    pub fn unique(problem: &Problem) -> Result<Self, Error> {
        Ok(Solutions(Cursor::new(Selection::unique(problem)?, Backend::best())))
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    #[inline]
    fn next(&mut self) -> Option<Solution> {
        static SETTINGS: LazyLock<Settings> = LazyLock::new(|| Settings::default().on_one_thread());
        self.0.next(&SETTINGS).expect("only a control, or a lack of memory, stops a search")
    }
}

impl FusedIterator for Solutions {}
