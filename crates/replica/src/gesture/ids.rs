//! Short ids for new entities, made from their names so that a diff can be read. Each ends in its
//! maker's signature, as `crate-2_k7qx` does, so that two people's first crates are two in a merge.

use trefoil_core::World;

use crate::{HashMap, HashSet, Replica};

/// The most characters of a name that an id takes.
const LONGEST: usize = 32;
/// How many letters and digits a signature has.
const SIGNATURE: usize = 4;

pub(super) struct Ids<'a> {
    replica: &'a Replica,
    world: &'a World,
    signature: &'a str,
    /// Without their signatures.
    given: HashSet<String>,
    /// For each stem, the number to try next.
    next: HashMap<String, u32>,
}

impl<'a> Ids<'a> {
    pub fn new(replica: &'a Replica, world: &'a World, signature: &'a str) -> Self {
        Self { replica, world, signature, given: HashSet::default(), next: HashMap::default() }
    }

    pub fn reserve(&mut self, id: &str) {
        self.given.insert(unsigned(id).to_owned());
    }

    /// `crate`, or else `crate-2` and so on: from the name, the prefab's file or an earlier id.
    pub fn make(&mut self, name: &str, prefab: Option<&str>, earlier: &str) -> String {
        let file = prefab.and_then(|path| path.rsplit('/').next()?.split('.').next());
        let mut stems = [name, file.unwrap_or_default(), unsigned(earlier)].into_iter().map(stem);
        let stem = stems.find(|it| !it.is_empty()).unwrap_or_else(|| "entity".to_owned());
        let next = self.next.entry(stem.clone()).or_insert_with(|| {
            // The numbers run on, whoever has signed the earlier ones.
            let alike = self.replica.entities.keys().filter(|id| id.starts_with(&stem));
            self.given.extend(alike.map(|id| unsigned(id).to_owned()));
            1
        });
        loop {
            let bare = if *next == 1 { stem.clone() } else { format!("{stem}-{next}") };
            let id = format!("{bare}{}", self.signature);
            *next += 1;
            // One whose deletion is on its way is still taken, since that may be refused.
            let is_taken = self.replica.saved(&id).is_some() || self.world.find(&id).is_some();
            if !is_taken && self.given.insert(bare) {
                return id;
            }
        }
    }
}

/// The end of an id for someone who has drawn the number `chance`.
pub(super) fn signature(chance: u32) -> String {
    let digit = |place| char::from_digit(chance / 36u32.pow(place) % 36, 36);
    std::iter::once('_').chain((0..SIGNATURE as u32).filter_map(digit)).collect()
}

fn unsigned(id: &str) -> &str {
    id.rsplit_once('_').filter(|(_, end)| end.len() == SIGNATURE).map_or(id, |(bare, _)| bare)
}

/// The words of a text in lower case, with hyphens between them and no number after them.
fn stem(text: &str) -> String {
    let text: String = text.chars().take(LONGEST).flat_map(char::to_lowercase).collect();
    let words = text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut words = Vec::from_iter(words);
    words.pop_if(|last| last.chars().all(|it| it.is_ascii_digit()));
    words.join("-")
}
