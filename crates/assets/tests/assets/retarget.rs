//! Tests of `retarget`.
