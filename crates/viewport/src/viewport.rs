//! The state of one view of a world, and the answers to a page's requests.

use serde_json::{Value, json};
use trefoil_core::prelude::*;
use trefoil_core::{CameraShot, Model};
use trefoil_frame::Framer;

use crate::edits::{Member, round};
use crate::gizmo::{Drag, Gizmo};
use crate::landing::{Landing, dropped, span};
use crate::lens::Lens;
use crate::overlay::{Icon, Wires, icons, shown_pose};
use crate::picking::{boxed, clicked, whole};
use crate::recipes::Site;
use crate::solid::Extent;
use crate::survey::{Family, Sight, find};
use crate::{Keys, Layers, Lookout, Recipe, Request, Tools};

/// What is framed round an entity that draws nothing, in metres.
const SURROUNDINGS: f32 = 3.0;

/// A camera, a selection and the tools. It keeps no entity's id from one request to the next other
/// than by label, so it outlasts a change of world.
#[derive(Default)]
pub struct Viewport {
    lookout: Lookout,
    size: Vec2,
    selection: Vec<String>,
    tools: Tools,
    layers: Layers,
    drag: Option<Drag>,
    wires: Wires,
}

impl Viewport {
    /// Makes a framer draw through its camera.
    pub fn aim(&self, framer: &mut Framer) {
        framer.look_from(self.lookout.shot(), Some(self.lookout.distance));
    }

    /// The ends of the lines of colliders, lights and cameras: each a position and a tone.
    pub fn wires(&mut self, world: &World, framer: &Framer) -> Vec<[f32; 4]> {
        let selected = Family::of(world, &self.selected(world));
        self.wires.draw(&self.sight(world, framer), self.layers, &selected)
    }

    /// The batch, the pose and the first triangle of each cluster of the last frame that draws the
    /// selection or a descendant of it.
    pub fn outlined(&self, world: &World, framer: &Framer) -> Vec<[u32; 3]> {
        let (frame, selected) = (framer.frame(), Family::of(world, &self.selected(world)));
        let batches = (0..).zip(&frame.batches).filter(|_| !self.selection.is_empty());
        (batches.flat_map(|(batch, clusters)| clusters.iter().map(move |it| (batch, it))))
            .filter(|(_, it)| frame.pose(it).is_some_and(|pose| selected.has(pose.slot as u32)))
            .map(|(batch, it)| [batch, it.pose, it.first_triangle & !trefoil_frame::DEPTH_ONLY])
            .collect()
    }

