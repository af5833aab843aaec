//! Generates the example town from a seed.
