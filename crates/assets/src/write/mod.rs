//! Writes a [`Scene`] as a GLB that is valid glTF 2.0, with no compression.
//!
//! Only what a node draws is written. Nodes keep their indices, and the same scene always gives the
//! same bytes.

mod clips;
mod document;
mod materials;
mod meshes;
mod nodes;
mod schema;

use std::collections::BTreeMap;

use bytemuck::cast_slice;
use glam::Vec3;
use serde_json::{Value, json};
use trefoil_core::content_hash;

use self::document::Document;
use self::meshes::Needs;
use crate::scene::{Image, Scene};

/// A GLB that refers to no other file. Colours, joints and weights are bytes where that loses nothing.
pub fn write_glb(scene: &Scene) -> Vec<u8> {
    write(scene, true, None).0
}

/// A GLB that names each image by [`Image::file_name`], and those images.
///
/// Its hash stands for the whole cooked model, so it also holds a digest of the collider's `parts`,
/// which nothing else in it implies.
pub(crate) fn write_cooked(scene: &Scene, parts: &[Vec<Vec3>]) -> (Vec<u8>, Vec<Image>) {
    let digests: Vec<u64> = parts.iter().map(|part| content_hash(cast_slice(part))).collect();
    let digest = format!("{:016x}", content_hash(cast_slice(&digests)));
    write(scene, false, (!parts.is_empty()).then(|| json!({ "colliderParts": digest })))
}

impl Image {
    /// What a cooked model calls it: the hash of its content, and its extension.
    pub fn file_name(&self) -> String {
        format!("{:016x}.{}", content_hash(&self.bytes), self.format.extension())
    }
}

/// Writes each part of a scene when it is first needed.
struct Writer<'a> {
    scene: &'a Scene,
    document: Document,
    /// Whether the GLB is a source file, and not a cooked one.
    is_standalone: bool,
    /// Those of each of the scene's materials.
    needs: Vec<Needs>,
    /// The images that have been written.
    images: Vec<Image>,
    /// The document's index of each of the scene's parts that has been written, by list and index.
    written: BTreeMap<(&'static str, usize), usize>,
}

fn write(scene: &Scene, is_standalone: bool, extras: Option<Value>) -> (Vec<u8>, Vec<Image>) {
    let (document, images, written) = Default::default();
    let needs = scene.materials.iter().map(Needs::of).collect();
    let mut writer = Writer { scene, document, is_standalone, needs, images, written };
    writer.nodes();
    writer.clips();
    (writer.document.finish(extras), writer.images)
}

impl Writer<'_> {
    /// The document's index for the scene's `index`, which `write` gives the first time.
    fn once(
        &mut self,
        list: &'static str,
        index: usize,
        write: impl FnOnce(&mut Self) -> usize,
    ) -> usize {
        if let Some(&known) = self.written.get(&(list, index)) {
            return known;
        }
        let written = write(self);
        self.written.insert((list, index), written);
        written
    }
}
