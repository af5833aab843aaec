//! Going from one level to another.

use std::collections::BTreeSet;

use crate::{Blueprint, Diagnostic, EntityId, Origin, Text, World, event, resource};

resource! {
    /// The level that is being played.
    pub struct CurrentLevel [persist] {
        /// Its path in the project.
        path: Text = Text::EMPTY => read_only(),
    }
}

event! {
    /// A level has begun: the game's first, another, or the same one again.
    pub struct LevelLoaded {
        /// Its path in the project.
        path: Text = Text::EMPTY,
    }
}

impl World {
    /// Puts the level at `path` in place of every entity but those of `keep` and their descendants.
    /// One that is kept stands in for any entity of the level that has its id. Resources stay as they
    /// are. After an error, so does everything else.
    pub fn enter_level(
        &mut self,
        path: &str,
        blueprints: &[Blueprint],
        keep: &[EntityId],
    ) -> Result<(), Diagnostic> {
        let kept: BTreeSet<_> = keep.iter().flat_map(|&id| self.subtree(id)).collect();
        let batch = if kept.is_empty() {
            self.prepare_as(blueprints, true)
        } else {
            let is_new = |it: &&Blueprint| self.find(&it.id).is_none_or(|id| !kept.contains(&id));
            let new: Vec<_> = blueprints.iter().filter(is_new).cloned().collect();
            self.prepare_as(&new, true)
        };
        let batch = batch.map_err(|fault| fault.in_file(path))?;
        for &id in keep {
            if self.parent(id).is_some_and(|parent| !kept.contains(&parent)) {
                self.attach(id, None)?;
            }
        }
        for id in self.entities().filter(|id| !kept.contains(id)).collect::<Vec<_>>() {
            self.destroy(id);
        }
        self.commit(batch);
        let path = self.arena.add_text(path);
        *self.resource_mut() = CurrentLevel { path };
        *self.resource_mut() = Origin::default();
        self.emit(LevelLoaded { path });
        Ok(())
    }
}
