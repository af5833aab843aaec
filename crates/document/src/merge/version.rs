//! One version of a scene, in a form in which equal meanings are equal values.

use std::collections::HashMap;

use trefoil_core::{Diagnostic, Registry};

use crate::migrate::MIGRATIONS;
use crate::model::{Entity, Kind, Scene};
use crate::problem::{At, ENTITIES, Problems};
use crate::source::Source;
use crate::write::entity_text;
use crate::{code, plain, read};

pub(crate) struct Version {
    pub scene: Scene,
    positions: HashMap<String, usize>,
}

impl Version {
    pub fn empty(kind: Kind) -> Self {
        Self { scene: Scene::new(kind), positions: HashMap::new() }
    }

    /// Refuses only what keeps entities from being told apart or written again. A value that its
    /// schema refuses is carried along like any other.
    pub fn read(
        path: &str,
        bytes: &[u8],
        kind: Kind,
        registry: &Registry,
    ) -> Result<Self, Vec<Diagnostic>> {
        let source = Source::new(path, bytes).map_err(|error| vec![error])?;
        let mut scene = Scene::read(source, kind, MIGRATIONS)?;
        let (mut positions, mut problems) = (HashMap::new(), Problems::default());
        for (index, entity) in scene.entities.iter_mut().enumerate() {
            if positions.insert(entity.id.clone(), index).is_some() {
                problems.error(code::DUPLICATE_ID, &ENTITIES.index(index).key("id"), || {
                    let id = &entity.id;
                    let cause = format!("Duplicate id {id:?}: an earlier entity has it too.");
                    (cause, "Give one of the two another id.".to_owned())
                });
            }
            if let Some(canonical) = plain::parse(&entity_text(entity, registry)) {
                *entity = read::entity(canonical, &At::Root, &mut problems);
            }
        }
        read::whole(source, Self { scene, positions }, problems)
    }

    pub fn get(&self, id: &str) -> Option<&Entity> {
        self.positions.get(id).map(|&index| &self.scene.entities[index])
    }

    pub fn ids(&self) -> Vec<&str> {
        self.scene.entities.iter().map(|entity| entity.id.as_str()).collect()
    }
}
