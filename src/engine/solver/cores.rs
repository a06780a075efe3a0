//! Finding cores: a few rows, or columns, that are far more confined than the rest of the board.
//!
//! A core is a small problem of its own. If it has no solution, neither has the board.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::cover::Cover;
use super::effort::Effort;
use super::scan::Scan;
use crate::model::remainder::Remainder;
use crate::{Control, Error};

/// The most open squares that a line of a core may have.
const MAX_OPEN: usize = 128;
/// Every search sees at once what fewer lines imply.
const MIN_LINES: usize = 4;
const MAX_LINES: usize = 1024;

/// A row, and the columns of its open squares. With the board transposed, the other way round.
type Narrow = (u32, Vec<u32>);

/// The cores of `remainder`, the easiest first.
pub(super) fn find(remainder: &Remainder, effort: &mut Effort, control: &Control) -> Result<Vec<Cover>, Error> {
    // Looking must cost no more than a few local searches.
    let most = MAX_OPEN.min((1 << 24) / remainder.left().max(1));
    let mut cores = Vec::new();
    if most < 4 {
        return Ok(cores);
    }
    for transposed in [false, true] {
        let (mut scan, mut narrow) = (Scan::new(remainder, transposed, control)?, Vec::<Narrow>::new());
        while narrow.len() <= MAX_LINES
            && let Some((line, open)) = scan.next(most + 1, effort, control)?
        {
            narrow.extend((open.len() <= most).then(|| (line, open.to_vec())));
        }
        narrow.sort_by_key(|(_, open)| open.len());
        let up_to = |few: usize| &narrow[..narrow.partition_point(|(_, open)| open.len() <= few)];
        let mut groups = BTreeSet::new();
        for few in (2..=most.ilog2()).map(|power| 1 << power).filter(|&few| up_to(few).len() < remainder.left()) {
            groups.insert(tight(up_to(few)));
            // A gap in the numbers of open squares sets the lines below it apart.
            if up_to(few).len() == up_to(2 * few).len() {
                groups.insert(up_to(few).iter().collect());
            }
        }
        for group in groups.into_iter().filter(|group| group.len() >= MIN_LINES) {
            let lines = BTreeSet::from_iter(group.iter().map(|(line, _)| *line));
            let across = BTreeSet::from_iter(group.iter().flat_map(|(_, open)| open.iter().copied()));
            cores.extend(Cover::part_of(
                remainder,
                &Vec::from_iter(lines),
                &Vec::from_iter(across),
                transposed,
                control,
            )?);
        }
    }
    cores.sort_by_key(|core| (!core.lacks_columns(), core.squares.len()));
    Ok(cores)
}

/// The rows that have no column to spare among them: the part of a largest matching that can reach no free column.
///
/// If some rows have too few columns among them, it gives just those.
fn tight(rows: &[Narrow]) -> Vec<&Narrow> {
    let mut owners = BTreeMap::new();
    for row in 0..rows.len() {
        let mut reached = BTreeSet::new();
        let Some(path) = path_to_free_column(rows, row, &owners, &mut reached) else {
            return reached.into_iter().map(|row| &rows[row]).collect();
        };
        // Each row on the path takes the column that the next one gives up.
        owners.extend(path.into_iter().map(|(row, column)| (column, row)));
    }
    let mut tight = BTreeSet::new();
    for row in 0..rows.len() {
        let mut reached = BTreeSet::new();
        if !tight.contains(&row) && path_to_free_column(rows, row, &owners, &mut reached).is_none() {
            tight.append(&mut reached);
        }
    }
    tight.into_iter().map(|row| &rows[row]).collect()
}

/// The moves that give `start` a column which nobody owned. It notes the rows that it has `reached`.
fn path_to_free_column(
    rows: &[Narrow],
    start: usize,
    owners: &BTreeMap<u32, usize>,
    reached: &mut BTreeSet<usize>,
) -> Option<Vec<(usize, u32)>> {
    let (mut queue, mut moves_to) = (VecDeque::from([start]), BTreeMap::new());
    reached.insert(start);
    while let Some(row) = queue.pop_front() {
        for &column in &rows[row].1 {
            let Some(&owner) = owners.get(&column) else {
                return Some(
                    std::iter::successors(Some((row, column)), |(row, _)| moves_to.get(row).copied()).collect(),
                );
            };
            if reached.insert(owner) {
                moves_to.insert(owner, (row, column));
                queue.push_back(owner);
            }
        }
    }
    None
}
