//! What is drawn flat: sprites, trails, text and the marks of `debug`. A frame of them is two
//! lists of quads from back to front: those that solids hide, and those that lie on top.

mod cells;
mod components;
mod lens;
mod letters;
mod marks;
mod pitfalls;
mod quads;
mod sprites;
mod texts;
mod trails;

use serde::Serialize;
use trefoil_core::Parent;
use trefoil_core::glam::Vec4;
use trefoil_core::prelude::*;

pub use self::components::*;
pub use self::letters::Wording;
pub use self::marks::{Figure, Pen};
pub(crate) use self::pitfalls::has_extension;
pub use self::pitfalls::is_font;
pub use self::quads::{Fill, Quad};
pub use self::sprites::Region;
use self::{lens::Lens, letters::Letters, marks::Marks, quads::Layers};
use self::{sprites::Sprites, texts::Texts, trails::Trails};
use crate::components::Appearance;
use crate::frame::View;
use crate::motion::Motion;
use crate::unchecked::Unchecked;

pub(crate) fn declare(app: &mut App) {
    app.register::<Sprite>().register::<Trail>().register::<WorldText>();
    let checked = [app.world.id_of::<Sprite>(), app.world.id_of::<WorldText>()];
    Unchecked::<Sprite>::declare(app, "sprites and text", &checked);
    app.system(Stage::Late, "flats.report", pitfalls::report);
}

/// What the presenter must answer before the next frame is composed.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct FlatRequests {
    /// Paths, for [`Flats::define_image`].
    pub images: Vec<String>,
    /// For [`Flats::measure`].
    pub wordings: Vec<Wording>,
}

/// The camera and the moment of one frame.
struct Shot<'a> {
    lens: &'a Lens,
    motion: &'a Motion,
    alpha: f32,
}

impl Shot<'_> {
    /// An entity with neither a transform nor a parent stands at the origin.
    #[inline]
    fn pose(&self, id: EntityId) -> Transform {
        match self.motion.knows(id) {
            true => self.motion.pose(id.slot(), self.alpha),
            false => Transform::default(),
        }
    }
}

/// The flat things of one world.
pub struct Flats {
    edits: Watch,
    inheritance: Watch,
    /// Until the world has had a flat thing, nothing can inherit, and that watch is not read.
    is_in_use: bool,
    sprites: Sprites,
    trails: Trails,
    texts: Texts,
    marks: Marks,
    letters: Letters,
    /// Whether the wordings in use may have changed since the last requests.
    reworded: bool,
    lens: Lens,
    layers: Layers,
    /// Scratch space.
    slots: Vec<u32>,
}

impl Flats {
    pub(crate) fn new(world: &mut World) -> Self {
        let own = [world.id_of::<Sprite>(), world.id_of::<Trail>(), world.id_of::<WorldText>()];
        let mut flats = Self {
            edits: world.watch(&own),
            inheritance: world.watch(&[world.id_of::<Appearance>(), world.id_of::<Parent>()]),
            is_in_use: false,
            sprites: Sprites::default(),
            trails: Trails::default(),
            texts: Texts::default(),
            marks: Marks::default(),
            letters: Letters::default(),
            reworded: false,
            lens: Lens::default(),
            layers: Layers::default(),
            slots: Vec::new(),
        };
        flats.fit(1080.0, 1.0);
        flats
    }

    /// Sets the picture's height in the screen's own pixels, and how many make a CSS pixel.
    pub fn fit(&mut self, height: f32, pixel_ratio: f32) {
        (self.lens.pixels, self.lens.pixel_ratio) = (height.max(1.0), pixel_ratio);
    }

    /// What has come into use since the last call, if anything has.
    pub fn take_requests(&mut self) -> Option<FlatRequests> {
        let mut requests = FlatRequests { images: self.sprites.take_wanted(), wordings: vec![] };
        if std::mem::take(&mut self.reworded) {
            let in_use = self.texts.wordings().chain(self.marks.wordings());
            requests.wordings = self.letters.review(in_use);
        }
        (requests != FlatRequests::default()).then_some(requests)
    }

