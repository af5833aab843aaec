//! Builds, tests and measures Trefoil.
fn main() {}
