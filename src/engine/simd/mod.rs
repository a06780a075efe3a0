//! The vector layer: the operations that kernels are generic over.
#![allow(unsafe_code)]

pub(crate) mod bits;
mod dispatch;
pub(crate) mod lanes;
mod set_bits;

pub(crate) use dispatch::Kernel;
