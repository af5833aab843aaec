//! Turns entities into a prefab, and leaves an instance of it in their place.

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value, json};
use trefoil_core::glam::{Quat, Vec3};
use trefoil_core::{Diagnostic, Transform};

use super::{Prefabber, object, refusal, tidy, written};
use crate::edit::lookup::{owner, position, positions};
use crate::flatten::{expand, scoped};
use crate::link::MAX_PARENT_DEPTH;
use crate::model::{Components, Entity, Kind, Scene};
use crate::ulid::Ulids;

/// The fields of a root's `Transform` that say where an instance is, and not what it is.
const PLACEMENT: [&str; 2] = ["position", "rotation"];

/// What [`Prefabber::make`] gives.
#[derive(Debug)]
pub struct Made {
    /// The scene, with the instance.
    pub scene: Scene,
    /// The new prefab.
    pub prefab: Scene,
    /// The instance's id.
    pub instance: String,
}

/// An entity and its ancestors, from the top down, each with its own transform.
type Lineage = Vec<(String, Transform)>;

impl Prefabber<'_> {
    /// Makes a prefab called `name`, for the file at `path`, of `chosen` and their descendants.
    ///
    /// One entity becomes the root, and the instance takes its id. Several get a new root below their
    /// middle. References into them follow; those out of them stay on the instance, as overrides.
    pub fn make(
        &self,
        chosen: &[String],
        (path, name): (&str, &str),
        ids: &mut Ulids,
    ) -> Result<Made, Diagnostic> {
        let (all, by_id) = (&self.scene.entities, positions(self.scene));
        let place = |id: &String| {
            by_id.get(id.as_str()).map_or_else(|| position(self.scene, id), |&at| Ok(at))
        };
        let chosen = chosen.iter().map(place).collect::<Result<HashSet<_>, _>>()?;
        let entry_of = |id: &str| owner(self.scene, &by_id, id).map(|(at, _)| at);
        let is_below = |at: usize| {
            let upward = std::iter::successors(Some(at), |&at| entry_of(all[at].parent.as_ref()?));
            upward.skip(1).take(MAX_PARENT_DEPTH).any(|above| chosen.contains(&above))
        };
        let members =
            Vec::from_iter((0..all.len()).filter(|at| chosen.contains(at) || is_below(*at)));
        let mut parts = Vec::from_iter(members.iter().map(|&at| all[at].clone()));
        let tops = Vec::from_iter((0..parts.len()).filter(|&part| !is_below(members[part])));

        let (root, mut instance) = match tops[..] {
            [] => return Err(refusal("There is nothing to make a prefab of.", "Name an entity.")),
            [top] => (parts[top].id.clone(), lift(&mut parts[top])),
            _ => {
                let (parent, middle) = self.gather(&mut parts, &tops, &by_id);
                let root = if by_id.contains_key("root") { ids.make() } else { "root".to_owned() };
                tops.iter().for_each(|&top| parts[top].parent = Some(root.clone()));
                let components = transform(Map::new());
                let name = name.to_owned();
                parts.insert(0, Entity { id: root.clone(), name, components, ..Entity::default() });
                let components = transform(placed_at(middle));
                (root, Entity { id: ids.make(), parent, components, ..Entity::default() })
            }
        };
        instance.prefab = Some(path.to_owned());

        let id = instance.id.clone();
        let is_member = |at: usize| members.binary_search(&at).is_ok();
        let outer =
            |local: &str| entry_of(local).is_some_and(is_member).then(|| scoped(&id, &root, local));
        for part in &mut parts {
            let own = (part.id != root).then(|| part.id.clone());
            self.leave_outward(
                &mut part.components,
                written(&mut instance, own.as_deref()),
                &outer,
            );
            for (child, components) in &mut part.overrides {
                let kept = written(&mut instance, Some(&format!("{}/{child}", part.id)));
                self.leave_outward(object(components), kept, &outer);
            }
        }
        tidy(&mut instance);

        let mut scene = self.scene.clone();
        scene.entities.iter_mut().for_each(|entity| self.follow(entity, &outer));
        scene.entities[members[0]] = instance;
        let mut places = 0..;
        scene
            .entities
            .retain(|_| places.next().is_some_and(|at| at == members[0] || !is_member(at)));
        let prefab = Scene { name: name.to_owned(), entities: parts, ..Scene::new(Kind::Prefab) };
        Ok(Made { scene, prefab, instance: id })
    }

    /// A prefab cannot refer to what is outside it. So each field that does is copied to `kept`, and
    /// those references are emptied.
    fn leave_outward(
        &self,
        components: &mut Components,
        kept: &mut Components,
        outer: &dyn Fn(&str) -> Option<String>,
    ) {
        for (name, fields) in components {
            for (field, value) in fields.as_object_mut().into_iter().flatten() {
                let mut whole = value.clone();
                self.rewrite((name, field), value, &mut |id| outer(id).map(|_| id).into());
                if *value != whole {
                    let mut scope = |id: &str| outer(id).unwrap_or_else(|| id.to_owned()).into();
                    self.rewrite((name, field), &mut whole, &mut scope);
                    object(kept.entry(name).or_insert(Value::Null)).insert(field.clone(), whole);
                }
            }
        }
    }

    /// Makes the transforms of `tops` start from one point: the middle of their positions, at the
    /// height of the lowest. Gives their nearest shared ancestor, and that point in its space.
    fn gather(
        &self,
        parts: &mut [Entity],
        tops: &[usize],
        by_id: &HashMap<&str, usize>,
    ) -> (Option<String>, Vec3) {
        let lines = Vec::from_iter(tops.iter().map(|&top| self.lineage(&parts[top].id, by_id)));
        let is_shared = |depth: &usize| {
            lines.iter().all(|line| depth + 1 < line.len() && line[*depth].0 == lines[0][*depth].0)
        };
        let shared = (0..).take_while(is_shared).count();
        let pose = |line: &Lineage| {
            let steps = line.iter().skip(shared).map(|(_, step)| *step);
            steps.reduce(|above, step| above.then(&step)).unwrap_or_default()
        };
        let poses = Vec::from_iter(lines.iter().map(pose));
        let (min, max) = (poses.iter()).fold((Vec3::MAX, Vec3::MIN), |(min, max), it| {
            (min.min(it.position), max.max(it.position))
        });
        let middle = min.midpoint(max).with_y(min.y);
        for ((&top, line), pose) in tops.iter().zip(&lines).zip(poses) {
            let mut fields = placed_at(pose.position - middle);
            if line.len() > shared + 1 {
                fields.insert("rotation".to_owned(), json!(pose.rotation));
                fields.insert("scale".to_owned(), json!(pose.scale));
            }
            self.absorb(&mut parts[top], None, transform(fields));
        }
        (shared.checked_sub(1).map(|depth| lines[0][depth].0.clone()), middle)
    }

    fn lineage(&self, id: &str, by_id: &HashMap<&str, usize>) -> Lineage {
        let (mut line, mut next) = (Lineage::new(), Some(id.to_owned()));
        while let Some(id) = next.take().filter(|_| line.len() <= MAX_PARENT_DEPTH) {
            let Some((at, _)) = owner(self.scene, by_id, &id) else { break };
            let entry = &self.scene.entities[at];
            let prefab = entry.prefab.as_ref().and_then(|path| self.prefabs.get(path));
            let flat = prefab.map(|prefab| expand(entry.clone(), prefab, self.registry));
            let found = flat.iter().flatten().find(|it| it.id == id);
            let (parent, components) =
                found.map_or((&entry.parent, &entry.components), |it| (&it.parent, &it.components));
            next.clone_from(parent);
            line.push((id, transform_of(components)));
        }
        line.reverse();
        line
    }
}

