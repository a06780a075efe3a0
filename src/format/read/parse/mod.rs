//! Records to boards. `parser` chooses, and each of the others reads one kind.

mod asp;
mod columns;
mod counts;
mod csplib;
mod grid;
mod layout;
mod marks;
pub mod parser;
mod plain;
mod regions;
mod remarks;
mod sat;
pub mod shelf;
mod squares;
mod variables;
