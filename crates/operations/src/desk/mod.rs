//! The operations that only the editor calls.

pub mod read;
pub mod rigging;
