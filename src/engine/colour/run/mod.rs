//! Computing units: sharing them out among threads and devices, and taking them in an order that reuses their lists of pieces.

#[cfg(not(target_family = "wasm"))]
mod devices;
mod heat;
mod pick;
mod schedule;
mod timing;
mod unit;
mod values;
mod worker;

#[cfg(not(target_family = "wasm"))]
pub use devices::Card;
#[cfg(test)]
pub use unit::Evaluator;
