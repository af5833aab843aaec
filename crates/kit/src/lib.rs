//! Generates the starter kit.
