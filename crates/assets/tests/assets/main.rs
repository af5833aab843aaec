//! Cooks models that the tests make, and real ones where a corpus is at hand.

mod advice;
mod clips;
mod compression;
mod corpus;
mod cuts;
mod fbx;
mod geometry;
mod materials;
mod media;
mod model;
mod mutation;
mod packing;
mod panorama;
mod prepare;
mod refusals;
mod retarget;
mod rigging;
mod writing;
