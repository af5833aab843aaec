//! The rows of the hierarchy: a world's entities in the order of their file, folded and filtered.
//! It reads a world and changes nothing in it, so a game in play is listed as a level is.

use std::ops::Range;

use serde::Serialize;
use trefoil_core::{EntityId, Name, SchemaId, World};
use trefoil_document::Prefabs;

use crate::{HashMap, Replica};

/// An entity with more children than this starts folded, as an instance does.
const MOST_UNFOLDED: usize = 50;
/// A shorter word would be found in the names of most components.
const SHORTEST_COMPONENT_WORD: usize = 3;

/// What an entity is called by the first of these components that it has.
const KINDS: &[(&str, &str)] = &[
    ("Camera", "camera"),
    ("CameraRig", "camera"),
    ("Sun", "sun"),
    ("PointLight", "light"),
    ("SpotLight", "spot"),
    ("Environment", "environment"),
    ("CharacterController", "character"),
    ("Animator", "animated"),
    ("Model", "model"),
    ("Shape", "shape"),
    ("Geometry", "shape"),
    ("Sprite", "sprite"),
    ("WorldText", "text"),
    ("Joint", "joint"),
    ("Collider", "collider"),
];

/// One line of the hierarchy.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Row {
    /// The entity's label.
    pub id: String,
    /// The name shown to people, which may be empty.
    pub name: String,
    /// How many ancestors it has.
    pub depth: u32,
    /// What it is, such as `camera`, `model`, `group` or `empty`.
    pub kind: &'static str,
    /// Where it comes from: `file`, `instance`, `part` (of an instance) or `spawned`.
    pub origin: &'static str,
    /// How many children it has.
    pub children: usize,
    /// Whether they are listed.
    pub is_open: bool,
    /// False for a row that is listed only for a descendant that passes the filter.
    pub is_match: bool,
}

/// The ids around one entity, each list with the nearest first.
#[derive(Debug, Default, Serialize)]
pub struct Relatives<'a> {
    /// Its parent, that one's parent, and so on.
    pub ancestors: Vec<&'a str>,
    /// Its siblings above it.
    pub earlier: Vec<&'a str>,
    /// Its siblings below it.
    pub later: Vec<&'a str>,
}

struct Node {
    row: Row,
    entity: EntityId,
    parent: Option<usize>,
}

/// The hierarchy of one world.
#[derive(Default)]
pub struct Tree {
    /// Each before its descendants.
    nodes: Vec<Node>,
    /// The nodes that are listed, ascending.
    listed: Vec<usize>,
    /// For each file, the entities that a person has opened or folded.
    folds: HashMap<String, HashMap<String, bool>>,
    path: String,
    words: Vec<String>,
}

impl Tree {
    pub(crate) fn rebuild(&mut self, world: &World, replica: Option<&Replica>, prefabs: &Prefabs) {
        replica.map_or("", Replica::path).clone_into(&mut self.path);
        let mut origins = vec![None; world.slots() as usize];
        let mut children = vec![Vec::new(); world.slots() as usize];
        let mut file = |id: Option<EntityId>, origin| {
            if let Some(id) = id.filter(|id| origins[id.slot() as usize].is_none()) {
                origins[id.slot() as usize] = Some(origin);
                children[world.parent(id).map_or(0, EntityId::slot) as usize].push(id);
            }
        };
        // An instance's own parts come before whatever else has been put under it.
        let entries = Vec::from_iter(replica.into_iter().flat_map(Replica::entities));
        for entry in &entries {
            let prefab = entry.prefab.as_ref().and_then(|path| prefabs.get(path));
            for part in prefab.into_iter().flat_map(|prefab| prefab.iter().skip(1)) {
                file(world.find(&[&entry.id, "/", &part.id].concat()), "part");
            }
        }
        for entry in entries {
            file(world.find(&entry.id), if entry.prefab.is_some() { "instance" } else { "file" });
        }
        world.entities().for_each(|id| file(Some(id), "spawned"));

        let kinds =
            KINDS.iter().filter_map(|&(name, kind)| Some((world.registry().id(name)?, kind)));
        let kinds = Vec::from_iter(kinds);
        self.nodes.clear();
        let mut pending = Vec::from_iter(children[0].iter().rev().map(|&id| (id, None, 0)));
        while let Some((entity, parent, depth)) = pending.pop() {
            let (below, has) = (&children[entity.slot() as usize], world.schemas_of(entity));
            pending.extend(below.iter().rev().map(|&id| (id, Some(self.nodes.len()), depth + 1)));
            let plain = if below.is_empty() { "empty" } else { "group" };
            let row = Row {
                id: world.label(entity),
                name: world.get::<Name>(entity).map_or("", |it| world.arena.text(it.name)).into(),
                depth,
                kind: kinds.iter().find(|it| has.contains(&it.0)).map_or(plain, |it| it.1),
                origin: origins[entity.slot() as usize].unwrap_or("spawned"),
                children: below.len(),
                is_open: false,
                is_match: true,
            };
            self.nodes.push(Node { row, entity, parent });
        }
        self.list(world);
    }

