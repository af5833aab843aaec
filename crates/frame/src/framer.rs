//! Follows a world tick by tick, and composes frames of it at any rate. A tick costs what changed in
//! it, and a frame costs what is near the view.

use trefoil_core::prelude::*;
use trefoil_core::{CameraShot, Geometry, LevelLoaded, Model, Origin, Parent};

use crate::components::{Appearance, Shape};
use crate::fidelity::Fidelity;
use crate::flats::Flats;
use crate::frame::{Frame, View};
use crate::light::{Lamps, NightGlow, PointLight, SpotLight};
use crate::meshes::{Gauge, Mesh, MeshId, MeshRequest, MeshSource};
use crate::motion::{Motion, PoseReader};
use crate::rooms::{Portal, Room, Survey};
use crate::scenery::{Setting, Viewpoint};
use crate::shadows::Fitter;
use crate::sight::Sight;
use crate::things::{Moment, Sequel, Things};
use crate::volume::Sphere;

/// An eye that moves more than this many metres between two frames has cut to another place.
const CUT: f32 = 8.0;
/// And so has a frame that is more than this many ticks later.
const CUT_TICKS: u32 = 16;

/// The view state of one world. A restored world needs a new one.
pub struct Framer {
    moves: Watch,
    restyles: Watch,
    motion: Motion,
    things: Things,
    rooms: Survey,
    cascades: Fitter,
    lamps: Lamps,
    /// Sprites, trails, text and lines, which have buffers of their own.
    pub flats: Flats,
    /// How finely the next frames are composed.
    pub fidelity: Fidelity,
    origin: Origin,
    setting: Setting,
    stand_in: Option<EntityId>,
    /// What an overview shows. It is measured once a level, so that the picture holds still.
    level: Option<Sphere>,
    /// The arguments of [`Self::look_from`].
    vantage: Option<(CameraShot, Option<f32>)>,
    frame: Frame,
    /// What the last frame saw, and its tick and alpha.
    sight: Sight,
    shown: (u32, f32),
    // Scratch space.
    slots: Vec<u32>,
}

impl Framer {
    /// Starts to follow a world that has the [`FramePlugin`](crate::FramePlugin).
    pub fn new(world: &mut World) -> Self {
        let parent = world.id_of::<Parent>();
        let styles = [
            parent,
            world.id_of::<Model>(),
            world.id_of::<Geometry>(),
            world.id_of::<Shape>(),
            world.id_of::<Appearance>(),
            world.id_of::<PointLight>(),
            world.id_of::<SpotLight>(),
            world.id_of::<NightGlow>(),
            world.id_of::<Room>(),
            world.id_of::<Portal>(),
        ];
        let mut framer = Self {
            moves: world.watch(&[parent, world.id_of::<Transform>()]),
            restyles: world.watch(&styles),
            motion: Motion::default(),
            things: Things::default(),
            rooms: Survey::default(),
            cascades: Fitter::default(),
            lamps: Lamps::default(),
            flats: Flats::new(world),
            fidelity: Fidelity::default(),
            origin: *world.resource(),
            setting: Setting::default(),
            stand_in: None,
            level: None,
            vantage: None,
            frame: Frame::default(),
            slots: Vec::new(),
            sight: Sight::default(),
            shown: (0, 0.0),
        };
        framer.observe(world);
        framer
    }

    /// Starts to follow another world, as finely as this one.
    pub fn start_over(&mut self, world: &mut World) {
        let is_plain = self.sight.is_plain;
        *self = Self { fidelity: self.fidelity, ..Self::new(world) };
        self.sight.is_plain = is_plain;
    }

    /// Forgets every mesh, image and wording, so that each is asked for again, as it must be once
    /// the presenter has other ones. The view stays.
    pub fn ask_again(&mut self, world: &mut World) {
        let Self { vantage, level, .. } = *self;
        self.start_over(world);
        (self.vantage, self.level) = (vantage, level);
    }

