//! One level or prefab as its file has it, under the edits that the page expects it to get. What
//! is expected never mixes with what is known, so an edit that is refused leaves no trace.

use std::collections::BTreeMap;

use trefoil_core::Diagnostic;
use trefoil_document::{Command, Delta, Entity, Kind, MIGRATIONS, Prefabs, Scene, Source, code};

use crate::guess::Guess;
use crate::{HashMap, HashSet};

/// The page's copy of one file.
pub struct Replica {
    path: String,
    kind: Kind,
    name: String,
    note: String,
    pub(crate) entities: HashMap<String, Entity>,
    /// The ids in the order of the file.
    order: Vec<String>,
    /// Ids that the file has more than once. Its last entity of each is the one that is kept.
    repeated: Vec<String>,
    /// Edits that have been sent and not answered, by ticket.
    pending: BTreeMap<u32, Vec<Command>>,
    preview: Vec<Command>,
    pub(crate) guess: Guess,
    /// The entries that may differ from what the world was last given.
    pub(crate) dirty: HashSet<String>,
    /// Whether their order may.
    pub(crate) is_reordered: bool,
}

impl Replica {
    /// Reads a level or a prefab. Faults inside its entities do not stand in the way.
    pub fn read(path: &str, text: impl AsRef<[u8]>) -> Result<Self, Vec<Diagnostic>> {
        let mut replica = Self {
            path: path.to_owned(),
            kind: Kind::of_path(path).filter(|&it| it == Kind::Prefab).unwrap_or(Kind::Level),
            name: String::new(),
            note: String::new(),
            entities: HashMap::default(),
            order: Vec::new(),
            repeated: Vec::new(),
            pending: BTreeMap::new(),
            preview: Vec::new(),
            guess: Guess::default(),
            dirty: HashSet::default(),
            is_reordered: false,
        };
        replica.reread(text, &Prefabs::new()).map(|()| replica)
    }

    /// Its path in the project.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Whether it is a level or a prefab.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The file's own name and note, as it has them.
    pub fn heading(&self) -> (&str, &str) {
        (&self.name, &self.note)
    }

    /// An entry of the file, with the edits that are expected.
    pub fn entity(&self, id: &str) -> Option<&Entity> {
        self.guess.entity(&self.entities, id)
    }

    /// An entry as the file has it.
    pub fn saved(&self, id: &str) -> Option<&Entity> {
        self.entities.get(id)
    }

