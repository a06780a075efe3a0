//! The table of one colour, and the product of two.

mod counts;
mod product;
mod recount;
mod twins;

pub use counts::Table;
pub use product::Product;
pub use recount::recount;
pub use twins::Twins;