    /// How many rows are listed.
    pub fn listed(&self) -> usize {
        self.listed.len()
    }

    /// How many entities there are, and how many of them pass the filter.
    pub fn counts(&self) -> (usize, usize) {
        (self.nodes.len(), self.nodes.iter().filter(|node| node.row.is_match).count())
    }

    /// The listed rows in a range, as far as there are any.
    pub fn rows(&self, range: Range<usize>) -> impl Iterator<Item = &Row> {
        self.listed.iter().take(range.end).skip(range.start).map(|&at| &self.nodes[at].row)
    }

    /// Every entity's row, listed or not.
    pub fn all(&self) -> impl Iterator<Item = &Row> {
        self.nodes.iter().map(|node| &node.row)
    }

    /// The number of the row that an entity is listed in.
    pub fn position(&self, id: &str) -> Option<usize> {
        self.listed.binary_search(&self.node(id)?).ok()
    }

    /// Who is around an entity, listed or not.
    pub fn relatives(&self, id: &str) -> Option<Relatives<'_>> {
        let at = self.node(id)?;
        let parent = self.nodes[at].parent;
        let sibling =
            |at: usize| (self.nodes[at].parent == parent).then_some(&*self.nodes[at].row.id);
        let above = std::iter::successors(parent, |&at| self.nodes[at].parent);
        Some(Relatives {
            ancestors: above.map(|at| &*self.nodes[at].row.id).collect(),
            earlier: (0..at).rev().filter_map(sibling).collect(),
            later: (at + 1..self.nodes.len()).filter_map(sibling).collect(),
        })
    }

    /// The entities whose name or id contains `text`, in any letter case.
    pub fn search(&self, text: &str) -> impl Iterator<Item = &Row> {
        let text = text.to_lowercase();
        self.all().filter(move |row| row.mentions(&text))
    }

    /// Lists only the entities that have each word in their name or id, or at the start of a word in
    /// a component's name, with their ancestors.
    pub fn filter(&mut self, world: &World, text: &str) {
        self.words = text.split_whitespace().map(str::to_lowercase).collect();
        self.list(world);
    }

    /// Opens or folds an entity, and with `deep` all that is below it. No id stands for the file.
    pub fn fold(&mut self, world: &World, id: Option<&str>, is_open: bool, deep: bool) {
        let Some(at) = id.map_or(Some(0), |id| self.node(id)) else { return };
        let mut nodes = self.nodes[at..].iter().map(|node| &node.row);
        let Some(top) = nodes.next() else { return };
        let below = nodes.take_while(|row| id.is_none() || deep && row.depth > top.depth);
        let parents = [top].into_iter().chain(below).filter(|row| row.children > 0);
        let folds = self.folds.entry(self.path.clone()).or_default();
        folds.extend(parents.map(|row| (row.id.clone(), is_open)));
        self.list(world);
    }

    /// Opens an entity's ancestors.
    pub fn reveal(&mut self, world: &World, id: &str) {
        let Some(at) = self.node(id).filter(|at| self.listed.binary_search(at).is_err()) else {
            return;
        };
        let above = std::iter::successors(self.nodes[at].parent, |&at| self.nodes[at].parent);
        let folds = self.folds.entry(self.path.clone()).or_default();
        folds.extend(above.map(|at| (self.nodes[at].row.id.clone(), true)));
        self.list(world);
    }

    fn node(&self, id: &str) -> Option<usize> {
        self.nodes.iter().position(|node| node.row.id == id)
    }

    fn list(&mut self, world: &World) {
        let words = Vec::from_iter(self.words.iter().map(|it| (it, components_called(world, it))));
        let folds = self.folds.get(&self.path);
        for Node { row, entity, .. } in &mut self.nodes {
            row.is_match = words.iter().all(|(word, schemas)| {
                schemas.iter().any(|&it| world.row(*entity, it).is_some()) || row.mentions(word)
            });
            let usual = row.origin != "instance" && row.children <= MOST_UNFOLDED;
            row.is_open = words.is_empty()
                && row.children > 0
                && folds.and_then(|folds| folds.get(&row.id).copied()).unwrap_or(usual);
        }
        // A filter opens the way to whatever passes it.
        for at in (0..self.nodes.len()).rev().filter(|_| !words.is_empty()) {
            let Node { row, parent, .. } = &self.nodes[at];
            if let Some(parent) = parent.filter(|_| row.is_match || row.is_open) {
                self.nodes[parent].row.is_open = true;
            }
        }
        self.listed.clear();
        let mut deepest = 0;
        for (at, Node { row, .. }) in self.nodes.iter().enumerate() {
            if row.depth <= deepest {
                deepest = row.depth + u32::from(row.is_open);
                self.listed.extend((row.is_match || row.is_open).then_some(at));
            }
        }
    }
}

impl Row {
    /// `word` is in lower case.
    fn mentions(&self, word: &str) -> bool {
        [&self.name, &self.id].iter().any(|text| text.to_lowercase().contains(word))
    }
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
