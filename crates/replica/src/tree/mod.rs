//! The rows of the hierarchy: a world's entities in the order of their file, folded and filtered.
//! It reads a world and changes nothing in it, so a game in play is listed as a level is.

mod nodes;

use std::ops::Range;

use serde::Serialize;
use trefoil_core::World;

pub(crate) use self::nodes::Nodes;
use self::nodes::{Node, mentions, texts};

/// What an entity is called by the first of these components that it has.
const KINDS: &[(&str, &str)] = &[
    ("Camera", "camera"),
    ("CameraRig", "camera"),
    ("Sun", "sun"),
    ("PointLight", "light"),
    ("SpotLight", "spot"),
    ("Environment", "environment"),
    ("DayCycle", "sun"),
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
pub struct Relatives {
    /// Its parent, that one's parent, and so on.
    pub ancestors: Vec<String>,
    /// Its siblings above it.
    pub earlier: Vec<String>,
    /// Its siblings below it.
    pub later: Vec<String>,
}

/// The hierarchy of one world.
pub struct Tree<'a> {
    pub(crate) nodes: &'a mut Nodes,
    pub(crate) world: &'a World,
}

impl Tree<'_> {
    /// How many rows are listed, how many entities there are, and how many pass the filter.
    pub fn counts(&self) -> [usize; 3] {
        [self.nodes.listed.len(), self.nodes.all.len(), self.nodes.matches]
    }

    /// The listed rows in a range, as far as there are any.
    pub fn rows(&self, range: Range<usize>) -> Vec<Row> {
        self.listed(range).map(|node| self.row(node)).collect()
    }

    /// The ids of those of them that pass the filter.
    pub fn ids(&self, range: Range<usize>) -> Vec<String> {
        self.listed(range).filter(|it| it.is_match).map(|it| self.world.label(it.entity)).collect()
    }

    /// The first entities, listed or not, whose name or id contains `text` in any letter case.
    pub fn search(&self, text: &str, limit: usize) -> Vec<Row> {
        let text = text.to_lowercase();
        let found = self.nodes.all.iter().filter(|node| mentions(self.world, node.entity, &text));
        found.take(limit).map(|node| self.row(node)).collect()
    }

    /// The number of the row that an entity is listed in.
    pub fn position(&self, id: &str) -> Option<usize> {
        self.nodes.listed.binary_search(&self.place(id)?).ok()
    }

    /// Who is around an entity, listed or not.
    pub fn relatives(&self, id: &str) -> Option<Relatives> {
        let (at, all) = (self.place(id)?, &self.nodes.all);
        let label = |at: usize| self.world.label(all[at].entity);
        let is_sibling = |&other: &usize| all[other].parent == all[at].parent;
        Some(Relatives {
            ancestors: self.above(at).map(label).collect(),
            earlier: (0..at).rev().filter(is_sibling).map(label).collect(),
            later: (at + 1..all.len()).filter(is_sibling).map(label).collect(),
        })
    }

    /// Lists only the entities that have each word in their name or id, or at the start of a word in
    /// a component's name, with their ancestors.
    pub fn filter(&mut self, text: &str) {
        self.nodes.words = text.split_whitespace().map(str::to_lowercase).collect();
        self.nodes.list(self.world);
    }

    /// Opens or folds an entity, and with `deep` all that is below it. No id stands for all there are.
    pub fn fold(&mut self, id: Option<&str>, is_open: bool, deep: bool) {
        let all = &self.nodes.all;
        let places = match id.map(|id| self.place(id)) {
            None => 0..all.len(),
            Some(None) => return,
            Some(Some(at)) => {
                let below = all[at + 1..].iter().take_while(|it| deep && it.depth > all[at].depth);
                at..at + 1 + below.count()
            }
        };
        self.nodes.fold(self.world, places.collect(), is_open);
    }

    /// Opens an entity's ancestors.
    pub fn reveal(&mut self, id: &str) {
        if let Some(at) = self.place(id).filter(|_| self.position(id).is_none()) {
            let above = self.above(at).collect();
            self.nodes.fold(self.world, above, true);
        }
    }

    fn listed(&self, range: Range<usize>) -> impl Iterator<Item = &Node> {
        self.nodes.listed.iter().take(range.end).skip(range.start).map(|&at| &self.nodes.all[at])
    }

    fn above(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.nodes.all[at].parent, |&at| self.nodes.all[at].parent)
    }

    /// `None` too for an entity that a game has made since the nodes were.
    fn place(&self, id: &str) -> Option<usize> {
        let entity = self.world.find_labelled(id)?;
        let at = *self.nodes.by_slot.get(entity.slot() as usize)?;
        (self.nodes.all.get(at)?.entity == entity).then_some(at)
    }

    fn row(&self, node: &Node) -> Row {
        let &Node { entity, depth, origin, children, is_open, is_match, .. } = node;
        let world = self.world;
        let has =
            |name| world.registry().id(name).is_some_and(|it| world.row(entity, it).is_some());
        let plain = if children == 0 { "empty" } else { "group" };
        let kind = KINDS.iter().find(|it| has(it.0)).map_or(plain, |it| it.1);
        let (id, name) = (world.label(entity), texts(world, entity)[1].to_owned());
        Row { id, name, depth, kind, origin, children, is_open, is_match }
    }
}
