//! Point and spot lights, and the choice of those that a frame has. It costs what is in sight.

use bytemuck::{Pod, Zeroable, cast_slice};
use trefoil_core::content_hash;
use trefoil_core::prelude::*;

use super::night::darkness;
use super::slabs::bin;
use super::{Lamp, LampPage, MAX_LAMPS, NightGlow, PointLight, SpotLight};
use crate::components::is_shown;
use crate::fidelity::Fidelity;
use crate::index::{Among, SpatialIndex};
use crate::motion::Motion;
use crate::things::{Moment, Sequel};
use crate::volume::{Sphere, length};

/// One place in so many is kept for the lamps that are fading out.
const FADING_PLACES: usize = 8;
/// How much of a lamp's light comes or goes in a frame, as it wins or loses its place.
const FADE_STEP: f32 = 1.0 / 16.0;
/// The darkness at which the lamps of the night are at their full strength.
const WARMED_UP: f32 = 0.1;

/// What a frame has of the lamps.
#[derive(Clone, Default)]
pub struct Lighting {
    /// Those that reach the view.
    pub lamps: Vec<Lamp>,
    /// The same, as shaders read them.
    pub pages: Vec<LampPage>,
    /// How those are to be read.
    pub key: LampKey,
}

/// What goes with the pages of lamps.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct LampKey {
    /// How finely the world is cut.
    pub slabs_per_metre: f32,
    /// A hash of the lamps: while it stays, the pages need no upload.
    pub stamp: [u32; 2],
}

/// One light of an entity.
struct Bulb {
    /// Not yet posed.
    lamp: Lamp,
    is_night_only: bool,
    /// How much of its light was drawn, in the last frame that had it in sight.
    share: f32,
    frame: u32,
}

/// An entity's point light and its spot light.
type Fixture = [Option<Bulb>; 2];

/// A lamp in sight, posed.
struct Seen {
    lamp: Lamp,
    slot: u32,
    /// Which of its fixture's bulbs it is.
    at: usize,
}

#[derive(Default)]
pub(crate) struct Lamps {
    /// By slot.
    fixtures: Vec<Option<Box<Fixture>>>,
    index: SpatialIndex,
    darkness: f32,
    /// The number of the last frame, and how many lamps it could have.
    frame: u32,
    places: usize,
    // Scratch space.
    resting: Vec<u32>,
    roaming: Vec<u32>,
    seen: Vec<Seen>,
    /// The remoteness of each of those, and its index.
    order: Vec<(u32, u32)>,
}

impl Lamps {
    /// Takes in how dark the tick is, and adds to `restyled` the slots whose glow that switches.
    pub fn observe(&mut self, world: &World, restyled: &mut Vec<u32>) {
        let now = darkness(world);
        let before = std::mem::replace(&mut self.darkness, now);
        if before != now {
            let glows = world.each::<NightGlow>();
            let switched = glows.filter(|(id, it)| it.is_lit(*id, before) != it.is_lit(*id, now));
            restyled.extend(switched.map(|(id, _)| id.slot()));
        }
    }

    /// Reads the lights of the entity in `slot`, if any. [`Self::place`] must follow.
    pub fn dress(&mut self, world: &World, slot: u32) {
        let lights = world.at_slot(slot).and_then(|id| {
            let lights = [
                world.get::<PointLight>(id).map(|it| (Lamp::point(it), it.night_only.get())),
                world.get::<SpotLight>(id).map(|it| (Lamp::spot(it), it.night_only.get())),
            ];
            let lights = lights.map(|it| it.filter(|(lamp, _)| lamp.shines()));
            (lights.iter().any(Option::is_some) && is_shown(world, id)).then_some(lights)
        });
        let Some(lights) = lights else {
            if self.fixtures.get_mut(slot as usize).and_then(Option::take).is_some() {
                self.index.remove(slot);
            }
            return;
        };
        if self.fixtures.len() <= slot as usize {
            self.fixtures.resize_with(slot as usize + 1, || None);
        }
        let fixture = self.fixtures[slot as usize].get_or_insert_default();
        for (bulb, light) in fixture.iter_mut().zip(lights) {
            // A lamp that flickers goes on with its fade.
            let (share, frame) = bulb.as_ref().map_or((0.0, u32::MAX), |it| (it.share, it.frame));
            *bulb = light.map(|(lamp, is_night_only)| Bulb { lamp, is_night_only, share, frame });
        }
    }

