//! Cooks models that the tests make, and real ones where a corpus is at hand.

mod corpus;
mod geometry;
mod model;
mod packing;
mod refusals;
