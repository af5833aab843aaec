//! Prefabs that are encoded once and then copied.
//!
//! Stencils are dropped whenever the arena is swept or a schema changes. Until then encoding a
//! prefab again would add nothing to the arena, so a restored world, which has none, goes on alike.

use std::rc::Rc;

use crate::{Batch, Blueprint, Diagnostic, EntityId, Kind, World};

/// With an index added, it stands for an entity of the prefab. No real id has this bit.
const LOCAL: u32 = 1 << 31;

pub(super) struct Stencil {
    batch: Batch,
    /// The words that name an entity of the prefab.
    links: Vec<usize>,
}

/// By the numbers of the prefabs.
pub(super) type Stencils = Vec<Option<Rc<Stencil>>>;

impl World {
    /// [`World::prepare`] for blueprints that always come with the same small `number`.
    pub fn prepare_prefab(
        &mut self,
        number: usize,
        blueprints: &[Blueprint],
    ) -> Result<Batch, Diagnostic> {
        let stencil = match self.stencils.get(number) {
            Some(Some(stencil)) => Rc::clone(stencil),
            _ if blueprints.iter().any(|it| self.lists_entities(it)) => {
                return self.prepare(blueprints);
            }
            _ => {
                let stencil = Rc::new(self.cut_stencil(blueprints)?);
                self.stencils.resize(self.stencils.len().max(number + 1), None);
                Rc::clone(self.stencils[number].insert(stencil))
            }
        };
        let ids = self.reserve_many(blueprints.len())?;
        let mut words = stencil.batch.words.clone();
        for &link in &stencil.links {
            words[link] = ids[(words[link] - LOCAL) as usize].0;
        }
        Ok(Batch { ids, rows: stencil.batch.rows.clone(), words })
    }

    /// Whether it may name entities in a list or a map, whose content each copy would need anew.
    fn lists_entities(&self, blueprint: &Blueprint) -> bool {
        let schemas = blueprint.components.keys().filter_map(|name| self.registry.get(name));
        let mut leaves = schemas.flat_map(|schema| schema.leaves());
        leaves.any(|(field, _)| field.kind.is_handle() && field.kind.holds(&Kind::Entity))
    }

    fn cut_stencil(&mut self, blueprints: &[Blueprint]) -> Result<Stencil, Diagnostic> {
        let locals = LOCAL..LOCAL + blueprints.len() as u32;
        let ids: Vec<_> = locals.clone().map(EntityId).collect();
        let batch = self.encode_all(blueprints, false, &ids)?;
        let mut links = Vec::new();
        for row in &batch.rows {
            let leaves = self.registry[row.schema].leaves().into_iter();
            let entities = leaves.filter(|(field, _)| field.kind == Kind::Entity);
            let places = entities.map(|(_, words)| row.words.start + words.start);
            links.extend(places.filter(|&place| locals.contains(&batch.words[place])));
        }
        Ok(Stencil { batch, links })
    }
}
