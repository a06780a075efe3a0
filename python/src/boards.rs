//! Checking and converting the boards of a text.

use pyo3::prelude::*;
use queens::check::{Checker, Finding};
use queens::format::{Board, Reader, WriteError, Writer};

use crate::errors::{Failure, Result, invalid};
use crate::problem::Problem;
use crate::solution::Solution;
use crate::streams::{self, Known};
use crate::work::Work;

/// How many faulty boards a report names.
const NAMED: usize = 20;

/// The fields of `fastqueens.Report`.
#[derive(IntoPyObject)]
pub struct Report {
    passed: bool,
    boards: u64,
    faulty: u64,
    /// The number of each board, its fault in words, and its pictures as text and as SVG.
    findings: Vec<(u64, String, Option<String>, Option<String>)>,
    expected: Option<u128>,
    missing: u128,
    duplicated: u64,
    first_missing: Vec<Solution>,
    notes: Vec<String>,
    summary: String,
}

#[pyfunction]
pub fn check(
    py: Python,
    read: Py<PyAny>,
    all: bool,
    unique: bool,
    problem: Option<&Problem>,
    known: Known,
    work: &Work,
) -> Result<Report> {
    let mut checker = match (all, unique) {
        (false, _) => Checker::each(),
        (true, false) => Checker::all(known.0),
        (true, true) => Checker::unique(known.0),
    };
    if let Some(Problem(problem)) = problem {
        checker = checker.with_problem(problem.clone())?;
    }
    let mut findings = Vec::new();
    let (base, notes) = work.here(py, |_| {
        let mut reader = Reader::new(streams::reader(&read, work), streams::read_options(&known)?);
        for board in &mut reader {
            let finding = checker.check(board?)?.filter(|_| findings.len() < NAMED);
            findings
                .extend(finding.map(|found: Finding| {
                    (found.board.number(), found.to_string(), found.picture(false), found.svg())
                }));
        }
        Ok((reader.base(), reader.notes()))
    })?;
    let report = work.apart(py, |settings| Ok(checker.finish(settings)?))?;
    let coverage = report.coverage.as_ref();
    Ok(Report {
        passed: report.passed(),
        boards: report.boards,
        faulty: report.faulty,
        findings,
        expected: coverage.map(|all| all.expected),
        missing: coverage.map_or(0, |all| all.missing),
        duplicated: coverage.map_or(0, |all| all.duplicated),
        first_missing: coverage.iter().flat_map(|all| &all.first_missing).cloned().map(Solution::from).collect(),
        notes,
        summary: report.lines(base).join("\n"),
    })
}

/// Gives any notes on how the boards were read, and any on what the format leaves out.
#[pyfunction]
pub fn show(
    py: Python,
    read: Py<PyAny>,
    write: Py<PyAny>,
    format: Option<&str>,
    known: Known,
    work: &Work,
) -> Result<(Vec<String>, Vec<String>)> {
    work.here(py, |_| {
        let mut reader = Reader::new(streams::reader(&read, work), streams::read_options(&known)?);
        let first = reader.next().transpose()?;
        let style = streams::style(format, first.as_ref().map_or(0, Board::size), known.1.unwrap_or(0))?;
        let mut writer = Writer::for_boards(work.control().writer(streams::writer(&write, work)), style);
        for board in first.map(Ok).into_iter().chain(&mut reader) {
            let board = board?;
            writer.write_board(&board).map_err(|error| match error {
                WriteError::Malformed(defect) => {
                    invalid(format!("board {}, line {}: {defect}", board.number(), board.line()))
                }
                _ => Failure::from(error),
            })?;
        }
        let notes = (reader.notes(), writer.notes());
        writer.finish()?;
        Ok(notes)
    })
}
