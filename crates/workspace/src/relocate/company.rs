//! Keeps models whole through a move. A source is never altered, so its sidecars have to lie
//! where it looks for them.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::json;
use trefoil_assets::Provenance;
use trefoil_core::Diagnostic;

use super::{Plan, refusal};
use crate::cache::Cache;
use crate::change::{Action, Change};
use crate::folder::normal;
use crate::kind::{file_of, folder_of, is_importable, way_to};
use crate::mentions::Mentions;
use crate::rules::{Rules, own_file};
use crate::sidecars::Survey;
use crate::tree::{Planned, Tree};
use crate::{code, parallel};

impl Plan<'_> {
    /// Has each moving model's sidecars follow it, with their own settings. One that something
    /// else needs is copied.
    pub(super) fn bring_sidecars(
        &mut self,
        surveys: &[(&str, Survey)],
        texts: &[Mentions],
        tree: &Tree,
    ) -> Result<(), Diagnostic> {
        let mut wanted = BTreeSet::new();
        for (model, survey) in surveys {
            let new = self.moves.get(*model).map_or(*model, String::as_str);
            for sidecar in survey.paths() {
                let place = format!("{}{}", folder_of(new), way_to(sidecar, model));
                let place = normal(&place).map_err(|_| {
                    let cause =
                        format!("From {new:?}, its {sidecar:?} would be outside the project.");
                    refusal(cause, "Move it to a deeper folder.").in_file(*model)
                })?;
                wanted.insert((normal(sidecar)?, place));
            }
        }
        let mentions = texts.iter().flat_map(|mentions| &mentions.found);
        let named: BTreeSet<_> = mentions.filter_map(|it| normal(file_of(&it.text)).ok()).collect();
        let wanted = Vec::from_iter(wanted);
        for places in wanted.chunk_by(|a, b| a.0 == b.0) {
            let sidecar = &places[0].0;
            // Whether it is then still found is for the rehearsal to say.
            if self.moves.contains_key(sidecar) {
                continue;
            }
            for (_, place) in places {
                let is_there = tree.hash(place) == tree.hash(sidecar);
                let stays = is_there || places.len() > 1 || named.contains(sidecar);
                let files =
                    [(sidecar.clone(), place.clone()), (own_file(sidecar), own_file(place))];
                for (from, to) in files {
                    if !tree.has(&from) || tree.hash(&to) == tree.hash(&from) {
                        continue;
                    }
                    self.folder.vacancy(&to)?;
                    if stays {
                        self.copies.insert(to, from);
                    } else {
                        self.moves.insert(from, to);
                    }
                }
            }
        }
        Ok(())
    }

    /// Reads each model that the change touches as it will then lie, and refuses the change if one
    /// is not made of the same files. Warns of those that come under other settings.
    pub(super) fn rehearse(
        &self,
        change: &Change,
        surveys: &[(&str, Survey)],
        before: &Tree,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        let mut after = Tree::new(Some(self.folder));
        for step in &change.steps {
            if after.planned(&step.to).is_some() {
                let cause = format!("Two files would go to {:?}.", step.to);
                return Err(refusal(cause, "Choose another place."));
            }
            if !matches!(step.action, Action::Copy { .. }) {
                after.plan(&step.from, Planned::Nothing);
            }
            match &step.action {
                Action::Edit { after: text, .. } => {
                    after.plan(&step.to, Planned::Text(text.clone()))
                }
                _ => after.plan(&step.to, before.at(&step.from)),
            }
        }
        let place = |path: &str| normal(path).ok().and_then(|it| self.moves.get(&it)).cloned();
        let touched: Vec<_> = (surveys.iter())
            .filter(|(_, it)| !it.sidecars.is_empty())
            .filter(|(model, it)| it.paths().chain([*model]).any(|path| place(path).is_some()))
            .collect();
        let outcomes = parallel::map(&touched, |(model, old)| {
            let path = place(model).unwrap_or_else(|| (*model).to_owned());
            let new = Survey::of(&Cache::default(), &after, &path);
            let is_lost = |(_, hash): &&(String, u64)| new.sidecars.iter().all(|it| it.1 != *hash);
            old.sidecars.iter().find(is_lost).map_or(Ok(()), |(sidecar, _)| {
                let cause = format!(
                    "This model would no longer find {sidecar:?}, and a source is never altered."
                );
                Err(refusal(cause, "Move the model instead, or a folder that holds both.")
                    .in_file(*model))
            })
        });
        outcomes.into_iter().collect::<Result<(), _>>()?;

        let (mut old_rules, mut new_rules) = (Rules::new(before), Rules::new(&after));
        let warning = |&(model, _): &(&str, Survey)| {
            let path = place(model).unwrap_or_else(|| model.to_owned());
            let (mut old, new) = (old_rules.settings(model).ok()?, new_rules.settings(&path).ok()?);
            for image in old.atlas.iter_mut().chain(old.variants.values_mut()) {
                *image = self.rename(image).unwrap_or_else(|| image.clone());
            }
            (old != new).then(|| other_settings(&old, &new).in_file(path))
        };
        let mut warnings = Vec::from_iter(surveys.iter().filter_map(warning));
        let copies = self.copies.iter().map(|(to, from)| (from, to));
        warnings.extend(self.moves.iter().chain(copies).filter_map(|(from, to)| {
            let (old, new) = (old_rules.provenance(from).ok()?, new_rules.provenance(to).ok()?);
            let is_lost = is_importable(from) && old != new && old != Provenance::default();
            is_lost.then(|| other_settings(&old, &new).in_file(to))
        }));
        Ok(warnings)
    }
}

fn other_settings<T: Serialize>(old: &T, new: &T) -> Diagnostic {
    let (old, new) = (json!(old), json!(new));
    let differing =
        old.as_object().into_iter().flatten().filter(|(key, value)| new[key] != **value);
    let keys: Vec<_> = differing.map(|(key, _)| key.as_str()).collect();
    let cause = format!("Other rules govern it there, which change its {}.", keys.join(", "));
    let remedy = "To keep it as it was, give it those settings with `trefoil assets import --set`.";
    Diagnostic::warning(code::OTHER_RULES, cause, remedy)
}
