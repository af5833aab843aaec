//! The operations that only the editor calls.

pub mod rigging;