    /// Carries a request out. `framer` follows `world`.
    pub fn answer(&mut self, world: &World, framer: &Framer, request: Request) -> Value {
        let (sight, lookout) = (self.sight(world, framer), self.lookout);
        let lens = sight.lens;
        let selected = || self.selected(world);
        let gizmo = || Gizmo::of(world, &selected(), &self.tools);
        let depth_at = |at| {
            let ray = lens.ray(at);
            sight.survey().cast(&ray).map(|hit| lens.depth(ray.at(hit.distance)))
        };
        match request {
            Request::Resize { size } => self.size = size,
            Request::Select { ids } => self.selection = ids,
            Request::Configure { tools, layers } => (self.tools, self.layers) = (tools, layers),

            Request::Lookout => return json!(lookout),
            Request::Look { from } => {
                let first = || Lookout::first(world, &sight.survey(), lens.size.x / lens.size.y);
                self.look(from.unwrap_or_else(first));
            }
            Request::Adopt => self.look(adopted(&sight, framer)),
            Request::Orbit { by } => {
                // A view along an axis is flat only for as long as it is along the axis.
                let is_flat = lookout.is_flat && lookout.axis().is_none();
                self.look(Lookout { is_flat, ..lookout.orbited(by) });
            }
            Request::Turn { by } => self.look(lookout.turned(by)),
            Request::Fly { by } => {
                let by = lookout.rotation() * by.with_y(0.0) + Vec3::Y * by.y;
                self.look(Lookout { is_flat: false, ..lookout.moved(by) });
            }
            Request::Focus { at } => {
                self.look(depth_at(at).map_or(lookout, |it| lookout.focused(it)))
            }
            Request::Pan { by } => {
                let by = Vec3::new(-by.x, by.y, 0.0) * lens.pixel(lookout.target);
                self.look(lookout.moved(lookout.rotation() * by));
            }
            Request::Zoom { at, factor } => {
                let ray = lens.ray(at);
                let about = ray.to_plane(lookout.target, lens.forward()).map(|far| ray.at(far));
                self.look(lookout.zoomed(about.unwrap_or(lookout.target), factor));
            }
            Request::Frame { all } => {
                return json!(self.framed(&sight, &if all { Vec::new() } else { selected() }));
            }
            Request::Side { side } => return json!(lookout.seen_from(side)),
            Request::Glide { from, to, share } => self.look(from.toward(&to, share)),

            Request::Overlay => return self.overlay(&sight, gizmo()),
            Request::Hover { at } => return json!(gizmo().and_then(|it| it.handle_at(&lens, at))),
            Request::Press { at } => {
                self.drag = Drag::begin(world, &selected(), &self.tools, lens, at);
                return json!(self.drag.as_ref().map(|drag| drag.handle));
            }
            Request::Drag { at, keys } => {
                let step = self.drag.as_mut().and_then(|drag| drag.to(at, &self.tools, keys));
                return json!(
                    step.map(|(commands, words)| json!({ "commands": commands, "words": words }))
                );
            }
            Request::Release => self.drag = None,

            Request::Pick { at, is_adding } => {
                let id = clicked(&sight, &self.icons(&sight), at, &selected(), is_adding);
                return json!(id.map(|id| world.label(id)));
            }
            Request::Box { from, to } => {
                let ids = boxed(&sight, &self.icons(&sight), from, to);
                return ids.into_iter().map(|id| world.label(id)).collect();
            }
            Request::Locate { id } => return json!(self.locate(&sight, &id)),
            Request::Project { point } => return json!(lens.project(point)),

            Request::Make { recipe, at, ghost, keys } => {
                let ghost = ghost.and_then(|label| find(world, &label));
                return self.make(&sight, &recipe, at.unwrap_or(lens.size / 2.0), ghost, keys);
            }
            Request::Models { id } => {
                let parts = find(world, &id).map(|id| world.subtree(id)).unwrap_or_default();
                let models = parts.into_iter().filter_map(|id| world.get::<Model>(id));
                let paths = models.map(|model| world.arena.path(model.asset));
                return paths.filter(|path| !path.is_empty()).collect();
            }
            Request::Drop => return json!(dropped(&sight, &selected())),
            Request::Nudge { by } => {
                let turn = Quat::from_rotation_y(
                    round(lookout.yaw_degrees / 90.0, 0) * 90_f32.to_radians(),
                );
                let by = (turn * by).round() * self.tools.move_step;
                let members = Member::all(world, &selected());
                return json!(members.iter().flat_map(|it| it.shifted(by)).collect::<Vec<_>>());
            }
            Request::Align => {
                let (position, rotation) = (lookout.eye(), lookout.rotation());
                let active = Member::all(world, &selected()).pop();
                let posed = |it: Member| it.posed(&Transform { position, rotation, ..it.pose });
                return json!(active.map(posed).unwrap_or_default());
            }
        }
        Value::Null
    }

    fn look(&mut self, from: Lookout) {
        self.lookout = from.checked().unwrap_or(self.lookout);
    }

