//! Plans a place in the project for every file. A model and its sidecars keep their relation, since
//! a source is never altered.

use std::collections::BTreeSet;

use trefoil_core::Diagnostic;
use trefoil_document::Kind;

use super::gather::{Gathered, Group};
use super::{Item, Run, Skipped};
use crate::code;
use crate::folder::{Folder, normal};
use crate::kind::{folder_of, stem_of};
use crate::rules::{own_file, owner};
use crate::tree::{Planned, Tree};

/// How many different files of one name can be imported to one folder.
const MAX_NAMESAKES: usize = 1000;

/// Maps a source's paths to the project's: `from` is taken off the front, and `to` is put on.
struct Shift<'a> {
    tree: &'a Tree<'a>,
    from: &'a str,
    to: String,
    /// Whether the files that are there give way.
    replaces: bool,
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
                None => Shift { tree, from: "", to: String::new(), replaces: false },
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
            let shift = Shift { tree, from, to, replaces: false };
            // A model that is new there has no claim on the sidecars of others.
            let replaces = self.request.replace && (is_folder || self.tree.has(&shift.path(top)));
            Shift { replaces, ..shift }
        };
        let [item] = members else { return shift(0) };
        if is_folder || !item.errors.is_empty() {
            return shift(0);
        }
        let places = [shift(0), shift(1)];
        if self.request.to.is_empty() && places.iter().all(|it| it.replaces) {
            let [one, other] = places.map(|it| it.path(top));
            let cause = format!("It could replace {one:?} or {other:?}, so it replaces neither.");
            let remedy = format!("Name the folder: `--to assets` or `--to {:?}`.", stem_of(top));
            item.errors.push(Diagnostic::error(code::TAKEN, cause, remedy).in_file(top));
            return shift(0);
        }
        let Some(taken) = self.obstacle(&shift(0), item) else { return shift(0) };
        let is_free = |shift: &Shift| self.obstacle(shift, item).is_none();
        let Some(free) = (1..MAX_NAMESAKES).map(shift).find(is_free) else { return shift(0) };
        let cause = format!("Another file is at {taken:?}, so this goes to {:?}.", free.to);
        let remedy = "If this is a new version of that one, delete this copy and import it again \
            with `--replace`.";
        let warning = Diagnostic::warning(code::TAKEN, cause, remedy).in_file(free.path(top));
        item.warnings.extend((!free.replaces).then_some(warning));
        free
    }

    /// The path of what is in the way of a single file, or would be taken for a sidecar of its.
    fn obstacle(&self, shift: &Shift, item: &Item) -> Option<String> {
        let is_blocked = |file: &&String| {
            self.room(shift, file).is_err() || self.claims.has_other_case(&shift.path(file))
        };
        let blocked = [&item.file].into_iter().chain(&item.sidecars).find(is_blocked);
        let is_new = !self.tree.has(&shift.path(&item.file));
        let rivals = item.rivals.iter().filter(|file| is_new && file.starts_with(shift.from));
        let mut rivals = rivals.map(|file| shift.path(file));
        blocked.map(|file| shift.path(file)).or_else(|| rivals.find(|path| self.tree.has(path)))
    }

    fn plan_item(&mut self, shift: &Shift, item: &mut Item) {
        let sidecars = item.sidecars.iter().filter(|file| file.starts_with(shift.from));
        for file in [&item.file].into_iter().chain(sidecars) {
            if let (Err(error), true) = (self.plan_copy(shift, file), item.errors.is_empty()) {
                item.errors.push(error.in_file(item.file.clone()));
            }
            let settings = own_file(file);
            if shift.tree.has(&settings) {
                _ = self.plan_copy(shift, &settings);
            }
        }
    }

    fn plan_copy(&mut self, shift: &Shift, file: &str) -> Result<(), Diagnostic> {
        let path = shift.path(file);
        if self.room(shift, file)? {
            self.tree.plan(&path, shift.tree.at(file));
        }
        self.claims.add(&path);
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
            _ if shift.replaces && !self.claims.has(&path) && Kind::of_path(file).is_none() => {
                Ok(true)
            }
            _ => Err(Diagnostic::error(
                code::TAKEN,
                format!("A different file is at {path:?} already, and is left as it is."),
                "To update it, import with `--replace`. To keep both, name a folder with `--to`.",
            )),
        }
    }
}
