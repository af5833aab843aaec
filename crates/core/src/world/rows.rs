//! Making entities, and reading and writing their rows, as Rust structs or as words.

use std::cell::RefCell;

use crate::{Diagnostic, EntityId, MAX_ENTITIES, Name, Parent, Record, SchemaId, Text, World};

impl World {
    /// Makes an entity with no components.
    pub fn spawn(&mut self) -> Result<EntityId, Diagnostic> {
        let id = self.reserve()?;
        self.place(id, &[]);
        Ok(id)
    }

    /// Destroys an entity and its descendants. Does nothing to one that is already gone.
    pub fn destroy(&mut self, id: EntityId) {
        if id == EntityId::RESOURCES || !self.is_alive(id) {
            return;
        }
        for doomed in self.subtree(id) {
            if let Some(parent) = self.parent(doomed) {
                self.family.remove(parent.0, doomed);
            }
            if let Some(name) = self.get::<Name>(doomed).copied() {
                self.by_level_id.remove(self.arena.text(name.id));
                self.by_name.remove(name.name.0, doomed);
            }
            for &schema in self.storage.schemas_of(doomed) {
                self.changes.mark(schema, doomed);
            }
            self.storage.despawn(doomed);
            self.allocator.release(doomed);
        }
        self.layout_epoch = self.layout_epoch.wrapping_add(1);
    }

    /// Whether `id` names an entity of this world now.
    #[inline]
    pub fn is_alive(&self, id: EntityId) -> bool {
        self.storage.at_slot(id.slot()) == Some(id)
    }

    /// The entity that lives in `slot`.
    #[inline]
    pub fn at_slot(&self, slot: u32) -> Option<EntityId> {
        self.storage.at_slot(slot)
    }

    /// One more than the highest slot ever used.
    pub fn slots(&self) -> u32 {
        self.allocator.slots()
    }

    /// Every entity but the holder of the resources, by slot.
    pub fn entities(&self) -> impl Iterator<Item = EntityId> {
        (1..self.slots()).filter_map(|slot| self.at_slot(slot))
    }

    /// The components of an entity.
    pub fn schemas_of(&self, id: EntityId) -> &[SchemaId] {
        self.storage.schemas_of(id)
    }

    /// An entity's component.
    #[inline]
    pub fn get<T: Record>(&self, id: EntityId) -> Option<&T> {
        self.row(id, self.id_of::<T>()).map(T::from_words)
    }

