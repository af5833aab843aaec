//! Sprites, and where the presenter keeps their images.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use trefoil_core::content_hash;
use trefoil_core::glam::Vec4;
use trefoil_core::prelude::*;

use super::Shot;
use super::components::{Sprite, SpriteShape};
use super::pitfalls::is_image;
use super::quads::{Fill, Layers, Quad, rgba};
use crate::volume::length;

/// Of the square that stands in for an image that the game does not have.
const MISSING: Color = Color(0xff00ff);

/// The place of an image in the presenter's atlas.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Region {
    /// Of the atlas.
    pub page: f32,
    /// The top left corner, in texels.
    pub corner: Vec2,
    /// In texels.
    pub size: Vec2,
}

struct Shown {
    id: EntityId,
    sprite: Sprite,
    tint: Vec4,
    /// The hash of the path.
    image: Option<u64>,
    /// The cosine and the sine.
    roll: Vec2,
}

#[derive(Default)]
pub(super) struct Sprites {
    /// By slot.
    shown: BTreeMap<u32, Shown>,
    /// These two are by the hash of the path.
    regions: BTreeMap<u64, Region>,
    wanted: BTreeMap<u64, String>,
}

impl Sprites {
    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    /// Takes in the entity that now has `slot`, if it is shown, with the tint that it inherits.
    pub fn dress(&mut self, world: &World, slot: u32, shown: Option<EntityId>, tint: Vec4) {
        let Some((id, &sprite)) = shown.and_then(|id| Some((id, world.get::<Sprite>(id)?))) else {
            self.shown.remove(&slot);
            return;
        };
        let path = world.arena.path(sprite.image);
        let image = (!path.is_empty()).then(|| content_hash(path.as_bytes()));
        if let Some(key) = image.filter(|key| !self.regions.contains_key(key) && is_image(path)) {
            self.wanted.entry(key).or_insert_with(|| path.to_owned());
        }
        let roll = Vec2::from_angle(sprite.roll_degrees.to_radians());
        self.shown.insert(slot, Shown { id, sprite, tint, image, roll });
    }

    pub fn take_wanted(&mut self) -> Vec<String> {
        std::mem::take(&mut self.wanted).into_values().collect()
    }

    pub fn define(&mut self, path: &str, region: Region) {
        self.regions.insert(content_hash(path.as_bytes()), region);
    }

    pub fn draw(&self, shot: &Shot, layers: &mut Layers) {
        for shown in self.shown.values().filter(|shown| shown.sprite.opacity > 0.0) {
            let (Shown { sprite, roll, .. }, pose) = (shown, shot.pose(shown.id));
            let (x, y) = shot.lens.axes(sprite.facing.get(), pose.rotation);
            let size = sprite.size * pose.scale.truncate();
            let right = (x * roll.x + y * roll.y) * size.x;
            let up = (y * roll.x - x * roll.y) * size.y;
            let corner = pose.position - right * sprite.pivot.x - up * sprite.pivot.y;
            let half = (right + up) / 2.0;
            if shot.lens.sees(corner + half, length(half)) {
                let quad = self.paint(shown).spanning(corner, right, up);
                layers.pick(sprite.on_top).push(shot.lens.depth(pose.position), quad);
            }
        }
    }

    fn paint(&self, Shown { sprite, tint, image, .. }: &Shown) -> Quad {
        let quad = |fill, color| {
            Quad::new(fill, rgba(color, sprite.opacity) * *tint, sprite.blending.get())
        };
        match (image.map(|key| self.regions.get(&key)), sprite.shape.get()) {
            (None, SpriteShape::Disc) => quad(Fill::Disc, sprite.color),
            (None, SpriteShape::Square) => quad(Fill::Solid, sprite.color),
            (Some(None), _) => quad(Fill::Solid, MISSING),
            (Some(Some(region)), _) => {
                let fill = if sprite.pixelated.get() { Fill::Pixels } else { Fill::Image };
                Quad {
                    texels: frame(sprite, region),
                    page: region.page,
                    ..quad(fill, sprite.color)
                }
            }
        }
    }
}

/// The texels of the frame that a sprite shows.
fn frame(sprite: &Sprite, region: &Region) -> [f32; 4] {
    let (columns, rows) = (sprite.columns.max(1), sprite.rows.max(1));
    let index = sprite.frame.rem_euclid(columns.saturating_mul(rows));
    let size = region.size / Vec2::new(columns as f32, rows as f32);
    let start =
        region.corner + size * Vec2::new((index % columns) as f32, (index / columns) as f32);
    [start.x, start.y, start.x + size.x, start.y + size.y]
}
