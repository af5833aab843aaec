//! Plans the move of a file or a folder, with every reference to it, as one [`Change`].
//!
//! Only the paths in a document or a script are replaced, so its comments and layout stay.

mod company;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use trefoil_core::Diagnostic;
use trefoil_document::Kind;

use crate::cache::Cache;
use crate::change::{Action, Change, Step, fingerprint};
use crate::code;
use crate::folder::{Folder, is_ignored, is_portable, normal};
use crate::graph::survey_all;
use crate::kind::{AssetKind, extension, file_of, is_importable, name_of, within};
use crate::mentions::{self, Mentions, is_script};
use crate::rules::own_file;
use crate::tree::Tree;

/// A move that has been worked out and not yet made.
#[derive(Debug)]
pub struct Move {
    /// What makes it.
    pub change: Change,
    /// How many references it rewrites.
    pub references: usize,
    /// The models that it puts under other settings, and the scripts that it may leave behind.
    pub warnings: Vec<Diagnostic>,
}

/// Where files go, by normal path.
struct Plan<'a> {
    folder: &'a Folder,
    from: String,
    to: String,
    moves: BTreeMap<String, String>,
    /// The original of each copy.
    copies: BTreeMap<String, String>,
}

/// Plans to move `from` to `to`, or into it if that is a folder or ends in a slash. Both are as
/// they might be typed in a shell. Changes nothing but the cache, and in a dry run not even that.
///
/// # Errors
///
/// The place is taken, a model would lose a sidecar, or a file that may hold a reference cannot
/// be parsed.
pub fn plan_move(
    dir: &Path,
    from: &str,
    to: &str,
    is_dry_run: bool,
) -> Result<Move, Vec<Diagnostic>> {
    let one = |error| vec![error];
    let folder = Folder::project(dir).map_err(one)?;
    let mut plan = Plan::new(&folder, from, to).map_err(one)?;
    let (texts, errors) = mentions::scan(&folder);
    if !errors.is_empty() {
        let cause = "Nothing was moved, since references cannot be found in a broken file.";
        return Err(errors.into_iter().chain([refusal(cause, "Mend it first.")]).collect());
    }
    let (tree, cache) = (Tree::new(Some(&folder)), Cache::new(Some(folder.root()), is_dry_run));
    let surveys = survey_all(&folder, &tree, &cache);
    plan.bring_sidecars(&surveys, &texts, &tree).map_err(one)?;
    let (change, references) = plan.change(&texts).map_err(one)?;
    let mut warnings = plan.rehearse(&change, &surveys, &tree).map_err(one)?;
    warnings.extend(plan.doubts(&texts).into_iter().chain(plan.stranded_saves()));
    Ok(Move { change, references, warnings })
}

impl<'a> Plan<'a> {
    fn new(folder: &'a Folder, from: &str, typed_to: &str) -> Result<Self, Diagnostic> {
        let (from, mut to) = (folder.typed(from)?, folder.typed(typed_to)?);
        if typed_to.ends_with(std::path::is_separator) || folder.directory(&to).is_some() {
            to = normal(&format!("./{to}/{}", name_of(&from)))?;
        }
        if within(&to, &from) {
            let cause = format!("{from:?} cannot be moved onto or into itself.");
            return Err(refusal(cause, "Name another place."));
        }
        if to.split('/').any(is_ignored) || !is_portable(&to) {
            let cause =
                format!("{to:?} is hidden, belongs to a tool, or is no name on every system.");
            return Err(refusal(cause, "Choose another name."));
        }
        let mut moves = BTreeMap::new();
        if let Some(dir) = folder.directory(&from) {
            let source = Folder::around(&dir);
            let files = all_under(&dir).into_iter().filter_map(|file| source.inside(&file));
            // macOS leaves one in each folder that is looked at, and no path may lead to it.
            let files = files.filter(|file| name_of(file) != ".DS_Store");
            moves.extend(files.map(|file| (format!("{from}/{file}"), format!("{to}/{file}"))));
        } else {
            folder.resolve(&from)?;
            moves.insert(from.clone(), to.clone());
            moves.extend(folder.find(&own_file(&from)).map(|_| (own_file(&from), own_file(&to))));
        }
        if moves.is_empty() {
            return Err(refusal(format!("{from:?} holds no file."), "Name another folder."));
        }
        for (old, new) in &moves {
            if is_script(old) || old == "project.json" {
                let cause = format!("{old:?} is not an asset, a level or a prefab.");
                return Err(refusal(cause, "Move scripts with an editor, which mends imports."));
            }
            if (extension(old), Kind::of_path(old)) != (extension(new), Kind::of_path(new)) {
                let cause = format!("{new:?} would be another kind of file than {old:?}.");
                return Err(refusal(cause, "Keep the end of its name, or end a folder with /."));
            }
            folder.vacancy(new)?;
        }
        Ok(Self { folder, from, to, moves, copies: BTreeMap::new() })
    }