    /// Says where an image lies. One that is never defined is drawn as a magenta square.
    pub fn define_image(&mut self, path: &str, region: Region) {
        self.sprites.define(path, region);
    }

    /// Gives the left, top, right and bottom of the ink of each wording that was last requested, in
    /// ems from its anchor, with Y down.
    pub fn measure(&mut self, extents: &[[f32; 4]]) {
        self.letters.measure(extents);
    }

    /// Draws a figure for the developer, from the end of this tick.
    pub fn mark(&mut self, at: Vec3, figure: Figure, pen: Pen) {
        self.marks.add_figure(at, figure, pen);
    }

    /// As [`Flats::mark`], for text that keeps its size on the screen: on `entity`, or else `at`.
    pub fn label(&mut self, at: Vec3, on: Option<EntityId>, text: &str, pen: Pen) {
        self.marks.add_label(at, on, text, pen);
        self.reworded = true;
    }

    /// The last frame's quads: those that solids hide, and those that lie on top.
    pub fn quads(&self) -> [&[Quad]; 2] {
        [&self.layers.in_world.sorted, &self.layers.on_top.sorted]
    }

    /// The cells of the atlas of letters that the last frame needs painted, as lines of JSON.
    pub fn tiles(&self) -> &[u8] {
        &self.letters.tiles
    }

    /// Subtracts `offset` from every position that is kept here.
    pub(crate) fn shift(&mut self, offset: Vec3) {
        self.trails.shift(offset);
        self.marks.shift(offset);
    }

    /// Takes in one tick, after `motion` has.
    pub(crate) fn observe(&mut self, world: &mut World, motion: &Motion) {
        world.drain(self.edits, &mut self.slots);
        self.dress(world);
        if self.is_in_use {
            world.drain_with_descendants(self.inheritance, &mut self.slots);
            self.dress(world);
        }
        self.trails.extend(motion);
        self.marks.age(world);
    }

    pub(crate) fn compose(&mut self, view: &View, aspect: f32, motion: &Motion, alpha: f32) {
        let Self { sprites, trails, texts, marks, letters, lens, layers, .. } = self;
        letters.begin_frame();
        if !(sprites.is_empty() && trails.is_empty() && texts.is_empty() && marks.is_empty()) {
            lens.aim(view, aspect);
            // At equal depths, what is drawn later lies in front.
            let shot = Shot { lens, motion, alpha };
            trails.draw(&shot, &mut layers.in_world);
            sprites.draw(&shot, layers);
            texts.draw(&shot, letters, layers);
            marks.draw(&shot, letters, &mut layers.on_top);
        }
        layers.in_world.sort();
        layers.on_top.sort();
    }

    fn dress(&mut self, world: &mut World) {
        for &slot in &self.slots {
            let is_flat = |&id: &EntityId| {
                world.has::<Sprite>(id) || world.has::<Trail>(id) || world.has::<WorldText>(id)
            };
            let id = world.at_slot(slot).filter(is_flat);
            self.is_in_use |= id.is_some();
            let tint = id.map_or(Vec4::ZERO, |id| tint(world, id));
            let shown = id.filter(|_| tint.w > 0.0);
            self.sprites.dress(world, slot, shown, tint);
            self.reworded |= self.texts.dress(world, slot, shown, tint);
            self.trails.dress(world, slot, tint);
        }
    }
}

/// The factor that the `Appearance`s of an entity and its ancestors put on its colour and opacity.
fn tint(world: &World, id: EntityId) -> Vec4 {
    let all = std::iter::once(id).chain(world.ancestors(id));
    let factor = |it: &Appearance| quads::rgba(it.tint, it.opacity * f32::from(it.visible.get()));
    all.filter_map(|id| world.get(id)).map(factor).product()
}
