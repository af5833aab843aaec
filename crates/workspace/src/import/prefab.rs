//! Plans a prefab for each model whose settings ask for one. No file is ever replaced by one.

use std::cell::LazyCell;

use serde_json::{Map, Value};
use trefoil_core::{Diagnostic, Registry};
use trefoil_document::{Entity, Kind, Scene, Source};

use super::{Content, Item, Run};
use crate::code;
use crate::folder::is_unportable;
use crate::kind::{extension, file_of, folder_of, picks_of, stem_of};
use crate::rules::governors;
use crate::scripts::built_in;
use crate::tree::Planned;

impl Run<'_> {
    pub(super) fn add_prefabs(&mut self, items: &mut [Item]) {
        let registry = LazyCell::new(built_in);
        let is_due = |item: &Item| item.wants_prefab && item.errors.is_empty();
        let has_need = items.iter().any(|item| is_due(item) && lacks_clips(item));
        let lender = has_need.then(|| self.lender(items)).flatten();
        for item in items.iter_mut().filter(|item| is_due(item)) {
            let Some(Content::Model(analysis)) = &item.content else { continue };
            let file = file_of(&item.path);
            let words = [stem_of(file)].into_iter().chain(picks_of(&item.path));
            // A pick is a node's name, which may hold anything.
            let name = words.collect::<Vec<_>>().join("-").replace(is_unportable, "_");
            let lender = lender.as_ref().filter(|_| lacks_clips(item));
            let mut components = analysis.starter.clone();
            if let Some((source, locomotion)) = lender {
                components.insert("Animator".to_owned(), locomotion.animator.clone());
                components["Animator"]["source"] = source.as_str().into();
            }
            let text = write(&name, components, &registry);
            let folder = folder_of(file.strip_prefix("assets/").unwrap_or(file));
            // Packs often have one model in several formats.
            let paths = [String::new(), format!("-{}", extension(file))]
                .map(|suffix| format!("prefabs/{folder}{name}{suffix}.prefab.json"));

            let own = paths.iter().find_map(|path| Some((path, self.prefab_of(path, &item.path)?)));
            let left = |cause: String, remedy| {
                Diagnostic::warning(code::PREFAB_KEPT, cause, remedy).in_file(file)
            };
            if let Some((path, old)) = own {
                let is_new = |(file, _): (String, _)| {
                    matches!(self.tree.planned(&file), Some(Planned::Text(_)))
                };
                if old != text.as_bytes() && governors(file).any(is_new) {
                    let cause = format!("{path:?} is left as it is, though the settings changed.");
                    item.warnings.push(left(cause, "For a new one, delete it and import again."));
                }
                item.prefab = Some(path.clone());
            } else if let Some(path) = paths.iter().find(|path| self.is_vacant(path)) {
                self.tree.plan(path, Planned::Text(text));
                item.needs.push(path.clone());
                item.clips_from = lender.map(|it| it.0.clone());
                item.prefab = Some(path.clone());
            } else {
                let cause = format!("It gets no prefab, since {:?} is taken.", paths[0]);
                item.warnings.push(left(cause, "Move that file, and import again."));
            }
        }
    }

    /// The bytes of the prefab at `path`, if it names `model`.
    fn prefab_of(&self, path: &str, model: &str) -> Option<Vec<u8>> {
        let bytes = self.tree.read(path).ok()?;
        let mentions = Source::new(path, &bytes).ok()?.mentions(Kind::Prefab).ok()?;
        mentions.iter().any(|(_, text)| text == model).then_some(bytes)
    }

    fn is_vacant(&self, path: &str) -> bool {
        !self.tree.has(path) && self.tree.folder.is_none_or(|it| it.vacancy(path).is_ok())
    }
}

fn lacks_clips(item: &Item) -> bool {
    let Some(Content::Model(model)) = &item.content else { return false };
    model.starter.contains_key("CharacterController") && model.locomotion.is_none()
}

fn write(name: &str, components: Map<String, Value>, registry: &Registry) -> String {
    let name = name.to_owned();
    let root =
        Entity { id: "root".to_owned(), name: name.clone(), components, ..Entity::default() };
    let (id, note) = Default::default();
    Scene { kind: Kind::Prefab, id, name, note, entities: vec![root] }.write(registry)
}
