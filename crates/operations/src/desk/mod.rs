//! The operations that only the editor calls.

pub mod git;
pub mod read;
pub mod rigging;
