//! Generates the starter kit: a rigged character in four looks, its clips, and props.
//!
//! It reads no file and no clock, so the same code gives the same bytes on every machine. Its
//! modelling tools are public, for other models in the same style.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod clips;
pub mod curve;
mod export;
mod looks;
pub mod palette;
pub mod props;
pub mod shape;
mod skeleton;
pub mod solids;

use std::path::{Path, PathBuf};

use trefoil_assets::scene::Scene;

pub use clips::{RUN_SPEED, SEAT_HEIGHT, WALK_SPEED};

/// The looks, by name. The first holds the clips, which all can play.
pub fn characters() -> Vec<(&'static str, Scene)> {
    vec![
        ("fox", Scene { clips: clips::all(), ..export::character(&looks::fox()) }),
        ("rabbit", export::character(&looks::rabbit())),
        ("frog", export::character(&looks::frog())),
        ("bear", export::character(&looks::bear())),
    ]
}

/// The props, by name.
pub fn props() -> Vec<(&'static str, Scene)> {
    props::all()
}

/// Each GLB of the kit, and where this checkout keeps it.
pub fn files() -> Vec<(PathBuf, Vec<u8>)> {
    let folder =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../templates/third-person/assets/kit");
    let file =
        |(name, scene)| (folder.join(format!("{name}.glb")), trefoil_assets::write_glb(&scene));
    characters().into_iter().chain(props()).map(file).collect()
}
