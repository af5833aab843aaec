//! What an engine says of an `Animator`: what it can play and read, what is wrong with it, and what
//! it is playing.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};
use trefoil_animation::{Animator, rig_of};
use trefoil_core::prelude::*;
use trefoil_core::{Blueprint, Field, Kind, Model, Name, Role, Schema};
use trefoil_engine::{Engine, Game, Scripts, Step};
use trefoil_rig::SharedRig;

/// An Animator as its first tick finds it.
#[derive(Debug, Serialize)]
pub struct Review {
    /// The `name` and `duration` of each clip that it can play.
    pub clips: Value,
    /// What `trefoil check` would say of it.
    pub problems: Vec<Diagnostic>,
}

impl Review {
    /// Tries an Animator on the model at `model`, in a world of its own. `scripted` are the schemas
    /// of the project's scripts, which conditions may name.
    pub fn of(
        rigs: &BTreeMap<String, SharedRig>,
        scripted: &[Schema],
        model: &str,
        animator: &Value,
    ) -> Result<Self, Diagnostic> {
        let components = [("Model", json!({ "asset": model })), ("Animator", animator.clone())];
        let components = components.into_iter().map(|(name, it)| (name.to_owned(), it)).collect();
        let label = "this entity";
        let entities = vec![Blueprint { id: label.to_owned(), components, ..Blueprint::default() }];
        let scripts = Scripts { schemas: scripted.to_vec(), ..Scripts::default() };
        let game = Game { entities, rigs: rigs.clone(), scripts, ..Game::default() };
        let mut engine = Engine::new(game, 0)?;
        while !matches!(engine.resume(), Step::Done) {}
        let world = engine.world_mut();
        let clips = world.call("animation.clips", &json!({ "entity": world.find(label) }))?;
        let mut problems = world.take_problems();
        problems.retain(|it| it.subject.as_ref().is_some_and(|it| it.component == "Animator"));
        Ok(Self { clips, problems })
    }
}

/// The `id`, `name` and `model` of up to `most` entities whose models can move, in their order.
pub fn animated(world: &World, most: usize) -> Vec<Value> {
    let mut found =
        Vec::from_iter(world.each::<Model>().filter(|it| rig_of(world, it.0).is_some()));
    found.sort_by_key(|(id, _)| id.slot());
    let describe = |(id, model): (EntityId, &Model)| {
        let name = world.get::<Name>(id).map_or("", |it| world.arena.text(it.name));
        json!({ "id": world.label(id), "name": name, "model": world.arena.path(model.asset) })
    };
    found.into_iter().take(most).map(describe).collect()
}

/// What a layer of an entity in a game is playing, as `animation.playing` tells a script. Layer 0
/// is the base. It asks nothing that the engine would report, so a game goes on as it would have.
pub fn playing(world: &mut World, label: &str, layer: usize) -> Option<Value> {
    let id = world.labelled(label).ok().filter(|&id| rig_of(world, id).is_some())?;
    let layers = world.arena.list(world.get::<Animator>(id)?.layers);
    let name = match layer.checked_sub(1).map(|index| layers.get(index).filter(|_| index < 16)) {
        None => String::new(),
        Some(it) => match world.arena.text(it?.name) {
            "" => layer.to_string(),
            name => name.to_owned(),
        },
    };
    let status = world.call("animation.playing", &json!({ "entity": id, "name": name })).ok()?;
    (!status.is_null()).then_some(status)
}

/// The fields of these components and of every resource that a condition or a blend can read, each
/// with a test of it to start from.
pub fn readable_fields(schemas: &[Schema], components: &[String]) -> Vec<[String; 2]> {
    let is_at_hand = |it: &&Schema| it.role == Role::Resource || components.contains(&it.name);
    let mut schemas = Vec::from_iter(schemas.iter().filter(|it| !it.internal).filter(is_at_hand));
    schemas.sort_by_key(|it| it.role == Role::Resource);
    let mut found = Vec::new();
    for schema in schemas.into_iter().filter(|it| it.name != "Animator") {
        gather(&schema.name, &schema.fields, &mut found);
    }
    found
}

fn gather(owner: &str, fields: &[Field], found: &mut Vec<[String; 2]>) {
    for field in fields {
        let path = format!("{owner}.{}", field.name);
        let (parts, test): (&[&str], _) = match &field.kind {
            Kind::F32 | Kind::I32 => (&[""], " > 0".to_owned()),
            Kind::Bool | Kind::Entity => (&[""], String::new()),
            Kind::Enum { options } => {
                (&[""], format!(" == {}", options.first().map_or("", |it| it)))
            }
            Kind::Vec2 => (&[".length", ".x", ".y"], " > 0".to_owned()),
            Kind::Vec3 => (
                &[".level", ".length", ".x", ".y", ".z", ".forward", ".right", ".up"],
                " > 0".to_owned(),
            ),
            Kind::Record { fields } => {
                gather(&path, fields, found);
                continue;
            }
            _ => continue,
        };
        found.extend(
            parts.iter().map(|part| [format!("{path}{part}"), format!("{path}{part}{test}")]),
        );
    }
}