    /// The entry that `id` names, and the rest of `id` if it names a child of an instance.
    pub fn owner<'a>(&self, id: &'a str) -> Option<(&Entity, Option<&'a str>)> {
        self.guess.owner(&self.entities, id)
    }

    /// Every entry, in the order of the file, with the edits that are expected.
    pub fn entities(&self) -> impl Iterator<Item = &Entity> {
        self.guess.order(&self.order).into_iter().filter_map(|id| self.entity(id))
    }

    /// Takes the file's whole text anew. After an error it is as it was.
    pub fn reread(
        &mut self,
        text: impl AsRef<[u8]>,
        prefabs: &Prefabs,
    ) -> Result<(), Vec<Diagnostic>> {
        let scene = read_scene(&self.path, text, self.kind)?;
        (self.name, self.note) = (scene.name, scene.note);
        let mut old = std::mem::take(&mut self.entities);
        self.entities.reserve(scene.entities.len());
        self.order.clear();
        self.repeated.clear();
        for entity in scene.entities {
            let id = entity.id.clone();
            if old.remove(&id).is_none_or(|old| old != entity) {
                self.dirty.insert(id.clone());
            }
            match self.entities.insert(id.clone(), entity) {
                Some(_) => self.repeated.push(id),
                None => self.order.push(id),
            }
        }
        self.dirty.extend(old.into_keys());
        self.is_reordered = true;
        self.guess_again(prefabs);
        Ok(())
    }

    /// Takes the journal's word of a change. False, with nothing changed, if that is not enough and
    /// the file must be read again.
    pub fn apply(&mut self, delta: &Delta, prefabs: &Prefabs) -> bool {
        let changes = &delta.entities;
        let fits = changes.iter().all(|it| it.before.is_some() == self.saved(&it.id).is_some());
        if delta.has_more || !fits || !self.repeated.is_empty() {
            return false;
        }
        let texts = Vec::from_iter(changes.iter().filter_map(|it| it.after.as_deref()));
        let version = MIGRATIONS.version();
        let file =
            format!(r#"{{"kind":"Level","version":{version},"entities":[{}]}}"#, texts.join(","));
        let Ok(written) = read_scene(&self.path, &file, Kind::Level) else { return false };
        let mut old_order = None;
        if changes.iter().any(|it| it.before.is_none() || it.after.is_none()) {
            let Some(order) = self.order_after(delta) else { return false };
            old_order = Some(std::mem::replace(&mut self.order, order));
        }
        let shown = Vec::from_iter(changes.iter().map(|it| self.entity(&it.id).cloned()));
        for change in changes {
            self.entities.remove(&change.id);
        }
        self.entities.extend(written.entities.into_iter().map(|it| (it.id.clone(), it)));
        // A change that was guessed right is no news, and costs no frame.
        let old = self.renew_guess(prefabs);
        for (change, shown) in changes.iter().zip(shown) {
            if self.entity(&change.id) != shown.as_ref() {
                self.dirty.insert(change.id.clone());
            }
        }
        self.is_reordered |= match old_order {
            Some(order) => old.order(&order) != self.guess.order(&self.order),
            None => self.guess.is_ordered_unlike(&old),
        };
        true
    }

    /// Shows an edit that is on its way to the file, until [`Self::settle`]. It ends any preview.
    pub fn expect(&mut self, ticket: u32, commands: Vec<Command>, prefabs: &Prefabs) {
        self.pending.insert(ticket, commands);
        self.preview(Vec::new(), prefabs);
    }

    /// Forgets an edit that has been answered. If it was made, the file's copy has it by now.
    pub fn settle(&mut self, ticket: u32, prefabs: &Prefabs) {
        self.pending.remove(&ticket);
        self.guess_again(prefabs);
    }

    /// Shows commands that are not sent, in place of the last such.
    pub fn preview(&mut self, commands: Vec<Command>, prefabs: &Prefabs) {
        self.preview = commands;
        self.guess_again(prefabs);
    }

    /// The faults that no one entity shows.
    pub(crate) fn problems(&self) -> impl Iterator<Item = Diagnostic> {
        self.repeated.iter().map(|id| {
            let cause = format!("Duplicate id {id:?}: only the last such entity is shown.");
            Diagnostic::error(code::DUPLICATE_ID, cause, "Give one of the two another id.")
        })
    }

    fn guess_again(&mut self, prefabs: &Prefabs) {
        let old = self.renew_guess(prefabs);
        self.is_reordered |= self.guess.is_ordered_unlike(&old);
    }

    /// Marks the entries of which the new guess says something else, and gives the old one.
    fn renew_guess(&mut self, prefabs: &Prefabs) -> Guess {
        let commands = self.pending.values().flatten().chain(&self.preview);
        let new = Guess::of(&self.entities, commands, prefabs);
        let old = std::mem::replace(&mut self.guess, new);
        self.dirty.extend(self.guess.differences(&old, &self.entities).cloned());
        old
    }

    /// `None` if a new entity follows one that is not here.
    fn order_after(&self, delta: &Delta) -> Option<Vec<String>> {
        let gone = delta.entities.iter().filter(|it| it.after.is_none());
        let gone: HashSet<&str> = gone.map(|it| it.id.as_str()).collect();
        let made = delta.entities.iter().filter(|it| it.before.is_none());
        let wanted = self.order.len() + made.clone().count() - gone.len();
        let mut next: HashMap<_, _> = made.map(|it| (it.follows.as_deref(), &*it.id)).collect();
        let kept = self.order.iter().map(String::as_str).filter(|id| !gone.contains(id));
        let mut order = Vec::with_capacity(wanted);
        for first in [None].into_iter().chain(kept.map(Some)) {
            let mut last = first;
            order.extend(first.map(str::to_owned));
            while let Some(id) = next.remove(&last) {
                order.push(id.to_owned());
                last = Some(id);
            }
        }
        (order.len() == wanted).then_some(order)
    }
}

pub(crate) fn read_scene(
    path: &str,
    text: impl AsRef<[u8]>,
    kind: Kind,
) -> Result<Scene, Vec<Diagnostic>> {
    let source = Source::new(path, text.as_ref()).map_err(|error| vec![error])?;
    Scene::read(source, kind, MIGRATIONS)
}