    /// An entity's component, which now counts as changed.
    #[inline]
    pub fn get_mut<T: Record>(&mut self, id: EntityId) -> Option<&mut T> {
        let row = self.row_mut(id, self.id_of::<T>())?;
        Some(bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(row)))
    }

    /// Whether an entity has a component.
    #[inline]
    pub fn has<T: Record>(&self, id: EntityId) -> bool {
        self.get::<T>(id).is_some()
    }

    /// Adds or replaces a component. Writing the bits that are there already is not a change.
    pub fn insert<T: Record>(&mut self, id: EntityId, component: T) {
        self.insert_row(id, self.id_of::<T>(), component.words());
    }

    /// Takes a component off an entity.
    pub fn remove<T: Record>(&mut self, id: EntityId) {
        self.remove_row(id, self.id_of::<T>());
    }

    /// Every entity that has a `T`, with it, in the order of [`World::tables`].
    pub fn each<T: Record>(&self) -> impl Iterator<Item = (EntityId, &T)> {
        let (schema, words) = (self.id_of::<T>(), size_of::<T>() / 4);
        self.tables([schema]).flat_map(move |table| {
            let column = self.column(table, schema).unwrap_or_default();
            let ids = self.table_ids(table).iter().enumerate();
            ids.map(move |(row, &id)| (id, T::from_words(&column[row * words..][..words])))
        })
    }

    /// The entities of [`World::each`], in a list that lets the world change meanwhile.
    pub fn ids<T: Record>(&self) -> Vec<EntityId> {
        self.each::<T>().map(|(id, _)| id).collect()
    }

    /// [`World::ids`] for a system, which runs on every tick: it allocates nothing once it is warm.
    pub fn walk<T: Record>(&self) -> impl Iterator<Item = EntityId> + use<T> {
        Walk::over(self, self.id_of::<T>())
    }

    /// A resource.
    pub fn resource<T: Record>(&self) -> &T {
        self.get(EntityId::RESOURCES).expect("the type is declared as a resource")
    }

    /// A resource, which now counts as changed.
    pub fn resource_mut<T: Record>(&mut self) -> &mut T {
        self.get_mut(EntityId::RESOURCES).expect("the type is declared as a resource")
    }

    /// [`World::get`] by schema.
    #[inline]
    pub fn row(&self, id: EntityId, schema: SchemaId) -> Option<&[u32]> {
        self.storage.row(id, schema)
    }

    /// [`World::get_mut`] by schema.
    #[inline]
    pub fn row_mut(&mut self, id: EntityId, schema: SchemaId) -> Option<&mut [u32]> {
        let row = self.storage.row_mut(id, schema)?;
        self.changes.mark(schema, id);
        Some(row)
    }

    /// [`World::insert`] by schema. The row must be as long as the schema says.
    pub fn insert_row(&mut self, id: EntityId, schema: SchemaId, row: &[u32]) {
        if !self.is_alive(id) {
            return;
        }
        match self.storage.row_mut(id, schema) {
            Some(old) if old == row => return,
            Some(old) => old.copy_from_slice(row),
            None => {
                self.storage.change(id, schema, Some(row));
                self.layout_epoch = self.layout_epoch.wrapping_add(1);
            }
        }
        self.changes.mark(schema, id);
    }

    /// [`World::remove`] by schema.
    pub fn remove_row(&mut self, id: EntityId, schema: SchemaId) {
        if self.row(id, schema).is_some() {
            self.storage.change(id, schema, None);
            self.changes.mark(schema, id);
            self.layout_epoch = self.layout_epoch.wrapping_add(1);
        }
    }

    /// Takes an id for an entity that [`World::place`] will make. No storage moves.
    pub(super) fn reserve(&mut self) -> Result<EntityId, Diagnostic> {
        self.allocator.allocate().ok_or_else(|| {
            let cause = format!("The world is full: it holds {MAX_ENTITIES} entities at most.");
            Diagnostic::error("T0209", cause, "Destroy entities that are no longer needed.")
        })
    }

    /// Makes a reserved entity from rows in the order of their schemas, and indexes its name and
    /// parent.
    pub(super) fn place(&mut self, id: EntityId, rows: &[(SchemaId, &[u32])]) {
        self.storage.spawn(id, rows);
        self.changes.fit(self.allocator.slots());
        for &(schema, _) in rows {
            self.changes.mark(schema, id);
        }
        let row = |wanted| rows.iter().find(|&&(schema, _)| schema == wanted).map(|&(_, row)| row);
        if let Some(parent) = row(self.id_of::<Parent>()).map(Parent::from_words) {
            self.family.insert(parent.entity.0, id);
        }
        if let Some(&Name { id: level_id, name }) = row(self.id_of::<Name>()).map(Name::from_words)
        {
            if level_id != Text::EMPTY {
                self.by_level_id.insert(self.arena.text(level_id).into(), id);
            }
            if name != Text::EMPTY {
                self.by_name.insert(name.0, id);
            }
        }
        self.layout_epoch = self.layout_epoch.wrapping_add(1);
    }
}

thread_local! {
    /// The lists of walks that are over. Only their room is of use.
    static SPARE_LISTS: RefCell<Vec<Vec<EntityId>>> = const { RefCell::new(Vec::new()) };
}

/// The entities that had a component when it began.
struct Walk {
    ids: Vec<EntityId>,
    next: usize,
}

impl Walk {
    fn over(world: &World, schema: SchemaId) -> Self {
        let mut ids = SPARE_LISTS.with_borrow_mut(Vec::pop).unwrap_or_default();
        ids.clear();
        world.tables([schema]).for_each(|table| ids.extend_from_slice(world.table_ids(table)));
        Self { ids, next: 0 }
    }
}

impl Iterator for Walk {
    type Item = EntityId;

    #[inline]
    fn next(&mut self) -> Option<EntityId> {
        self.next += 1;
        self.ids.get(self.next - 1).copied()
    }
}

impl Drop for Walk {
    fn drop(&mut self) {
        SPARE_LISTS.with_borrow_mut(|spare| spare.push(std::mem::take(&mut self.ids)));
    }
}
