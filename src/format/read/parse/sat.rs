//! A SAT solver's model. The square (r, c) is variable r·n + c + 1, and any helpers come after n².

use std::io::Read;

use super::shelf::Shelf;
use crate::Square;
use crate::format::Board;
use crate::format::read::error::{MAX_SQUARES, Result, ensure, excerpt, refuse};
use crate::format::read::text::{Input, is_prose, pattern, plain_text, words};
use crate::host::memory;

/// Whether a file that begins with `head` is a SAT solver's output. One may log for long before its answer.
pub fn is_model(head: &str) -> bool {
    let sign = || pattern!(r"(?i)^\W?(s\W+(un)?satisfiable|p cnf |v\W+1\W|[^\w.]*1[ ,]+(-2|2[ ,]+-3)\W)");
    let has_sign = |line: &str| (line.starts_with(['s', 'S', 'p']) || line.contains('-')) && sign().is_match(line);
    head.lines().any(has_sign) || (head.len() > 1000 && head.lines().all(|line| line == "c" || line.starts_with("c ")))
}

/// Takes the next model, and tells whether there was one.
pub fn read(input: &mut Input<impl Read>, shelf: &mut Shelf) -> Result<bool> {
    let (mut first_line, mut trues, mut last, mut needs_zero, mut is_ended) = (None, Vec::new(), 0, false, false);
    while !is_ended && let Some(piece) = input.source.next_piece()? {
        let (line, text) = (piece.line, plain_text(piece.bytes).to_lowercase());
        let mut words = words(&text).peekable();
        match words.peek().copied().unwrap_or("c") {
            "c" | "#" => continue,
            "p" => refuse!(line, "this is a formula: give a SAT solver's model of it"),
            "v" => needs_zero = words.next().is_some(),
            _ if text.contains("unsat") && shelf.count == 0 => refuse!(line, "the solver found no model, so no board"),
            word if word.parse::<i64>().is_err() && is_prose(&text) => continue,
            _ => {}
        }
        for word in words {
            let (Ok(literal), false) = (word.parse::<i32>(), is_ended) else {
                refuse!(line, "{} is no literal", excerpt(word))
            };
            ensure!(trues.len() < MAX_SQUARES, line, "the model is past the limit of {MAX_SQUARES} true variables");
            (first_line, last, is_ended) =
                (first_line.or(Some(line)), last.max(literal.unsigned_abs() as usize), literal == 0);
            (literal > 0).then(|| memory::push(&mut trues, literal as usize - 1)).transpose()?;
        }
        is_ended |= text.contains(']');
    }
    let Some(line) = first_line else { return Ok(is_ended) };
    ensure!(is_ended || !needs_zero, line, "this model has no closing 0, so the file may be cut short");
    trues.sort_unstable();
    // Helpers hide the size. It is the one whose first n² variables put a queen in each row.
    let fills =
        |&n: &usize| trues.get(n).is_none_or(|next| next / n >= n) && (0..n).rev().all(|row| trues[row] / n == row);
    let mut sizes = Vec::from_iter((4..=trues.len()).filter(fills));
    let whole = last.isqrt();
    sizes.extend((whole * whole == last && !sizes.contains(&whole) && trues.len() <= 2 * whole).then_some(whole));
    let ((Some(size), _) | (None, &[size])) = (shelf.options.size, &sizes[..]) else {
        refuse!(line, "the model's {last} variables do not show the board's size: give {}", shelf.options.name("size"));
    };
    trues.retain(|&variable| size > 0 && variable / size < size);
    let queens = memory::collect(trues.iter().map(|variable| Square::new(variable / size, variable % size)))?;
    shelf.put(Board::from_squares(line, size, queens, Vec::new()));
    Ok(true)
}
