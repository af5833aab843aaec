//! The paths of environments' images. A wrong one is reported by a system, so that `check` and a
//! headless run say so too, and that changes nothing.

use trefoil_core::content_hash;
use trefoil_core::prelude::*;

use super::Environment;
use crate::flats::has_extension;
use crate::unchecked::Unchecked;

/// Whether a path is that of an image which can be an environment's.
pub fn is_panorama(path: &str) -> bool {
    has_extension(path, &["hdr", "exr"])
}

/// What a frame calls the panorama at `path`: a whole number that a float holds, and never zero.
pub fn panorama_key(path: &str) -> u32 {
    ((content_hash(path.as_bytes()) >> 40) as u32).max(1)
}

pub(super) fn report(world: &mut World) {
    for id in Unchecked::<Environment>::take(world) {
        let path = world.get::<Environment>(id).map_or("", |it| world.arena.path(it.image));
        if !path.is_empty() && !is_panorama(path) {
            let cause = format!("Environment.image is {path:?}, which is not an HDR or EXR file.");
            let remedy = "Give the path of a panorama in one of those formats, or nothing.";
            world.report_on::<Environment>(id, Diagnostic::error("T2201", cause, remedy));
        }
    }
}
