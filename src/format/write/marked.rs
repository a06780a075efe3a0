//! A faulty board, drawn with its fault marked.

use super::layout::{Layout, Rows};
use super::pretty::{self, BETWEEN, CLASHING};
use crate::Square;
use crate::format::{Board, Style};

/// Draws a small board with the squares of its fault `marked`.
pub(crate) fn draw_marked(board: &Board, style: Style, marked: &[Square]) -> String {
    let layout = Layout::new(style, board.size()).expect("the board is small");
    let layout = layout.blocking(board.blocked(), board.excluded());
    let (mut out, mut rows) = (Vec::new(), Rows::new(board.queens()));
    for index in 0..layout.size {
        let mut cells = Vec::new();
        layout.cells(&mut cells, index, rows.columns(index));
        for square in marked.iter().filter(|square| square.row == index) {
            cells[square.column] = if cells[square.column] == b'Q' { CLASHING } else { BETWEEN };
        }
        pretty::row(&mut out, style, index, &cells);
    }
    pretty::column_labels(&mut out, style, layout.size);
    String::from_utf8(out).expect("the drawing is text")
}
