//! A world's entities in the order of their file, and which of them are listed. It holds no text
//! of theirs, so making it anew allocates next to nothing.

use trefoil_core::{EntityId, Name, SchemaId, World};
use trefoil_document::Prefabs;

use crate::{HashMap, Replica};

/// An entity with more children than this starts folded, as an instance does.
const MOST_UNFOLDED: usize = 50;
/// A shorter word would be found in the names of most components.
const SHORTEST_COMPONENT_WORD: usize = 3;

pub(super) struct Node {
    pub entity: EntityId,
    pub parent: Option<usize>,
    pub depth: u32,
    pub origin: &'static str,
    pub children: usize,
    pub is_open: bool,
    pub is_match: bool,
}

#[derive(Default)]
pub(crate) struct Nodes {
    /// Each before its descendants.
    pub(super) all: Vec<Node>,
    /// The place in `all` of the entity in each slot.
    pub(super) by_slot: Vec<usize>,
    /// The places of those that are listed, ascending.
    pub(super) listed: Vec<usize>,
    pub(super) matches: usize,
    /// Those of the filter, in lower case.
    pub(super) words: Vec<String>,
    /// For each file, the entities that a person has opened or folded.
    folds: HashMap<String, HashMap<String, bool>>,
    path: String,
}

impl Nodes {
    pub fn rebuild(
        &mut self,
        world: &World,
        replica: Option<&Replica>,
        prefabs: &Prefabs,
        is_playing: bool,
    ) {
        replica.map_or("", Replica::path).clone_into(&mut self.path);
        let slots = world.slots() as usize;
        let (mut origins, mut children) = (vec![None; slots], vec![Vec::new(); slots]);
        let mut file = |id: Option<EntityId>, origin| {
            if let Some(id) = id.filter(|id| origins[id.slot() as usize].is_none()) {
                origins[id.slot() as usize] = Some(origin);
                children[world.parent(id).map_or(0, EntityId::slot) as usize].push(id);
            }
        };
        // An instance's own parts come before whatever else has been put under it.
        let entries = Vec::from_iter(replica.into_iter().flat_map(Replica::entities));
        for entry in &entries {
            let Some(prefab) = entry.prefab.as_ref().and_then(|path| prefabs.get(path)) else {
                continue;
            };
            for part in prefab.iter().skip(1) {
                file(world.find(&[&entry.id, "/", &part.id].concat()), "part");
            }
        }
        // Most entities lie in the slot after that of the entry before, which spares a search.
        let mut next = 1;
        for entry in entries {
            let near = world.at_slot(next).filter(|&id| texts(world, id)[0] == entry.id);
            let id = near.or_else(|| world.find(&entry.id));
            next = id.map_or(next, |id| id.slot() + 1);
            file(id, if entry.prefab.is_some() { "instance" } else { "file" });
        }
        // Outside a game, what has no id is the likeness of something in a sublevel.
        let listed = world.entities().filter(|&id| is_playing || !texts(world, id)[0].is_empty());
        listed.for_each(|id| file(Some(id), "spawned"));

        self.all.clear();
        self.by_slot.resize(slots, 0);
        let mut pending = Vec::from_iter(children[0].iter().rev().map(|&id| (id, None, 0)));
        while let Some((entity, parent, depth)) = pending.pop() {
            let (slot, at) = (entity.slot() as usize, self.all.len());
            pending.extend(children[slot].iter().rev().map(|&id| (id, Some(at), depth + 1)));
            let (origin, children) = (origins[slot].unwrap_or("spawned"), children[slot].len());
            self.by_slot[slot] = at;
            self.all.push(Node {
                entity,
                parent,
                depth,
                origin,
                children,
                is_open: false,
                is_match: true,
            });
        }
        self.list(world);
    }

    /// Opens or folds the nodes in these places.
    pub(super) fn fold(&mut self, world: &World, places: Vec<usize>, is_open: bool) {
        let parents = places.into_iter().map(|at| &self.all[at]).filter(|node| node.children > 0);
        let folds = self.folds.entry(self.path.clone()).or_default();
        folds.extend(parents.map(|node| (world.label(node.entity), is_open)));
        self.list(world);
    }

    pub(super) fn list(&mut self, world: &World) {
        let words = Vec::from_iter(self.words.iter().map(|it| (it, components_called(world, it))));
        let folds = self.folds.get(&self.path);
        for node in &mut self.all {
            node.is_match = words.iter().all(|(word, schemas)| {
                schemas.iter().any(|&it| world.row(node.entity, it).is_some())
                    || mentions(world, node.entity, word)
            });
            let chosen = || folds?.get(&world.label(node.entity)).copied();
            let usual = node.origin != "instance" && node.children <= MOST_UNFOLDED;
            node.is_open = words.is_empty() && node.children > 0 && chosen().unwrap_or(usual);
        }
        if !words.is_empty() {
            // A filter opens the way to whatever passes it.
            for at in (0..self.all.len()).rev() {
                if let Node { parent: Some(parent), is_match, is_open, .. } = self.all[at] {
                    self.all[parent].is_open |= is_match || is_open;
                }
            }
        }
        self.listed.clear();
        self.matches = 0;
        let mut deepest = 0;
        for (at, node) in self.all.iter().enumerate() {
            self.matches += usize::from(node.is_match);
            if node.depth <= deepest {
                deepest = node.depth + u32::from(node.is_open);
                if node.is_match || node.is_open {
                    self.listed.push(at);
                }
            }
        }
    }
}

/// An entity's id in the level, and its name. Either may be empty.
pub(super) fn texts(world: &World, id: EntityId) -> [&str; 2] {
    world.get::<Name>(id).map_or([""; 2], |it| [world.arena.text(it.id), world.arena.text(it.name)])
}

/// Whether an entity's label or name has `word`, which is in lower case.
pub(super) fn mentions(world: &World, entity: EntityId, word: &str) -> bool {
    let has = |text: &str| match text.is_ascii() && !word.is_empty() {
        true => {
            text.as_bytes().windows(word.len()).any(|it| it.eq_ignore_ascii_case(word.as_bytes()))
        }
        false => text.to_lowercase().contains(word),
    };
    let [id, name] = texts(world, entity);
    has(name) || if id.is_empty() { has(&world.label(entity)) } else { has(id) }
}

/// So `light` finds `PointLight`, and `for` does not find `Transform`.
fn components_called(world: &World, word: &str) -> Vec<SchemaId> {
    let named = world.registry().iter().filter(|(_, schema)| {
        let mut starts =
            schema.name.char_indices().filter(|&(at, it)| at == 0 || it.is_uppercase());
        !schema.internal
            && word.len() >= SHORTEST_COMPONENT_WORD
            && starts.any(|(at, _)| schema.name[at..].to_lowercase().starts_with(word))
    });
    named.map(|(id, _)| id).collect()
}
