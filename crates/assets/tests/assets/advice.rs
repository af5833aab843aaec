//! Tests of `advice`.
