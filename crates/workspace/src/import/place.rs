//! Finds each model's sidecars, and plans a place in the project for every file. A model and its
//! sidecars keep their relation, since a source is never altered.

use std::collections::BTreeSet;

use trefoil_core::Diagnostic;

use super::gather::{Gathered, Group};
use super::{Item, Run, Skipped};
use crate::code;
use crate::folder::{Folder, normal};
use crate::kind::{folder_of, stem_of};
use crate::rules::{own_file, owner};
use crate::sidecars::Survey;
use crate::tree::{Planned, Tree};

/// How many different files of one name can be imported to one folder.
const MAX_NAMESAKES: usize = 1000;

/// Maps a source's paths to the project's: `from` is taken off the front, and `to` is put on.
struct Shift<'a> {
    tree: &'a Tree<'a>,
    from: &'a str,
    to: String,
}

impl Shift<'_> {
    fn path(&self, file: &str) -> String {
        let path = format!("{}{}", self.to, &file[self.from.len()..]);
        normal(&path).unwrap_or(path)
    }
}

impl Run<'_> {
    /// Gives each item its path. `to` ends in a slash.
    pub(super) fn place(&mut self, gathered: &mut Gathered, project: Option<&Folder>, to: &str) {
        let Gathered { outside, groups, items, skipped } = gathered;
        let outside: Vec<_> = outside.iter().map(|folder| Tree::new(Some(folder))).collect();
        let inside = Tree::new(project);
        let tree_of = |group: &Group| group.folder.map_or(&inside, |index| &outside[index]);
        self.survey(items, &groups.iter().map(tree_of).collect::<Vec<_>>());

        // A sidecar comes with its model, and is not an asset of its own.
        let place_of = |group: &Group, file: &str| match tree_of(group).at(file) {
            Planned::Copy(place) => Some(place),
            _ => None,
        };
        let used: BTreeSet<_> = (items.iter())
            .flat_map(|item| item.sidecars.iter().map(|it| place_of(&groups[item.group], it)))
            .flatten()
            .collect();
        let is_used =
            |group: &Group, file: &str| place_of(group, file).is_some_and(|it| used.contains(&it));
        let mut seen = BTreeSet::new();
        items.retain(|item| {
            let group = &groups[item.group];
            let name = (group.folder, item.file.clone(), group.picks.clone());
            item.file.is_empty() || (!is_used(group, &item.file) && seen.insert(name))
        });

        let mut rest = items.as_mut_slice();
        for (index, group) in groups.iter_mut().enumerate() {
            let members;
            (members, rest) = rest.split_at_mut(rest.partition_point(|item| item.group == index));
            for (_, source) in group.others.iter().filter(|(file, _)| !is_used(group, file)) {
                let reason = "not a model, an image, a sound or a font, and no model uses it";
                skipped.push(Skipped { source: source.clone(), reason });
            }
            let tree = tree_of(group);
            let shift = match group.folder {
                None => Shift { tree, from: "", to: String::new() },
                Some(_) => self.choose(tree, &group.top, group.is_folder, members, to),
            };
            for item in members.iter_mut().filter(|item| !item.file.is_empty()) {
                item.path = shift.path(&item.file) + &group.picks;
                // A failed model's texture may be the atlas of others in its folder.
                if item.errors.is_empty() || group.is_folder {
                    self.plan_item(&shift, item);
                }
            }
            for (file, source) in &group.settings {
                // The project's own may hold what has been accepted since.
                let reason = if self.plan_copy(&shift, file).is_err() {
                    "the project has its own settings there"
                } else if !group.is_folder && owner(file).is_none() {
                    "a folder's rules come only with the folder"
                } else {
                    continue;
                };
                skipped.push(Skipped { source: source.clone(), reason });
            }
            group.path = shift.path(&group.top);
        }
    }

    fn survey(&self, items: &mut [Item], trees: &[&Tree]) {
        let is_model = |item: &Item| item.is_model() && item.errors.is_empty();
        let models = items.iter().filter(|item| is_model(item));
        let jobs: Vec<_> = models.map(|item| (item.file.as_str(), trees[item.group])).collect();
        let surveys = self.pass("Reading", &jobs, |file, tree| Survey::of(&self.cache, tree, file));
        for (item, survey) in items.iter_mut().filter(|item| is_model(item)).zip(surveys) {
            item.sidecars = survey.paths().map(str::to_owned).collect();
            item.errors.extend(survey.error.map(|error| as_from_folder(error, &item.file)));
        }
    }

    /// Keeps as many of the folders above `top` as its sidecars need. One file whose name, or whose
    /// sidecar's, is taken gets a folder of its own.
    fn choose<'a>(
        &self,
        tree: &'a Tree,
        top: &'a str,
        is_folder: bool,
        members: &mut [Item],
        to: &str,
    ) -> Shift<'a> {
        let mut from = folder_of(top);
        for sidecar in members.iter().filter(|it| it.errors.is_empty()).flat_map(|it| &it.sidecars)
        {
            while !sidecar.starts_with(from) {
                from = folder_of(&from[..from.len() - 1]);
            }
        }
        let shift = |attempt: usize| {
            let to = match attempt {
                0 => to.to_owned(),
                1 => format!("{to}{}/", stem_of(top)),
                _ => format!("{to}{}-{attempt}/", stem_of(top)),
            };
            Shift { tree, from, to }
        };
        let [item] = members else { return shift(0) };
        if is_folder || !item.errors.is_empty() {
            return shift(0);
        }
        let obstacle = |shift: &Shift| {
            let mut files = [&item.file].into_iter().chain(&item.sidecars);
            files.find(|file| self.room(shift, file).is_err()).map(|file| shift.path(file))
        };
        let Some(taken) = obstacle(&shift(0)) else { return shift(0) };
        let Some(free) = (1..MAX_NAMESAKES).map(shift).find(|it| obstacle(it).is_none()) else {
            return shift(0);
        };
        let cause = format!("Another file is at {taken:?}, so this goes to {:?}.", free.to);
        let remedy = "To replace that one instead, delete it and import this again.";
        let warning = Diagnostic::warning(code::TAKEN, cause, remedy);
        item.warnings.push(warning.in_file(free.path(&item.file)));
        free
    }

    fn plan_item(&mut self, shift: &Shift, item: &mut Item) {
        let sidecars = item.sidecars.iter().filter(|file| file.starts_with(shift.from));
        for file in [&item.file].into_iter().chain(sidecars) {
            if let (Err(error), true) = (self.plan_copy(shift, file), item.errors.is_empty()) {
                item.errors.push(error.in_file(item.file.clone()));
            }
        }
        let settings = own_file(&item.file);
        if shift.tree.has(&settings) {
            _ = self.plan_copy(shift, &settings);
        }
    }

    fn plan_copy(&mut self, shift: &Shift, file: &str) -> Result<(), Diagnostic> {
        if self.room(shift, file)? {
            self.tree.plan(&shift.path(file), shift.tree.at(file));
        }
        Ok(())
    }

    /// Whether a file has yet to be copied, or what is in its way.
    fn room(&self, shift: &Shift, file: &str) -> Result<bool, Diagnostic> {
        let path = shift.path(file);
        match self.tree.at(&path) {
            Planned::Nothing => {
                self.tree.folder.map_or(Ok(true), |it| it.vacancy(&path).map(|_| true))
            }
            there if there == shift.tree.at(file) => Ok(false),
            _ if self.tree.hash(&path).is_some_and(|it| shift.tree.hash(file) == Some(it)) => {
                Ok(false)
            }
            _ => Err(Diagnostic::error(
                code::TAKEN,
                format!("A different file is at {path:?} already, and is left as it is."),
                "Delete that one to replace it, or import to another folder.",
            )),
        }
    }
}

/// Names a model's neighbours from its own folder, since the one that `model` starts at means
/// nothing to the user.
fn as_from_folder(mut error: Diagnostic, model: &str) -> Diagnostic {
    let (mut folder, mut way) = (folder_of(model), String::new());
    while !folder.is_empty() {
        for text in [&mut error.cause, &mut error.remedy] {
            *text = text.replace(&format!("\"{folder}"), &format!("\"{way}"));
        }
        folder = folder_of(&folder[..folder.len() - 1]);
        way.push_str("../");
    }
    error
}
