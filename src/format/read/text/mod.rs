//! Bytes to records: the shape of each line, with no thought of what it means.

mod cells;
mod input;
mod lists;
mod prose;
mod record;
mod scanner;
mod source;
mod table;
mod tokens;

pub use cells::{BLOCK_MARKS, EMPTY_MARKS, QUEEN_MARKS, are_bits, cell, has_marks, mark};
pub use input::Input;
pub use prose::{FORBIDDING, NON_VALUE, is_prose};
pub use record::{ATOM, Item, Pair, Record, VARIABLE, Within, unreadable};
pub(super) use tokens::{NO_QUEEN, number, pattern, plain_numbers, plain_text, value, words};
