//! Computing one unit on the CPU. Each folder imports only from those above it here.
//!
//! | Folder | From | To |
//! |---|---|---|
//! | `pieces` | the rows of a unit | lists of pieces |
//! | `table` | two tables | the value of a unit |
//! | `join` | two lists of pieces | the table of one colour |

pub(super) mod join;
pub(super) mod pieces;
pub(super) mod table;
