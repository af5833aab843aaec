//! An entity of a preview, which is held at one moment of a clip by the calls that a script has.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};
use trefoil_animation::{Animator, Poser, Recipe, recipe, rig_of, set_rigs};
use trefoil_core::prelude::*;
use trefoil_engine::{Engine, Step};
use trefoil_rig::SharedRig;

/// A whole take, named as one of an Animator's `clips` names it.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Reel {
    /// The Animator's `source`.
    pub library: String,
    /// The clip's `name`.
    pub name: String,
    /// The clip's `source`.
    pub source: String,
    /// The clip's `take`.
    pub take: String,
    /// Whether its travel is taken out.
    pub in_place: bool,
}

/// The entity with the model.
pub struct Puppet<'a> {
    engine: &'a mut Engine,
    id: EntityId,
}

impl<'a> Puppet<'a> {
    /// The entity of that id, in a game that has no scripts.
    pub fn find(engine: &'a mut Engine, id: &str) -> Option<Self> {
        let id = engine.world().find(id).filter(|_| engine.scripts().systems.is_empty())?;
        Some(Self { engine, id })
    }

    /// Its model's rig, if anything in that can move.
    pub fn rig(&self) -> Option<SharedRig> {
        rig_of(self.engine.world(), self.id)
    }

    /// Lets a [`Reel`] name these files, beside the game's.
    pub fn lend(&mut self, mut rigs: BTreeMap<String, SharedRig>) {
        rigs.extend(self.engine.game().rigs.clone());
        set_rigs(self.engine.world_mut(), &rigs);
    }

    /// Makes the entity of that id, a shape of unit size, a floor for it to stand on.
    pub fn stand_on(&mut self, floor: &str) {
        let [min, max] = self.bounds();
        let size = (max - min).max_element().max(0.01);
        let scale = Vec3::new(1.1, 0.01, 1.1) * size;
        let position = ((min + max) / 2.0).with_y(min.y - scale.y / 2.0);
        let world = self.engine.world_mut();
        if let Some(floor) = world.find(floor) {
            world.set_pose(floor, Transform { scale, ..Transform::at(position) });
        }
    }

    /// Puts a take on it, and gives the take's duration. With none, or with one that cannot play,
    /// it stands as its model stores it.
    pub fn load(&mut self, reel: Option<&Reel>) -> Result<f32, Diagnostic> {
        let world = self.engine.world_mut();
        world.remove::<Animator>(self.id);
        self.tick();
        let Some(Reel { library, name, source, take, in_place }) = reel else { return Ok(0.0) };
        let clip = json!({ "name": name, "source": source, "take": take, "inPlace": in_place });
        let fields = json!({ "source": library, "start": name, "speed": 0, "clips": [clip] });
        let world = self.engine.world_mut();
        let row = world.encode(world.id_of::<Animator>(), &fields)?;
        world.insert_row(self.id, world.id_of::<Animator>(), &row);
        world.take_problems();
        world.forget_problems();
        self.tick();
        let world = self.engine.world_mut();
        let playing = world.call("animation.playing", &json!({ "entity": self.id }))?;
        let problem = world.take_problems().into_iter().next();
        if playing["name"] == **name {
            return Ok(playing["duration"].as_f64().unwrap_or_default() as f32);
        }
        self.load(None)?;
        // The engine tells of a fault only the first time that it compiles an Animator.
        Err(problem.unwrap_or_else(|| {
            let remedy = "Use clips of the same skeleton, or of a humanoid on a humanoid.";
            Diagnostic::warning("T1006", format!("{name:?} cannot play on this model."), remedy)
        }))
    }

    /// Holds it at a time of the take that it has.
    pub fn hold(&mut self, seconds: f32) -> Result<(), Diagnostic> {
        let world = self.engine.world_mut();
        let Some(animator) = world.get::<Animator>(self.id) else { return Ok(()) };
        let order: Value = json!({
            "entity": self.id, "name": world.arena.text(animator.start), "fade": 0,
            "hasLoop": true, "loop": false, "hasFrom": true, "from": seconds.max(0.0),
        });
        world.call("animation.play", &order)?;
        self.tick();
        Ok(())
    }

    /// Where each node of its rig is, in world space.
    pub fn places(&self) -> Vec<Vec3> {
        let (world, mut parts, mut poser) =
            (self.engine.world(), Recipe::default(), Poser::default());
        let Some(rig) = self.rig().filter(|_| recipe(world, self.id, &mut parts)) else {
            return Vec::new();
        };
        poser.pose(&parts, 1.0);
        let pose = world.pose(self.id);
        let place = |node| Transform::at(poser.model_from_node(node).w_axis.truncate());
        (0..rig.nodes.len() as u32).map(|node| pose.then(&place(node)).position).collect()
    }

    /// The least and the greatest corner of its model as that is stored, or of a bare skeleton.
    pub fn bounds(&self) -> [Vec3; 2] {
        let world = self.engine.world();
        let path = world.get::<trefoil_core::Model>(self.id).map(|it| world.arena.path(it.asset));
        let mesh = path.and_then(|path| world.models.get(path)).filter(|it| it.min != it.max);
        mesh.map(|model| [model.min, model.max]).unwrap_or_else(|| {
            let rig = self.rig().unwrap_or_default();
            let nodes = rig.in_model_space(&rig.rest());
            let places = || nodes.iter().map(|it| it.w_axis.truncate());
            [places().reduce(Vec3::min), places().reduce(Vec3::max)].map(Option::unwrap_or_default)
        })
    }

    fn tick(&mut self) {
        while !matches!(self.engine.resume(), Step::Done) {}
    }
}