/// Takes from the entity that becomes a root what belongs to its instance, and gives that.
fn lift(top: &mut Entity) -> Entity {
    let mut instance =
        Entity { id: top.id.clone(), parent: top.parent.take(), ..Entity::default() };
    if let Some(Value::Object(fields)) = top.components.get_mut("Transform") {
        let placed = PLACEMENT.iter().filter_map(|&name| fields.shift_remove_entry(name));
        let placed = Map::from_iter(placed);
        if !placed.is_empty() {
            instance.components = transform(placed);
        }
    }
    instance
}

fn transform(fields: Map<String, Value>) -> Components {
    Map::from_iter([("Transform".to_owned(), fields.into())])
}

fn placed_at(position: Vec3) -> Map<String, Value> {
    Map::from_iter([("position".to_owned(), json!(position))])
}

fn transform_of(components: &Components) -> Transform {
    let field = |name: &str| components.get("Transform").and_then(|it| it.get(name)).cloned();
    let vector = |name| serde_json::from_value::<Vec3>(field(name)?).ok();
    let rotation = field("rotation").and_then(|it| serde_json::from_value::<Quat>(it).ok());
    let (position, scale) = (vector("position").unwrap_or_default(), vector("scale"));
    Transform {
        position,
        rotation: rotation.unwrap_or_default(),
        scale: scale.unwrap_or(Vec3::ONE),
    }
    .normalized()
}
