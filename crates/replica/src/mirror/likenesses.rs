//! Shows what sublevels hold while the level that places them is edited. A likeness is how an entity
//! looks and nothing more: it has no id, is under the entity that places it, and is in no file.

use std::borrow::Cow;
use std::collections::BTreeMap;

use trefoil_core::{Blueprint, EntityId, World};
use trefoil_document::MAX_LEVEL_ENTITIES;
use trefoil_stream::Sublevel;

use super::rows::Dresser;
use crate::stock::Stock;
use crate::{Flat, HashMap, HashSet};

/// A sublevel's own sun, sky and cameras would take the place of the level's.
const SHOWN: [&str; 10] = [
    "Transform",
    "Model",
    "Shape",
    "Geometry",
    "Appearance",
    "Sprite",
    "WorldText",
    "PointLight",
    "SpotLight",
    "Sublevel",
];

/// The levels that have been fetched to be shown inside others.
#[derive(Default)]
pub(crate) struct Sublevels {
    by_path: HashMap<String, Vec<Blueprint>>,
    /// Those that have changed since the world was last brought up to date.
    renewed: HashSet<String>,
}

impl Sublevels {
    /// Takes what came of asking for `paths`.
    pub fn supply(&mut self, paths: &[String], mut levels: BTreeMap<String, Vec<Blueprint>>) {
        for path in paths {
            let (old, new) = (self.by_path.remove(path), levels.remove(path));
            self.renewed.extend((old != new).then(|| path.clone()));
            self.by_path.extend(new.map(|new| (path.clone(), new)));
        }
    }
}

struct Likeness {
    /// Of the level that it shows.
    path: String,
    /// The parent of all that it shows.
    holder: EntityId,
    /// The assets that it was made without.
    lacking: Vec<String>,
}

/// By the entities that place them.
#[derive(Default)]
pub(crate) struct Likenesses(BTreeMap<EntityId, Likeness>);

impl Likenesses {
    /// Makes those that are missing or out of date.
    /// Adds the assets that they need to `wanted`, and gives whether the world has changed.
    pub fn update(
        &mut self,
        world: &mut World,
        stock: &Stock,
        sublevels: &mut Sublevels,
        wanted: &mut HashSet<String>,
    ) -> bool {
        let (epoch, renewed) = (world.layout_epoch(), std::mem::take(&mut sublevels.renewed));
        let is_stale = |world: &World, anchor, it: &Likeness| {
            path_of(world, anchor) != it.path
                || renewed.contains(&it.path)
                || it.lacking.iter().any(|asset| stock.settled.contains(asset))
        };
        for (&anchor, likeness) in &self.0 {
            if is_stale(world, anchor, likeness) {
                world.destroy(likeness.holder);
            }
        }
        self.0.retain(|_, likeness| world.is_alive(likeness.holder));

        let mut pending = world.ids::<Sublevel>();
        pending.retain(|anchor| !self.0.contains_key(anchor));
        while let Some(anchor) = pending.pop() {
            let path = path_of(world, anchor).to_owned();
            let Some(blueprints) = sublevels.by_path.get(&path) else { continue };
            let is_cycle = world.ancestors(anchor).any(|above| {
                self.0.get(&above).is_some_and(|it| it.path == path && is_under(world, anchor, it))
            });
            let has_room = world.slots() as usize + blueprints.len() < 2 * MAX_LEVEL_ENTITIES;
            if !is_cycle
                && has_room
                && let Some((holder, lacking)) = make(world, stock, anchor, blueprints)
            {
                pending.extend(
                    world.subtree(holder).into_iter().filter(|&it| world.has::<Sublevel>(it)),
                );
                wanted.extend(lacking.iter().cloned());
                self.0.insert(anchor, Likeness { path, holder, lacking });
            }
        }
        epoch != world.layout_epoch()
    }
}

fn is_under(world: &World, id: EntityId, likeness: &Likeness) -> bool {
    world.ancestors(id).any(|above| above == likeness.holder)
}

fn path_of(world: &World, anchor: EntityId) -> &str {
    world.get::<Sublevel>(anchor).map_or("", |it| world.arena.path(it.level))
}

/// Gives the holder, and the assets that are not there yet.
fn make(
    world: &mut World,
    stock: &Stock,
    anchor: EntityId,
    blueprints: &[Blueprint],
) -> Option<(EntityId, Vec<String>)> {
    let holder = world.spawn().ok()?;
    world.set_parent(holder, Some(anchor)).ok()?;
    let ids = blueprints.iter().map(|it| Some((it.id.as_str(), world.spawn().ok()?)));
    let ids: HashMap<&str, EntityId> = ids.flatten().collect();
    let mut dresser = Dresser::new(world, stock);
    for blueprint in blueprints {
        let Some(&id) = ids.get(blueprint.id.as_str()) else { continue };
        let parent = blueprint.parent.as_deref().and_then(|it| ids.get(it)).unwrap_or(&holder);
        world.set_parent(id, Some(*parent)).ok();
        let shown = blueprint.components.iter().filter(|(name, _)| SHOWN.contains(&name.as_str()));
        let components = Cow::Owned(shown.map(|(name, it)| (name.clone(), it.clone())).collect());
        dresser.dress(
            world,
            id,
            &Flat { id: "".into(), name: "".into(), parent: None, components },
        );
    }
    Some((holder, dresser.lacking))
}
