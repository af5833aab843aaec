//! Tests and playtests of small projects with faults planted in them. `cargo xtask bundle --sdk`
//! makes the `sdk.js` that these read.

mod allocations;
mod bots;
mod faults;
mod limits;
mod matchers;
mod project;
mod steady;
mod templates;
mod testing;