    /// Takes in one tick's changes. Call it after every tick; it writes nothing but its own watches.
    pub fn observe(&mut self, world: &mut World) {
        self.motion.begin_tick(world.slots());
        self.things.fit(world.slots());
        self.observe_origin(world);
        self.setting = self.setting.next(world);
        self.observe_moves(world);
        self.observe_styles(world);
        if let Some(plan) = self.rooms.take_plan(world) {
            self.things.replan(plan, &self.motion, &mut self.frame);
        }
        self.motion.settle(&mut self.slots);
        for &slot in &self.slots {
            self.things.place(slot, &self.motion, &mut self.frame);
            self.lamps.place(slot, &self.motion);
        }
        self.flats.observe(world, &self.motion);
    }

    /// Where an entity is drawn, `alpha` of the way from the tick before the last to the last.
    pub fn pose(&self, id: EntityId, alpha: f32) -> Option<Transform> {
        self.motion.knows(id).then(|| self.motion.pose(id.slot(), alpha))
    }

    /// Composes every later frame through `shot`, whatever the world's cameras do. With `depth`,
    /// shadows reach a subject that many metres away, and fog spares it.
    pub fn look_from(&mut self, shot: CameraShot, depth: Option<f32>) {
        self.vantage = Some((shot, depth));
    }

    /// Undoes [`Self::look_from`].
    pub fn look_away(&mut self) {
        self.vantage = None;
    }

    /// While this is on, a frame has every thing there is, and keeps nothing from the frame before.
    /// It is slow, and shows what a frame must look like.
    pub fn set_plain(&mut self, is_plain: bool) {
        self.sight.is_plain = is_plain;
        self.things.forget_passes();
    }

    /// The frame that was last composed.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The player for whom a figure is drawn, since nothing else would be.
    pub fn stand_in(&self) -> Option<EntityId> {
        self.stand_in
    }

    /// The meshes that have come into use since the last call.
    pub fn take_requests(&mut self) -> Vec<MeshRequest> {
        std::mem::take(&mut self.things.meshes.wanted)
    }

    /// The slot of an entity that has the geometry which a request names.
    pub fn holder(&self, source: &MeshSource) -> Option<u32> {
        self.things.meshes.holder(source)
    }

    /// Answers a request.
    pub fn define(&mut self, id: MeshId, mesh: Mesh) {
        self.things.meshes.define(id, mesh);
    }

    /// Adds the next level of detail to a mesh that has been defined. Its bounds are not read.
    pub fn define_coarser(&mut self, id: MeshId, mesh: Mesh) {
        self.things.meshes.define_coarser(id, mesh);
    }

    /// The world `alpha` (0 to 1) of the way from the tick before the last to the last, for a
    /// picture `aspect` times as wide as it is high.
    pub fn compose(&mut self, alpha: f32, aspect: f32) -> &Frame {
        let alpha = alpha.clamp(0.0, 1.0);
        self.things.admit(&self.motion, &mut self.frame);
        let (view, depth) = self.view(alpha, aspect);

        let Self { motion, things, frame, sight, fidelity, .. } = self;
        frame.scenery = self.setting.scenery(view, alpha, depth);
        let (before, had_walls) = (sight.lens, sight.seen.has_walls());
        let has_cut = sight.view.eye.distance_squared(view.eye) > CUT * CUT;
        // Whoever frames a subject may be looking at rooms that have no walls yet.
        let plan = depth.is_none().then(|| things.plan());
        sight.aim(view, aspect, frame.scenery.to_sun, plan);
        if had_walls != sight.seen.has_walls() {
            things.forget_passes();
        }
        let (tick, then) =
            (motion.tick(), std::mem::replace(&mut self.shown, (motion.tick(), alpha)));
        let sequel = if then == (tick, alpha) {
            if before == sight.lens { Sequel::Repeat } else { Sequel::Cut }
        } else if has_cut || depth.is_some() || tick.wrapping_sub(then.0) > CUT_TICKS {
            // Fades run on the game's clock, which an editor that frames a subject stops.
            Sequel::Cut
        } else {
            Sequel::Step
        };
        let gauge = Gauge::of(&view, fidelity.lod_bias);
        let moment = Moment { motion, alpha, sight, gauge, sequel };

        things.begin_frame(frame);
        things.view(&moment, frame);
        let distance = self.setting.shadow_distance(depth);
        self.cascades.fit(frame, sight, fidelity, distance, self.origin.get());
        things.cast(&moment, frame);
        self.lamps.draw(&moment, fidelity, &mut frame.lighting);
        self.flats.compose(&view, aspect, motion, alpha);
        frame.poses.publish();
        frame.looks.publish();
        frame.palettes.publish();
        frame
    }