    fn sight<'w>(&self, world: &'w World, framer: &Framer) -> Sight<'w> {
        let lens = Lens { shot: self.lookout.shot(), size: self.size.max(Vec2::ONE) };
        Sight { world, lens, stand_in: framer.stand_in() }
    }

    fn selected(&self, world: &World) -> Vec<EntityId> {
        self.selection.iter().filter_map(|label| find(world, label)).collect()
    }

    fn icons(&self, sight: &Sight) -> Vec<Icon> {
        let selected = Family::of(sight.world, &self.selected(sight.world));
        if self.layers.icons { icons(sight, &selected) } else { Vec::new() }
    }

    fn overlay(&self, sight: &Sight, gizmo: Option<Gizmo>) -> Value {
        let marks = gizmo.map(|gizmo| match &self.drag {
            Some(drag) => drag.marks(&gizmo, &sight.lens),
            None => gizmo.marks(&sight.lens),
        });
        // The world's axes as the camera has them: to the right, up and toward the eye.
        let axes = Vec3::AXES.map(|axis| self.lookout.rotation().conjugate() * axis);
        json!({ "marks": marks, "icons": self.icons(sight), "axes": axes, "lookout": self.lookout })
    }

    /// With no entities, it shows everything.
    fn framed(&self, sight: &Sight, ids: &[EntityId]) -> Lookout {
        let world = sight.world;
        let extent_of = |&id: &EntityId| {
            let around =
                || Extent::around(shown_pose(world, id).position, Vec3::splat(SURROUNDINGS));
            sight.survey_of(world.subtree(id)).extent().unwrap_or_else(around)
        };
        let extent =
            ids.iter().map(extent_of).reduce(Extent::union).or_else(|| sight.survey().extent());
        let aspect = sight.lens.size.x / sight.lens.size.y;
        let framed = extent.and_then(|extent| self.lookout.framing(extent, aspect).checked());
        framed.unwrap_or_default()
    }

    fn make(
        &self,
        sight: &Sight,
        recipe: &Recipe,
        at: Vec2,
        ghost: Option<EntityId>,
        keys: Keys,
    ) -> Value {
        json!(recipe.commands(&Site {
            world: sight.world,
            landing: Landing::under(sight, at, self.lookout.target, ghost.as_slice()),
            step: self.tools.step(self.tools.move_step, keys),
            extent: ghost.and_then(|id| span(sight, id)),
            yaw_degrees: self.lookout.yaw_degrees,
        }))
    }

    /// Tries the middle of each of its parts, and then places nearer to their corners.
    fn locate(&self, sight: &Sight, label: &str) -> Option<Vec2> {
        let (world, id, icons) = (sight.world, find(sight.world, label)?, self.icons(sight));
        let parts = sight.survey_of(world.subtree(id)).solids;
        let points = [0.0, 0.4, 0.8].into_iter().flat_map(|share| {
            parts.iter().take(8).flat_map(move |solid| {
                let corners = solid.corners();
                let middle = corners[0].midpoint(corners[7]);
                corners.into_iter().map(move |corner| middle.lerp(corner, share)).rev()
            })
        });
        let own = icons.iter().filter(|icon| icon.entity == id).map(|icon| icon.at);
        let mut pixels = own.chain(points.filter_map(|point| sight.lens.project(point)));
        pixels.find(|&at| {
            let is_shown = at.clamp(Vec2::ZERO, sight.lens.size) == at;
            is_shown && clicked(sight, &icons, at, &[], false) == Some(whole(world, id))
        })
    }
}

/// The view of the game's camera, or else of its last frame, orbiting what is in its middle.
fn adopted(sight: &Sight, framer: &Framer) -> Lookout {
    let view = framer.frame().scenery.view;
    let shot = CameraShot::shown(sight.world).unwrap_or(CameraShot {
        position: view.eye,
        rotation: Quat::from_array(view.rotation),
        half_height: view.half_height(0.0),
        slope: view.half_height(1.0) - view.half_height(0.0),
        ..sight.lens.shot
    });
    let size = sight.lens.size;
    let hit = sight.survey().cast(&Lens { shot, size }.ray(size / 2.0));
    let depth = hit.map_or(10.0, |hit| hit.distance.clamp(2.0, 100.0));
    Lookout::adopting(&shot, depth, size.x / size.y)
}
