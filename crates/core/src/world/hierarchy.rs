//! Parents and children. World poses are worked out when asked for, so none is ever stale.

use crate::{Diagnostic, EntityId, Transform, World, component};

component! {
    /// The entity that this one moves with, and is destroyed with.
    pub struct Parent [internal, persist, replicate] {
        /// The parent.
        entity: EntityId = EntityId::NONE => read_only(),
    }
}

impl World {
    /// An entity's parent.
    #[inline]
    pub fn parent(&self, id: EntityId) -> Option<EntityId> {
        if self.family.is_empty() {
            return None;
        }
        self.get::<Parent>(id).map(|parent| parent.entity)
    }

    /// An entity's parent, that one's parent, and so on.
    pub fn ancestors(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        // The bound ends the walk even in a cycle, which only a forged snapshot could hold.
        std::iter::successors(self.parent(id), |&id| self.parent(id)).take(self.family.len())
    }

    /// An entity's children, by id.
    pub fn children(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        self.family.get(id.0)
    }

    /// An entity and all its descendants, parents first.
    pub fn subtree(&self, id: EntityId) -> Vec<EntityId> {
        let mut found = vec![id];
        let mut next = 0;
        while let Some(&parent) = found.get(next) {
            found.extend(self.children(parent).filter(|&child| child != id));
            next += 1;
        }
        found
    }

    /// Moves an entity under another, or to the top. Its `Transform` stays as it is written.
    pub fn set_parent(&mut self, id: EntityId, parent: Option<EntityId>) -> Result<(), Diagnostic> {
        let is_entity = |id| id != EntityId::RESOURCES && self.is_alive(id);
        if let Some(gone) = parent.into_iter().chain([id]).find(|&id| !is_entity(id)) {
            let cause = format!("Entity {gone:?} does not exist.");
            return Err(Diagnostic::error("T0204", cause, "Check that it was not destroyed."));
        }
        self.check_parent(id, parent)?;
        if let Some(old) = self.parent(id) {
            self.family.remove(old.0, id);
        }
        match parent {
            Some(entity) => {
                self.family.insert(entity.0, id);
                self.insert(id, Parent { entity });
            }
            None => self.remove::<Parent>(id),
        }
        Ok(())
    }

    /// [`World::set_parent`], but the entity stays where it is in the world.
    pub fn attach(&mut self, id: EntityId, parent: Option<EntityId>) -> Result<(), Diagnostic> {
        let pose = self.pose(id);
        self.set_parent(id, parent)?;
        self.set_pose(id, pose);
        Ok(())
    }

    /// Refuses a parent that is the entity itself or lies below it.
    pub fn check_parent(&self, id: EntityId, parent: Option<EntityId>) -> Result<(), Diagnostic> {
        if parent.is_some_and(|new| new == id || self.ancestors(new).any(|above| above == id)) {
            let cause = format!("{} would become its own ancestor.", self.label(id));
            return Err(Diagnostic::error("T0210", cause, "Choose a parent outside its subtree."));
        }
        Ok(())
    }

    /// Where an entity is in the world, with a rotation of unit length. An entity with no
    /// `Transform` is where its parent is.
    #[inline]
    pub fn pose(&self, id: EntityId) -> Transform {
        let local = |id| self.get::<Transform>(id).copied().unwrap_or_default().normalized();
        self.ancestors(id).fold(local(id), |pose, ancestor| local(ancestor).then(&pose))
    }

    /// Writes the `Transform` that puts an entity at `world_from_entity`.
    pub fn set_pose(&mut self, id: EntityId, world_from_entity: Transform) {
        let local = match self.parent(id) {
            Some(parent) => self.pose(parent).child_for(&world_from_entity),
            None => world_from_entity,
        };
        self.insert(id, local);
    }
}