    /// A shift of the origin is no movement: what was seen before it shifts too.
    fn observe_origin(&mut self, world: &World) {
        let before = std::mem::replace(&mut self.origin, *world.resource());
        if world.events::<LevelLoaded>().next().is_some() {
            // A new level starts its origin anew, and what is kept stays at its coordinates.
            self.level = None;
        } else if before != self.origin {
            let offset = self.origin.get().wrapping_sub(before.get()).as_vec3();
            self.motion.shift(offset);
            self.flats.shift(offset);
            self.rooms.redo();
            self.things.forget_passes();
            self.sight.view.eye -= offset;
            self.frame.shadows.cascades.iter_mut().for_each(|cascade| cascade.centre -= offset);
            if let Some(level) = &mut self.level {
                level.centre -= offset;
            }
            if let Viewpoint::Camera(footage) = &mut self.setting.viewpoint {
                footage.shift(offset);
            }
            for slot in 0..world.slots() {
                self.things.place(slot, &self.motion, &mut self.frame);
                self.lamps.place(slot, &self.motion);
            }
        }
    }

    fn observe_moves(&mut self, world: &mut World) {
        world.drain_with_descendants(self.moves, &mut self.slots);
        let mut reader = PoseReader::new(world);
        for &slot in &self.slots {
            if let Some(id) = world.at_slot(slot)
                && self.motion.record(id, reader.pose(id))
            {
                self.things.place(slot, &self.motion, &mut self.frame);
                self.rooms.moved(slot);
                self.lamps.place(slot, &self.motion);
            }
        }
    }

    fn observe_styles(&mut self, world: &mut World) {
        world.drain_with_descendants(self.restyles, &mut self.slots);
        self.lamps.observe(world, &mut self.slots);
        self.things.animate(world, &mut self.slots, &self.motion, &mut self.frame);
        let stand_in = self.setting.stand_in(world);
        if stand_in != self.stand_in {
            self.slots.extend([self.stand_in, stand_in].into_iter().flatten().map(EntityId::slot));
            self.stand_in = stand_in;
        }
        for &slot in &self.slots {
            let id = world.at_slot(slot);
            // An entity with neither a transform nor a parent has never been reported as moving.
            let unknown = id.filter(|&id| !self.motion.knows(id));
            let is_new = unknown.is_some_and(|id| self.motion.record(id, world.pose(id)));
            if self.things.dress(world, slot, id == stand_in, &mut self.frame) || is_new {
                self.things.place(slot, &self.motion, &mut self.frame);
            }
            self.rooms.dress(world, slot);
            self.lamps.dress(world, slot);
            self.lamps.place(slot, &self.motion);
        }
    }

    /// The camera, and for an overview the distance to what it shows.
    fn view(&mut self, alpha: f32, aspect: f32) -> (View, Option<f32>) {
        if let Some((shot, depth)) = self.vantage {
            return (View::of(&shot, aspect), depth);
        }
        let pose = |id: EntityId| self.motion.pose(id.slot(), alpha);
        match self.setting.viewpoint {
            Viewpoint::Camera(footage) => (footage.view(alpha, aspect), None),
            Viewpoint::Player(id) => (View::following(pose(id).position, aspect), None),
            Viewpoint::Overview => {
                self.level = self.level.or_else(|| self.things.bounds(&self.motion));
                let level = self.level.unwrap_or(Sphere { centre: Vec3::ZERO, radius: 1.0 });
                let view = View::framing(level, aspect);
                (view, Some(view.eye.distance(level.centre)))
            }
        }
    }
}
