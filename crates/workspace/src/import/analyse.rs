//! Cooks each file under the settings that it will have, and plans the changes to those.

use serde_json::{Map, Value};
use trefoil_assets::{Provenance, Settings, media};
use trefoil_core::Diagnostic;

use super::gather::Gathered;
use super::{Content, Item, Run};
use crate::code;
use crate::folder::normal;
use crate::kind::{AssetKind, file_of};
use crate::rules::{self, FOLDER_RULES, Rules, governors, lay, own_file};
use crate::tree::Planned;

/// What a file is, what is odd about it, and the files that it is made from.
type Found = (Content, Vec<Diagnostic>, Vec<String>);

impl Run<'_> {
    /// Plans the request's own settings: a folder's go into its rules, and a file's beside it.
    pub(super) fn set(&mut self, gathered: &mut Gathered) {
        if self.request.set.is_empty() {
            return;
        }
        for members in gathered.items.chunk_by_mut(|a, b| a.group == b.group) {
            let group = &gathered.groups[members[0].group];
            let file = match group.path.as_str() {
                path if !group.is_folder => own_file(path),
                "" => FOLDER_RULES.to_owned(),
                path => format!("{path}/{FOLDER_RULES}"),
            };
            let mut set = self.request.set.clone();
            let is_for_all = set.keys().any(|key| Provenance::has(key));
            let is_governed =
                |it: &&mut Item| it.errors.is_empty() && (is_for_all || it.is_model());
            let governed = Vec::from_iter(members.iter_mut().filter(is_governed));
            if !governed.iter().any(|item| item.is_model()) {
                set.retain(|key, _| Provenance::has(key));
            }
            if !governed.is_empty()
                && let Err(errors) = self.amend(&file, &set)
            {
                governed.into_iter().for_each(|item| item.errors.clone_from(&errors));
            }
        }
    }

    /// Cooks every item, and again each time that it accepts suggestions.
    pub(super) fn analyse(&mut self, items: &mut [Item]) {
        let mut pending: Vec<&mut Item> = items.iter_mut().collect();
        while !pending.is_empty() {
            self.cook(&mut pending);
            pending.retain_mut(|item| item.errors.is_empty() && self.accept(item));
        }
    }

    fn cook(&self, items: &mut Vec<&mut Item>) {
        let mut rules = Rules::new(&self.tree);
        let mut settings = Vec::new();
        items.retain_mut(|item| {
            if item.errors.is_empty() {
                match item.is_model().then(|| rules.settings(file_of(&item.path))).transpose() {
                    Ok(found) => settings.push(found),
                    Err(errors) => item.errors = errors,
                }
            }
            item.errors.is_empty()
        });
        let jobs: Vec<_> = items.iter().map(|item| item.path.as_str()).zip(&settings).collect();
        let found = self.pass("Cooking", &jobs, |path, settings| match settings {
            Some(settings) => self.model(path, settings),
            None => self.flat(path),
        });
        for ((item, settings), found) in items.iter_mut().zip(settings).zip(found) {
            let Ok((content, warnings, mut needs)) = found.map_err(|it| item.errors.push(it))
            else {
                continue;
            };
            let file = file_of(&item.path);
            item.sidecars = needs.iter().filter(|it| *it != file).cloned().collect();
            if let Some(settings) = settings {
                item.wants_prefab = settings.prefab;
                needs.extend(settings.atlas.into_iter().chain(settings.variants.into_values()));
            }
            // Each file comes with the settings that say whose work it is.
            let files = needs.iter().map(String::as_str).chain([file]);
            let files = Vec::from_iter(files.filter_map(|path| normal(path).ok()));
            let rules = files.iter().flat_map(|file| governors(file).map(|(rules, _)| rules));
            item.needs = files.iter().cloned().chain(rules).collect();
            item.content = Some(content);
            item.warnings.retain(|warning| *warning.code == *code::TAKEN);
            item.warnings.extend(warnings);
        }
    }

    fn model(&self, path: &str, settings: &Settings) -> Result<Found, Diagnostic> {
        let entry = self.cache.analyse(&self.tree, path, settings)?;
        let (warnings, files) =
            (entry.value.warnings.clone(), entry.found().map(str::to_owned).collect());
        Ok((Content::Model(Box::new(entry.value)), warnings, files))
    }

    /// An image, a sound or a font.
    fn flat(&self, path: &str) -> Result<Found, Diagnostic> {
        let entry = self.cache.remember(&self.tree, "media", path, |read| {
            let bytes = read(path).map_err(|error| code::io("read", path, &error))?;
            match AssetKind::of(path) {
                Some(AssetKind::Font) => trefoil_assets::check_font(path, &bytes).map(|()| None),
                _ => media::inspect(path, &bytes).map(Some),
            }
        })?;
        Ok(match entry.value? {
            Some(media) => (Content::Media(media.facts), media.warnings, vec![path.to_owned()]),
            None => (Content::Font, Vec::new(), vec![path.to_owned()]),
        })
    }

    /// Plans the settings of the suggestions that the request accepts. Whether there were any.
    fn accept(&mut self, item: &mut Item) -> bool {
        let Some(Content::Model(analysis)) = &item.content else { return false };
        let mut settings = Map::new();
        for suggestion in analysis.suggestions.iter().filter(|it| !it.settings.is_empty()) {
            let kind = &suggestion.kind;
            let is_wanted = self.request.accept.iter().any(|it| it == "all" || it == kind);
            if is_wanted && !item.accepted.contains(kind) {
                lay(&mut settings, &suggestion.settings);
                item.accepted.push(kind.clone());
            }
        }
        settings.retain(|key, _| !self.request.set.contains_key(key));
        if settings.is_empty() {
            return false;
        }
        let amended = self.amend(&own_file(file_of(&item.path)), &settings);
        amended.map_err(|errors| item.errors = errors).is_ok()
    }

    /// Plans to lay `settings` over those of a file. One that has them already is left alone.
    fn amend(&mut self, file: &str, settings: &Map<String, Value>) -> Result<(), Vec<Diagnostic>> {
        for (key, value) in settings {
            rules::check_in(&self.tree, key, value).map_err(|error| vec![error])?;
        }
        // What is being replaced may be just what is wrong with it.
        let mut rules = rules::read(&self.tree, file, &|_, _| Ok(()))?;
        let before = rules.write();
        lay(&mut rules.settings, settings);
        let after = rules.write();
        if after != before {
            self.tree.plan(file, Planned::Text(after));
        }
        Ok(())
    }
}
