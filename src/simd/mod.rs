//! The vector layer: which back ends this CPU has, and the operations that kernels are generic over.
#![allow(unsafe_code)]

mod backend;
pub(crate) mod bits;
pub(crate) mod lanes;

pub use backend::Backend;
