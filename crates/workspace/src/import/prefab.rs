//! Plans a prefab for each model whose settings ask for one. No file is ever replaced by one.

use std::cell::LazyCell;

use serde_json::{Map, Value, json};
use trefoil_core::{Diagnostic, Registry};
use trefoil_document::{Entity, Kind, MIGRATIONS, Scene, Source};

use super::{Content, Item, Run};
use crate::cache::Analysis;
use crate::code;
use crate::folder::is_unportable;
use crate::kind::{extension, file_of, folder_of, picks_of, stem_of};
use crate::rules::governors;
use crate::scripts::built_in;
use crate::tree::Planned;

/// The share of a model's longest side by which a box may be off, and still fit it.
const SLACK: f32 = 0.02;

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
                if let Some(cause) = stale_box(path, &old, &item.path, analysis) {
                    let remedy =
                        "Unless you shaped the box yourself, delete the prefab and import again.";
                    item.warnings.push(left(cause, remedy));
                } else if old != text.as_bytes() && governors(file).any(is_new) {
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

/// Says so, if the prefab at `path` gives `model` a box that is not that of its bounds. Every other
/// generated collider is made from the model as it loads.
fn stale_box(path: &str, bytes: &[u8], model: &str, analysis: &Analysis) -> Option<String> {
    let (min, max) = (analysis.report.bounds.min, analysis.report.bounds.max);
    // At another size, `auto` may have chosen another shape.
    let (size, offset) = box_of(analysis.starter.get("Collider")?)
        .unwrap_or(((max - min).to_array(), min.midpoint(max).to_array()));
    let prefab = Scene::read(Source::new(path, bytes).ok()?, Kind::Prefab, MIGRATIONS).ok()?;
    let mut entities = prefab.entities.iter().map(|it| &it.components);
    let components = entities.find(|it| it.get("Model").is_some_and(|it| it["asset"] == model))?;
    let (old_size, old_offset) = box_of(components.get("Collider")?)?;

    let slack = size.into_iter().fold(0.0, f32::max) * SLACK;
    let differ = |a: [f32; 3], b: [f32; 3]| a.iter().zip(b).any(|(a, b)| (a - b).abs() > slack);
    (differ(old_size, size) || differ(old_offset, offset)).then(|| {
        format!(
            "The box collider of {path:?} no longer fits its model, which has the size {size:?} \
             and the offset {offset:?}."
        )
    })
}

/// The size and the offset of a `Collider` in file form, if it is a box. Files leave out defaults.
fn box_of(collider: &Value) -> Option<([f32; 3], [f32; 3])> {
    let field = |name, default| collider.get(name).cloned().unwrap_or(default);
    let vector =
        |name, default: f32| serde_json::from_value(field(name, json!(vec![default; 3]))).ok();
    let is_box = collider.is_object() && field("shape", "box".into()) == "box";
    vector("size", 1.0).zip(vector("offset", 0.0)).filter(|_| is_box)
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
