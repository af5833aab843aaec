//! Runs of a small yard, edited by hand, gone back in, and kept.

mod editing;
mod keeping;
mod run;
mod timeline;
