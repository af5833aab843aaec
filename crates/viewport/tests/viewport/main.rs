//! The viewport, driven as a page drives it.

mod camera;
mod desk;
mod gizmos;
mod making;
mod overlays;
mod picking;
