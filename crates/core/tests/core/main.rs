//! Tests of the core, through its public API.

mod clock;
mod events;
mod hash;
mod input;
mod scene;
mod schemas;
mod snapshots;
mod world;