    /// What a text in a document or a script becomes, if it changes.
    fn rename(&self, text: &str) -> Option<String> {
        let (file, picks) = text.split_at(file_of(text).len());
        let is_path = is_importable(text) || Kind::of_path(text).is_some();
        match normal(file).ok().and_then(|file| self.moves.get(&file)) {
            Some(new) => Some(format!("{new}{picks}")),
            // The path of a file to come, or the start of one that a script puts together. Other
            // texts only look so, as "audio/mpeg" does when the folder `audio` moves.
            None if within(text, &self.from) && (is_path || self.first_under(text).is_some()) => {
                Some(format!("{}{}", self.to, &text[self.from.len()..]))
            }
            None => None,
        }
    }

    /// The first moving file whose path starts with `text`, if that has a folder in it.
    fn first_under(&self, text: &str) -> Option<(&String, &String)> {
        let first = self.moves.range(text.to_owned()..).next();
        first.filter(|(old, _)| text.contains('/') && old.starts_with(text))
    }

    /// A warning if levels move that players may have saved games in.
    fn stranded_saves(&self) -> Option<Diagnostic> {
        self.folder.find("saves.json")?;
        let levels = self.moves.iter().filter(|(old, _)| Kind::of_path(old) == Some(Kind::Level));
        let levels: BTreeMap<_, _> = levels.collect();
        let cause = "Games that were saved in a level which has moved will not load.";
        let step = serde_json::json!({ "levels": levels });
        let remedy = format!("If players have any, add {step} to the migrations.");
        (!levels.is_empty())
            .then(|| Diagnostic::warning("T1704", cause, remedy).in_file("saves.json"))
    }

    /// A warning for each text of a script that may start a moving file's path, and has to stay.
    fn doubts(&self, texts: &[Mentions]) -> Vec<Diagnostic> {
        let scripts = texts.iter().filter(|it| is_script(&it.file));
        let all = scripts.flat_map(|it| it.found.iter().map(|mention| (&it.file, mention)));
        let kept = all.filter(|(_, mention)| self.rename(&mention.text).is_none());
        kept.filter_map(|(file, mention)| {
            let (old, new) = self.first_under(&mention.text)?;
            let cause = format!("This script may put together the path {old:?}, now {new:?}.");
            let warning =
                Diagnostic::warning(code::PATH_IN_DOUBT, cause, "If it does, correct it.");
            Some(warning.in_file(file).at(mention.line, 1))
        })
        .collect()
    }

    fn change(&self, texts: &[Mentions]) -> Result<(Change, usize), Diagnostic> {
        let (mut steps, mut references) = (Vec::new(), 0);
        let hash = |path: &str| self.folder.read(path).map(|bytes| fingerprint(&bytes));
        for (to, from) in &self.copies {
            let action = Action::Copy { hash: hash(from)? };
            steps.push(Step { from: from.clone(), to: to.clone(), action });
        }
        let mut unedited = self.moves.clone();
        for mentions in texts {
            let (from, mut lost) = (mentions.file.clone(), None);
            let (after, count) = mentions.rewrite(|mention| {
                let new = self.rename(&mention.text)?;
                let is_loaded =
                    |path: &str| path.starts_with("assets/") && AssetKind::of(path).is_some();
                if is_script(&from) && is_loaded(&mention.text) && !is_loaded(&new) {
                    lost = Some(mention.line);
                }
                Some(new)
            });
            if let Some(line) = lost {
                let cause = "This script would not find the file outside assets/.";
                return Err(refusal(cause, "Keep it under assets/.").in_file(from).at(line, 1));
            }
            if count > 0 {
                let to = unedited.remove(&from).unwrap_or_else(|| from.clone());
                references += count;
                steps.push(Step {
                    from,
                    to,
                    action: Action::Edit { before: mentions.text.clone(), after },
                });
            }
        }
        for (from, to) in unedited {
            steps.push(Step { action: Action::Move { hash: hash(&from)? }, from, to });
        }
        Ok((Change { name: format!("Move {} to {}", self.from, self.to), steps }, references))
    }
}

fn refusal(cause: impl Into<String>, remedy: &str) -> Diagnostic {
    Diagnostic::error(code::CANNOT_MOVE, cause, remedy)
}

/// Every file, hidden ones too. A link counts as a file.
fn all_under(top: &Path) -> Vec<std::path::PathBuf> {
    let (mut files, mut pending) = (Vec::new(), vec![top.to_owned()]);
    while let Some(dir) = pending.pop() {
        for entry in fs::read_dir(dir).into_iter().flatten().flatten() {
            let is_dir = entry.file_type().is_ok_and(|it| it.is_dir());
            if is_dir { &mut pending } else { &mut files }.push(entry.path());
        }
    }
    files
}