    /// Files the lights in `slot`, if there are any, where `motion` says that they are.
    #[inline]
    pub fn place(&mut self, slot: u32, motion: &Motion) {
        let Some(Some(fixture)) = self.fixtures.get(slot as usize) else { return };
        let range = fixture.iter().flatten().map(|bulb| bulb.lamp.range).fold(0.0, f32::max);
        let track = motion.track(slot);
        let centre = track.current.position;
        if track.is_mover {
            let radius = range + length(centre - track.previous.position);
            self.index.roam(slot, Sphere { centre, radius });
        } else {
            self.index.rest(slot, Sphere { centre, radius: range }, false);
        }
    }

    /// Gives `frame` the lamps whose light reaches what is seen.
    pub fn draw(&mut self, moment: &Moment, fidelity: &Fidelity, frame: &mut Lighting) {
        self.gather(moment);
        self.choose(MAX_LAMPS.min(fidelity.lamps as usize), moment.sequel);
        // In the order of the index, and not of their ranks, which change with the camera.
        frame.lamps.clear();
        frame.lamps.extend(self.seen.iter().filter(|it| it.lamp.shines()).map(|it| it.lamp));
        let stamp = bytemuck::cast(content_hash(cast_slice(&frame.lamps)));
        if stamp != frame.key.stamp {
            frame.key = LampKey { slabs_per_metre: bin(&frame.lamps, &mut frame.pages), stamp };
        }
    }

    fn gather(&mut self, &Moment { sight, motion, alpha, .. }: &Moment) {
        let night = (self.darkness / WARMED_UP).min(1.0);
        let eye = sight.view.eye + sight.view.forward() * sight.view.setback;
        // With no eye to sort by, lamps keep their order as the camera moves, and so their bins.
        self.index.cull_resting(Among::All, &sight.frustum, Vec3::ZERO, &mut self.resting);
        self.index.cull_roaming(&sight.frustum, &mut self.roaming);
        self.seen.clear();
        self.order.clear();
        for &slot in self.resting.iter().chain(&self.roaming) {
            let Some(fixture) = &self.fixtures[slot as usize] else { continue };
            let Transform { position, rotation, scale } = motion.pose(slot, alpha);
            for (at, bulb) in fixture.iter().enumerate() {
                let Some(Bulb { lamp, is_night_only, .. }) = *bulb else { continue };
                let strength = if is_night_only { night } else { 1.0 };
                let sphere = Sphere { centre: position, radius: lamp.range };
                if strength > 0.0 && position.is_finite() && sight.sees(sphere) {
                    let direction = rotation * Vec3::NEG_Z * scale.z.signum();
                    let candela = lamp.candela * strength;
                    let lamp = Lamp { position, direction, candela, ..lamp };
                    // Floats that are not negative sort as their bits do.
                    self.order.push((lamp.remoteness(eye).to_bits(), self.seen.len() as u32));
                    self.seen.push(Seen { lamp, slot, at });
                }
            }
        }
    }

    /// Where there are too many, those that look largest win, and the others fade out.
    fn choose(&mut self, places: usize, sequel: Sequel) {
        let winners = places - places / FADING_PLACES;
        if self.order.len() > winners {
            self.order.sort_unstable();
        }
        let has_same_places = std::mem::replace(&mut self.places, places) == places;
        let step = match sequel {
            Sequel::Step => FADE_STEP,
            Sequel::Repeat if has_same_places => 0.0,
            _ => 1.0,
        };
        let before = self.frame;
        self.frame = before.wrapping_add(1);
        let mut taken = 0;
        for (rank, &(_, index)) in self.order.iter().enumerate() {
            let Seen { lamp, slot, at } = &mut self.seen[index as usize];
            let fixture = self.fixtures[*slot as usize].as_mut();
            let Some(bulb) = fixture.and_then(|it| it[*at].as_mut()) else { continue };
            let goal = if rank < winners { 1.0 } else { 0.0 };
            bulb.share = if taken == places {
                0.0
            } else if bulb.frame == before {
                bulb.share + (goal - bulb.share).clamp(-step, step)
            } else {
                // Its light has only just touched the view, or has been switched on.
                goal
            };
            bulb.frame = self.frame;
            lamp.candela *= bulb.share;
            taken += usize::from(bulb.share > 0.0);
        }
    }
}
