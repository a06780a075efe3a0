//! Constrained boards as files: reading CSPLib's, writing completions, and the encoding for SAT solvers.
//!
//! The product's own reader is not used, so that a misread cannot pass its own check.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

#[derive(Default)]
pub struct Instance {
    pub size: usize,
    /// Rows and columns, from 0.
    pub queens: Vec<(usize, usize)>,
    blocked: HashSet<(usize, usize)>,
    /// Each is a number and then 1 for a rising diagonal, or 0 for a falling one.
    pub diagonals: Vec<(usize, usize)>,
}

impl Instance {
    pub fn with_queens(size: usize, queens: Vec<(usize, usize)>) -> Self {
        Instance { size, queens, ..Instance::default() }
    }

    /// Reads a completion, blocked or excluded-diagonals file, and keeps only the first `diagonals` if that is given.
    pub fn read(path: &Path, diagonals: Option<usize>) -> Result<Self> {
        let text = fs::read_to_string(path)?;
        let text: Vec<_> =
            text.lines().filter(|line| !line.starts_with(['$', '#']) && !line.starts_with("language")).collect();
        let text = text.join("\n");
        let (head, list) = text.split_once('[').context("no list")?;
        let size = *numbers(head)?.first().context("no size")?;
        let pairs = numbers(list)?.as_chunks().0.iter().map(|&[a, b]| (a, b)).collect::<Vec<_>>();
        let mut instance = Instance::with_queens(size, Vec::new());
        match head.rsplit(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty() && *word != "be") {
            Some("init") => instance.queens = pairs,
            Some("blocks") => {
                instance.blocked.extend(pairs.iter().map(|(r, c)| (r.wrapping_sub(1), c.wrapping_sub(1))))
            }
            Some("diags") => instance.diagonals.extend(pairs.iter().take(diagonals.unwrap_or(usize::MAX))),
            _ => bail!("the list is none of init, blocks and diags"),
        }
        ensure!(instance.queens.iter().all(|&(row, column)| row.max(column) < size), "a queen is off the board");
        Ok(instance)
    }

    fn forbids(&self, row: usize, column: usize) -> bool {
        self.blocked.contains(&(row, column))
            || self.diagonals.contains(&(row + column, 1))
            || self.diagonals.contains(&(row + self.size - 1 - column, 0))
    }

    /// Whether a solution of the empty board keeps the constraints.
    pub fn allows(&self, columns: &[u32]) -> bool {
        self.queens.iter().all(|&(row, column)| columns[row] as usize == column)
            && columns.iter().enumerate().all(|(row, &column)| !self.forbids(row, column as usize))
    }

    /// Writes the size and the queens as a CSPLib completion file.
    pub fn write_completion(&self, path: &Path) -> Result<()> {
        let queens: Vec<_> = self.queens.iter().map(|(row, column)| format!("[{row},{column}]")).collect();
        Ok(fs::write(path, format!("letting n = {}\nletting init = [{}]\n", self.size, queens.join(",")))?)
    }

    /// Writes the plain pairwise encoding in DIMACS form: a variable for each square, a clause for each row and
    /// column, one for each pair of squares that attack each other, and one for each constrained square.
    pub fn write_cnf(&self, path: &Path) -> Result<()> {
        /// The clauses grow with the cube of the size.
        const MAX_SIZE: usize = 200;
        let size = self.size;
        ensure!(size <= MAX_SIZE, "the pairwise encoding is too large above size {MAX_SIZE}");
        let variable = |(row, column): (usize, usize)| (row * size + column + 1) as i64;
        let squares = || (0..size * size).map(|index| (index / size, index % size));
        let mut clauses: Vec<Vec<i64>> = Vec::new();
        for line in 0..size {
            clauses.push((0..size).map(|column| variable((line, column))).collect());
            clauses.push((0..size).map(|row| variable((row, line))).collect());
        }
        for a in squares() {
            let attacks = |b: &(usize, usize)| a.0 == b.0 || a.1 == b.1 || a.0.abs_diff(b.0) == a.1.abs_diff(b.1);
            clauses.extend(squares().filter(|&b| a < b).filter(attacks).map(|b| vec![-variable(a), -variable(b)]));
        }
        clauses.extend(squares().filter(|&(row, column)| self.forbids(row, column)).map(|s| vec![-variable(s)]));
        clauses.extend(self.queens.iter().map(|&queen| vec![variable(queen)]));

        let mut out = BufWriter::new(File::create(path)?);
        writeln!(out, "p cnf {} {}", size * size, clauses.len())?;
        for clause in clauses {
            clause.iter().try_for_each(|literal| write!(out, "{literal} "))?;
            writeln!(out, "0")?;
        }
        Ok(out.flush()?)
    }
}

fn numbers(text: &str) -> Result<Vec<usize>> {
    let digits = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    Ok(digits.map(str::parse).collect::<Result<_, _>>()?)
}
