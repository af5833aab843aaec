//! Cooks a model, or takes as much of it from the cache as is asked for.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use trefoil_assets::advice::{Locomotion, Suggestion, starter};
use trefoil_assets::{Cooked, Report, Settings};
use trefoil_core::{Diagnostic, ModelData, content_hash};
use trefoil_rig::Rig;

use super::{Cache, Entry, Slot, hash_in};
use crate::kind::{file_of, picks_of};
use crate::parallel::lock;
use crate::tree::Tree;

/// What cooking found out about a model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Analysis {
    /// Its measures.
    pub report: Report,
    /// What could be done with it.
    pub suggestions: Vec<Suggestion>,
    /// What is odd about it.
    pub warnings: Vec<Diagnostic>,
    /// The components of its prefab.
    pub starter: Map<String, Value>,
    /// How its clips move a person about, if they can.
    pub locomotion: Option<Locomotion>,
}

/// What a game needs of a model.
pub(crate) struct Model {
    pub data: ModelData,
    pub rig: Option<Rig>,
    /// The GLB and its images, by their hashes.
    pub files: Vec<(u64, Arc<[u8]>)>,
    pub warnings: Vec<Diagnostic>,
    /// The project's files that it was made from.
    pub sources: Vec<String>,
}

impl Cache<'_> {
    /// For a model that is known, this reads no blob.
    pub fn analyse(
        &self,
        tree: &Tree,
        path: &str,
        settings: &Settings,
    ) -> Result<Entry<Analysis>, Diagnostic> {
        let slot = Slot::new(tree, "model", path, &json!(settings).to_string())?;
        self.fetch(&slot).map_or_else(|| Ok(self.cook(&slot, path, settings)?.0), Ok)
    }

    /// The model at `path`, which may end in picks.
    pub fn load(&self, tree: &Tree, path: &str, settings: &Settings) -> Result<Model, Diagnostic> {
        let slot = Slot::new(tree, "model", path, &json!(settings).to_string())?;
        if let Some(model) = self.fetch(&slot).and_then(|entry| self.unpack(entry)) {
            return Ok(model);
        }
        let (entry, cooked) = self.cook(&slot, path, settings)?;
        let Cooked { glb, images, data, rig, warnings, .. } = cooked;
        let sources = entry.found().map(str::to_owned).collect();
        let mut files = vec![(data.hash, glb.into())];
        for image in images {
            let hash = content_hash(&image.bytes);
            files.push((hash, lock(&self.images).entry(hash).or_insert(image.bytes).clone()));
        }
        Ok(Model { data, rig, files, warnings, sources })
    }

    /// The blobs are the simulation's data, the GLB, and then each image.
    fn cook(
        &self,
        slot: &Slot,
        path: &str,
        settings: &Settings,
    ) -> Result<(Entry<Analysis>, Cooked), Diagnostic> {
        let Entry { question, origin, reads, mut blobs, value } = slot
            .run(|read| trefoil_assets::cook_with(file_of(path), &picks_of(path), settings, read));
        let cooked = value?;
        let rig = cooked.rig.as_ref();
        if self.writable().is_some() {
            let data = postcard::to_allocvec(&(&cooked.data, rig)).unwrap_or_default();
            blobs.push(self.put(content_hash(&data), "data", &data));
            blobs.push(self.put(cooked.data.hash, "glb", &cooked.glb));
            for image in &cooked.images {
                let extension = image.format.extension();
                blobs.push(self.put(content_hash(&image.bytes), extension, &image.bytes));
            }
        }
        let value = Analysis {
            report: cooked.report.clone(),
            suggestions: cooked.suggestions.clone(),
            warnings: cooked.warnings.clone(),
            starter: starter(path, &cooked.data, rig, settings),
            locomotion: rig.and_then(Locomotion::of),
        };
        let entry = Entry { question, origin, reads, blobs, value };
        self.store(slot, &entry);
        Ok((entry, cooked))
    }

    fn unpack(&self, entry: Entry<Analysis>) -> Option<Model> {
        let [data, glb, images @ ..] = entry.blobs.as_slice() else { return None };
        let (data, rig): (ModelData, _) = postcard::from_bytes(&self.get(data)?).ok()?;
        let mut files = vec![(data.hash, self.get(glb)?.into())];
        for name in images {
            let hash = hash_in(name)?;
            let known = lock(&self.images).get(&hash).cloned();
            let bytes = known.or_else(|| self.get(name).map(Arc::from))?;
            files.push((hash, lock(&self.images).entry(hash).or_insert(bytes).clone()));
        }
        let sources = entry.found().map(str::to_owned).collect();
        Some(Model { data, rig, files, warnings: entry.value.warnings, sources })
    }
}
