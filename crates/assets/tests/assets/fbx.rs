//! Tests of `fbx`.
