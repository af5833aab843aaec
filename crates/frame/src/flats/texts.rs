//! The entities that have a `WorldText`.

use std::collections::BTreeMap;

use trefoil_core::glam::Vec4;
use trefoil_core::prelude::*;

use super::Shot;
use super::components::{MAX_OUTLINE, WorldText};
use super::letters::{Letters, Placement, Wording, shortened};
use super::pitfalls::is_font;
use super::quads::{Layers, Quad, rgba};

struct Shown {
    id: EntityId,
    style: WorldText,
    tint: Vec4,
    wording: Wording,
    key: u64,
}

#[derive(Default)]
pub(super) struct Texts {
    /// By slot.
    shown: BTreeMap<u32, Shown>,
}

impl Texts {
    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    /// As [`Sprites::dress`](super::sprites::Sprites::dress). Returns whether the wording changed.
    pub fn dress(&mut self, world: &World, slot: u32, shown: Option<EntityId>, tint: Vec4) -> bool {
        let Some((id, &style)) = shown.and_then(|id| Some((id, world.get::<WorldText>(id)?)))
        else {
            return self.shown.remove(&slot).is_some();
        };
        let font = world.arena.path(style.font);
        let wording = Wording {
            text: shortened(world.arena.text(style.text)).to_owned(),
            font: if is_font(font) { font.to_owned() } else { String::new() },
            bold: style.bold.get(),
            outline: if style.outline > 0.0 { style.outline.min(MAX_OUTLINE) } else { 0.0 },
            align: style.align.get(),
        };
        let key = wording.key();
        let before = self.shown.insert(slot, Shown { id, style, tint, wording, key });
        before.is_none_or(|old| old.key != key)
    }

    pub fn wordings(&self) -> impl Iterator<Item = (u64, &Wording)> {
        self.shown.values().map(|shown| (shown.key, &shown.wording))
    }

    pub fn draw(&self, shot: &Shot, letters: &mut Letters, layers: &mut Layers) {
        let visible = self.shown.values().filter(|shown| shown.style.opacity > 0.0);
        for Shown { id, style, tint, wording, key } in visible {
            let pose = shot.pose(*id);
            let (x, y) = shot.lens.axes(style.facing.get(), pose.rotation);
            let (anchor, em) = (pose.position, pose.scale * style.size);
            let depth = shot.lens.depth(anchor);
            let place = Placement { anchor, right: x * em.x, up: y * em.y, depth };
            let colors =
                [style.color, style.outline_color].map(|it| rgba(it, style.opacity) * *tint);
            let ink = Quad::letters(colors);
            letters.draw((*key, wording), &place, ink, shot.lens, layers.pick(style.on_top));
        }
    }
}
