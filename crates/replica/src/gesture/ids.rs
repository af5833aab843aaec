//! Short ids for new entities, made from their names so that a diff can be read.

use trefoil_core::World;

use crate::{HashMap, HashSet, Replica};

/// The most characters of a name that an id takes.
const LONGEST: usize = 32;

pub(super) struct Ids<'a> {
    replica: &'a Replica,
    world: &'a World,
    given: HashSet<String>,
    /// For each stem, the number to try next.
    next: HashMap<String, u32>,
}

impl<'a> Ids<'a> {
    pub fn new(replica: &'a Replica, world: &'a World) -> Self {
        Self { replica, world, given: HashSet::default(), next: HashMap::default() }
    }

    pub fn reserve(&mut self, id: &str) {
        self.given.insert(id.to_owned());
    }

    /// `crate`, or else `crate-2` and so on: from the name, the prefab's file or an earlier id.
    pub fn make(&mut self, name: &str, prefab: Option<&str>, earlier: &str) -> String {
        let file = prefab.and_then(|path| path.rsplit('/').next()?.split('.').next());
        let mut stems = [name, file.unwrap_or_default(), earlier].into_iter().map(stem);
        let stem = stems.find(|it| !it.is_empty()).unwrap_or_else(|| "entity".to_owned());
        let next = self.next.entry(stem.clone()).or_insert(1);
        loop {
            let id = if *next == 1 { stem.clone() } else { format!("{stem}-{next}") };
            *next += 1;
            // One whose deletion is on its way is still taken, since that may be refused.
            let is_taken = self.replica.saved(&id).is_some() || self.world.find(&id).is_some();
            if !is_taken && self.given.insert(id.clone()) {
                return id;
            }
        }
    }
}

/// The words of a text in lower case, with hyphens between them and no number after them.
fn stem(text: &str) -> String {
    let text: String = text.chars().take(LONGEST).flat_map(char::to_lowercase).collect();
    let words = text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut words = Vec::from_iter(words);
    words.pop_if(|last| last.chars().all(|it| it.is_ascii_digit()));
    words.join("-")
}
