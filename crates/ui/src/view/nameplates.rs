//! Puts nameplates over their entities, as those are drawn.

use trefoil_core::glam::{Vec2, Vec3};
use trefoil_core::{CameraShot, Diagnostic, Digest, EntityId, Record, World, suggest};

use super::compose::{Composer, Reader};
use super::tree::Node;
use crate::Nameplate;
use crate::binding::{Scope, Val};
use crate::library::{Library, Mode, Screen};
use crate::stack;

/// More than this are not shown: the nearest are.
const MAX_NAMEPLATES: usize = 128;
/// A nameplate is shown while its foot is this little outside the picture, whose edges are at ±1.
const REACH: f32 = 1.2;
/// The share of a nameplate's greatest distance over which it fades.
const FADE: f32 = 0.2;

/// The frame that screens lie over.
pub struct Picture<'a> {
    /// In CSS pixels.
    pub size: Vec2,
    /// The camera that it was drawn through.
    pub shot: CameraShot,
    /// Where an entity was drawn.
    pub position: &'a dyn Fn(EntityId) -> Vec3,
}

impl Picture<'_> {
    /// Where a nameplate's foot is, with the edges at ±1, and how far away, if it is in sight.
    fn place(&self, id: EntityId, plate: &Nameplate) -> Option<(Vec2, f32)> {
        let foot = (self.position)(id) + plate.offset;
        let point = self.shot.project(foot, self.size.x / self.size.y)?;
        let distance = foot.distance(self.shot.position);
        let is_seen = distance < plate.max_distance && point.truncate().abs().max_element() < REACH;
        (plate.visible.get() && is_seen).then_some((point.truncate(), distance))
    }
}

/// A hash of all that [`compose`] reads, bindings apart.
pub(super) fn digest(world: &World, picture: &Picture) -> u64 {
    let mut digest = Digest::default();
    for (id, plate) in world.each::<Nameplate>() {
        let Some((point, distance)) = picture.place(id, plate) else { continue };
        digest.add(world.hash_row(world.id_of::<Nameplate>(), plate.words(), id.0));
        digest.float(point.x).float(point.y).float(distance);
    }
    digest.float(picture.size.x).float(picture.size.y).finish()
}

/// The nameplates in sight, the farthest first. One that names no fit screen leaves a `problem`.
pub(super) fn compose<'a>(
    library: &'a Library,
    scope: &Scope<'a>,
    picture: &Picture,
    problem: &mut Option<Diagnostic>,
) -> Option<Node> {
    let world = scope.world?;
    // Positive floats have the order of their bits.
    let rank = |(id, plate)| {
        Some((u64::from(picture.place(id, plate)?.1.to_bits()) << 32) | u64::from(id.0))
    };
    let mut nearest: Vec<u64> = world.each::<Nameplate>().filter_map(rank).collect();
    nearest.sort_unstable();

    let mut plates = Node::new(0, &library.plates);
    let mut composer = Composer::new(Reader::Player);
    for id in nearest.into_iter().take(MAX_NAMEPLATES).map(|rank| EntityId(rank as u32)) {
        if composer.is_full() {
            break;
        }
        let plate = world.get::<Nameplate>(id)?;
        let found = screen_of(library, world.arena.text(plate.screen));
        let Ok(screen) = found.map_err(|fault| *problem = Some(fault)) else { continue };
        let (point, distance) = picture.place(id, plate)?;
        if let Some(mut node) = composer.node(id.0, &screen.root, &scope.about(Val::Entity(id), 0))
        {
            let pixels = (Vec2::new(point.x, -point.y) + 1.0) * picture.size / 2.0;
            let opacity = ((1.0 - distance / plate.max_distance) / FADE).min(1.0);
            let rounded = |value: f32, steps: f64| (f64::from(value) * steps).round() / steps;
            node.say("x", rounded(pixels.x, 4.0));
            node.say("y", rounded(pixels.y, 4.0));
            node.say("opacity", rounded(opacity, 16.0));
            plates.children.push(node);
        }
    }
    plates.children.reverse();
    Some(plates)
}

/// Reports each nameplate that names no fit screen, whether or not it is in sight.
pub fn check_nameplates(world: &mut World) {
    let library = stack::library(world);
    let fault = |(id, plate): (_, &Nameplate)| {
        Some((id, screen_of(&library, world.arena.text(plate.screen)).err()?))
    };
    for (id, fault) in Vec::from_iter(world.each::<Nameplate>().filter_map(fault)) {
        world.report_on::<Nameplate>(id, fault);
    }
}

fn screen_of<'a>(library: &'a Library, name: &str) -> Result<&'a Screen, Diagnostic> {
    let fit = || library.screens.iter().filter(|screen| screen.mode == Mode::Nameplate);
    fit().find(|screen| screen.name == name).ok_or_else(|| {
        let cause = format!("A Nameplate names \"{name}\", which is no nameplate screen.");
        Diagnostic::warning("T1203", cause, suggest(name, fit().map(|screen| screen.name.as_str())))
    })
}
