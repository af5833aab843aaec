//! Cooks models that the tests make, and real ones where a corpus is at hand.

mod advice;
mod corpus;
mod fbx;
mod geometry;
mod media;
mod model;
mod packing;
mod prepare;
mod refusals;
mod retarget;
