//! The viewport, driven as a page drives it.

#![allow(clippy::approx_constant, reason = "rotations are compared as files round them")]

mod camera;
mod desk;
mod gizmos;
mod making;
mod overlays;
mod picking;
