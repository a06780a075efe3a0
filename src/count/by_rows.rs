//! The backtracking engine: the reference search, with threads, progress and cancellation around it.

use std::sync::Mutex;

use crate::engine::rows::backtrack::{self, Attacks, single_bits};
use crate::host::threads;
use crate::{Error, Settings};

/// On a core of today.
pub(super) const SECONDS_A_MOVE: f64 = 20e-9;

/// A search of so few rows ends within a moment, so it needs no watching and no second thread.
const UNWATCHED_ROWS: usize = 11;

/// The threads share out the ways to fill the first rows, once there are this many.
const TASKS: usize = 2000;

/// A way to fill the first rows, with its share of the search if every branch were as long as its siblings.
#[derive(Clone, Copy)]
struct Branch {
    attacks: Attacks,
    share: f64,
}

impl Branch {
    fn children(self, open: u32) -> impl Iterator<Item = Branch> {
        let safe = self.attacks.safe(open);
        let share = self.share / f64::from(safe.count_ones());
        single_bits(safe).map(move |queen| Branch { attacks: self.attacks.after(queen), share })
    }
}

pub(super) fn count(mut open: &[u32], settings: &Settings) -> Result<u128, Error> {
    settings.control().check()?;
    let mut tasks = vec![Branch { attacks: Attacks::default(), share: 1.0 }];
    while open.len() > UNWATCHED_ROWS && tasks.len() < TASKS {
        tasks = tasks.into_iter().flat_map(|task| task.children(open[0])).collect();
        open = &open[1..];
    }
    let (workers, share) = (settings.workers().min(tasks.len()), 1.0 / tasks.len() as f64);
    let (tasks, total, done) = (Mutex::new(tasks.into_iter()), Mutex::new(0), Mutex::new(0.0));
    let advance = |share: f64| {
        let mut done = threads::lock(&done);
        *done += share;
        settings.control().report(*done);
    };
    threads::run(workers, settings, |settings| {
        while let Some(task) = threads::next(&tasks) {
            let found = watched(open, Branch { share, ..task }, settings, &advance)?;
            *threads::lock(&total) += found;
        }
        Ok(())
    })?;
    Ok(*threads::lock(&total))
}

fn watched(open: &[u32], branch: Branch, settings: &Settings, advance: &impl Fn(f64)) -> Result<u128, Error> {
    settings.control().check()?;
    if open.len() <= UNWATCHED_ROWS || branch.attacks.safe(open[0]) == 0 {
        let found = backtrack::count(open, branch.attacks);
        advance(branch.share);
        return Ok(found);
    }
    branch.children(open[0]).map(|child| watched(&open[1..], child, settings, advance)).sum()
}
