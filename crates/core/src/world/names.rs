//! Finding entities by what people call them: ids in the level, names and tags.

use crate::{Diagnostic, EntityId, List, Text, World, component, suggest};

component! {
    /// What people and files call an entity.
    pub struct Name [internal, persist, replicate] {
        /// The entity's id in the level. Empty for one that was spawned during play.
        id: Text = Text::EMPTY => read_only(),
        /// The name shown to people. It need not be unique.
        name: Text = Text::EMPTY => read_only(),
    }
}

component! {
    /// Words that an entity can be found by.
    pub struct Tags [persist, replicate] {
        /// The words, such as "enemy".
        names: List<Text> = List::EMPTY,
    }
}

impl World {
    /// The entity that has `id` in the level.
    pub fn find(&self, id: &str) -> Option<EntityId> {
        self.by_level_id.get(id).copied()
    }

    /// The entity called `name`; of several, the one with the lowest id.
    pub fn find_named(&self, name: &str) -> Option<EntityId> {
        self.all_named(name).next()
    }

    /// Every entity called `name`, by id.
    pub fn all_named(&self, name: &str) -> impl Iterator<Item = EntityId> {
        self.arena.find_text(name).into_iter().flat_map(|Text(name)| self.by_name.get(name))
    }

    /// The nearest descendant of an entity that is called `name`.
    pub fn find_below(&self, id: EntityId, name: &str) -> Option<EntityId> {
        let name = self.arena.find_text(name)?;
        let is_called = |&id: &EntityId| self.get::<Name>(id).is_some_and(|it| it.name == name);
        self.subtree(id).into_iter().skip(1).find(is_called)
    }

    /// Changes the name that is shown to people, by which the entity is found from now on.
    pub fn rename(&mut self, id: EntityId, name: &str) {
        if !self.is_alive(id) {
            return;
        }
        let old = self.get::<Name>(id).copied().unwrap_or(self.default::<Name>());
        let name = self.arena.add_text(name);
        self.by_name.remove(old.name.0, id);
        if name != Text::EMPTY {
            self.by_name.insert(name.0, id);
        }
        self.insert(id, Name { name, ..old });
    }

    /// Every entity that has `tag`, by id.
    pub fn tagged(&self, tag: &str) -> Vec<EntityId> {
        let Some(tag) = self.arena.find_text(tag) else { return Vec::new() };
        let holders = self.each::<Tags>().filter(|it| self.arena.list(it.1.names).contains(&tag));
        let mut ids: Vec<_> = holders.map(|(id, _)| id).collect();
        ids.sort_unstable();
        ids
    }

    /// Whether an entity has `tag`.
    pub fn has_tag(&self, id: EntityId, tag: &str) -> bool {
        self.tags(id).iter().any(|&name| self.arena.text(name) == tag)
    }

    /// Gives an entity a tag, or takes it away.
    pub fn set_tag(&mut self, id: EntityId, tag: &str, is_wanted: bool) {
        if self.has_tag(id, tag) != is_wanted {
            let mut names = self.tags(id).to_vec();
            names.retain(|&name| self.arena.text(name) != tag);
            names.extend(is_wanted.then(|| self.arena.add_text(tag)));
            let names = self.arena.add_list(&names);
            self.insert(id, Tags { names });
        }
    }

    /// An entity's id in the level, or `#` and its number if it has none.
    pub fn label(&self, id: EntityId) -> String {
        match self.get::<Name>(id).map_or("", |name| self.arena.text(name.id)) {
            "" => format!("{id:?}"),
            level_id => level_id.to_owned(),
        }
    }

    /// The entity that has a [`World::label`].
    pub fn find_labelled(&self, label: &str) -> Option<EntityId> {
        let numbered = || Some(EntityId(label.strip_prefix('#')?.parse().ok()?));
        let is_entity = |&id: &EntityId| id != EntityId::RESOURCES && self.is_alive(id);
        self.find(label).or_else(numbered).filter(is_entity)
    }

    /// The same, or an error that suggests a near label. That search goes through every entity.
    pub fn labelled(&self, label: &str) -> Result<EntityId, Diagnostic> {
        self.find_labelled(label).ok_or_else(|| {
            let remedy = suggest(label, self.by_level_id.keys().map(|id| &**id));
            Diagnostic::error("T0204", format!("The game has no entity \"{label}\" now."), remedy)
        })
    }

    fn tags(&self, id: EntityId) -> &[Text] {
        self.get::<Tags>(id).map_or(&[], |tags| self.arena.list(tags.names))
    }
}
