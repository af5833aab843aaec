//! The state of one view of a world, and the answers to a page's requests.

use serde_json::{Value, json};
use trefoil_core::prelude::*;
use trefoil_frame::Framer;

use crate::edits::{Member, adopt, round};
use crate::framing::{adopted, framed};
use crate::gizmo::{Drag, Gizmo};
use crate::landing::{Landing, dropped, span};
use crate::lens::Lens;
use crate::overlay::{Icon, Wires, icons};
use crate::picking::{boxed, clicked, locate};
use crate::recipes::Site;
use crate::survey::{Family, Sight};
use crate::{Layers, Lookout, Request, Tools};

/// What a viewport looks at.
#[derive(Clone, Copy)]
pub struct Staged<'w> {
    /// A level, or a game.
    pub world: &'w World,
    /// It follows that world.
    pub framer: &'w Framer,
    /// Whether the entity with a label is an instance of a prefab, which a world does not know.
    pub is_instance: &'w dyn Fn(&str) -> bool,
    /// Whether the world is a prefab, in which all that is made must go under the one root.
    pub is_prefab: bool,
}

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
    pub fn wires(&mut self, staged: Staged) -> Vec<[f32; 4]> {
        let selected = Family::of(staged.world, &self.selected(staged.world));
        self.wires.draw(&self.sight(staged), self.layers, &selected)
    }

    /// The batch, the pose and the first triangle of each cluster of the last frame that draws the
    /// selection or a descendant of it.
    pub fn outlined(&self, Staged { world, framer, .. }: Staged) -> Vec<[u32; 3]> {
        let (frame, selected) = (framer.frame(), Family::of(world, &self.selected(world)));
        let batches = (0..).zip(frame.batches.iter()).filter(|_| !self.selection.is_empty());
        (batches.flat_map(|(batch, clusters)| clusters.iter().map(move |it| (batch, it))))
            .filter(|(_, it)| frame.pose(it).is_some_and(|pose| selected.has(pose.slot as u32)))
            .map(|(batch, it)| [batch, it.pose, it.first_triangle & !trefoil_frame::DEPTH_ONLY])
            .collect()
    }

    /// Carries a request out.
    pub fn answer(&mut self, staged: Staged, request: Request) -> Value {
        let (sight, lookout) = (self.sight(staged), self.lookout);
        let Sight { world, lens, .. } = sight;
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
            Request::Adopt => self.look(adopted(&sight, staged.framer)),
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
                return json!(framed(&sight, lookout, &if all { Vec::new() } else { selected() }));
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
            Request::Locate { id } => {
                return json!(world.find_labelled(&id).and_then(|id| locate(
                    &sight,
                    &self.icons(&sight),
                    id
                )));
            }
            Request::Project { point } => return json!(lens.project(point)),

            Request::Make { recipe, at, ghost, keys } => {
                let ghost = ghost.and_then(|label| world.find_labelled(&label));
                let under = |at| Landing::under(&sight, at, lookout.target, ghost.as_slice());
                let middle = || under(lens.size / 2.0).underfoot(&sight, ghost.as_slice());
                let mut commands = recipe.commands(&Site {
                    world,
                    landing: at.map_or_else(middle, under),
                    step: self.tools.step(self.tools.move_step, keys),
                    extent: ghost.and_then(|id| span(&sight, id)),
                    yaw_degrees: lookout.yaw_degrees,
                });
                let is_root = |&id: &EntityId| world.parent(id).is_none() && Some(id) != ghost;
                if let Some(root) =
                    staged.is_prefab.then(|| world.entities().find(is_root)).flatten()
                {
                    adopt(world, root, &mut commands);
                }
                return json!(commands);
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

    fn sight<'w>(&self, Staged { world, framer, is_instance, .. }: Staged<'w>) -> Sight<'w> {
        let lens = Lens { shot: self.lookout.shot(), size: self.size.max(Vec2::ONE) };
        Sight { world, lens, stand_in: framer.stand_in(), is_instance }
    }

    fn selected(&self, world: &World) -> Vec<EntityId> {
        self.selection.iter().filter_map(|label| world.find_labelled(label)).collect()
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
}
