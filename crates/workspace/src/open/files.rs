//! Reading and writing the project's files as text.

use trefoil_core::{Diagnostic, content_hash};
use trefoil_document::{Files, ImportRules, Kind, Loader, MIGRATIONS, Source};
use trefoil_engine::definitions;

use super::draft::{Content, Draft, hash};
use super::{Caller, Deed, Outcome, Refusal, Status, Tier, Workspace, milliseconds};
use crate::folder::{Folder, normal};
use crate::kind::{extension, is_importable};
use crate::rules::check_setting;
use crate::scripts::Compiled;
use crate::store::Store;
use crate::{code, generated};

/// The folders under `.trefoil/` that can be read.
const READABLE: [&str; 3] = ["types/", "replies/", "verify/"];

/// What to do to a file.
pub enum Writing {
    /// Makes it, or replaces all of it.
    Whole(String),
    /// Replaces each first text, which must be in it once, with the second.
    Parts(Vec<(String, String)>),
    /// Deletes it.
    Delete,
}

impl Workspace {
    /// The text of a file. The caller has then seen it, and may replace it.
    pub fn read_file(&mut self, caller: &Caller, path: &str) -> Result<String, Diagnostic> {
        let (folder, normal) = (self.folder(), normal(path)?);
        let made = normal
            .strip_prefix(".trefoil/")
            .filter(|it| READABLE.iter().any(|dir| it.starts_with(dir)));
        let bytes = match made {
            Some(made) => {
                // This writes the types.
                self.declared();
                generated::locate(&self.root, made)
                    .map_err(|error| code::io("read", path, &error))?;
                folder.read(path)?
            }
            None => {
                let (real, _) = folder.writable(path)?;
                let bytes = folder.read(path)?;
                self.seen.insert((caller.session.clone(), real), Some(content_hash(&bytes)));
                bytes
            }
        };
        Ok(Source::new(path, &bytes)?.text().to_owned())
    }

    /// As [`Workspace::read_file`], but with any byte-order mark, and with the hash by which the
    /// journal knows this version.
    pub fn read_version(
        &mut self,
        caller: &Caller,
        path: &str,
    ) -> Result<(String, u64), Diagnostic> {
        if path.starts_with(".trefoil/") {
            let text = self.read_file(caller, path)?;
            let hash = content_hash(text.as_bytes());
            return Ok((text, hash));
        }
        let folder = self.folder();
        folder.resolve(path)?;
        let (real, _) = folder.writable(path)?;
        let content = self.content(&folder, &real)?.unwrap_or_else(|| Content::new(Vec::new()));
        Source::new(path, &content.bytes)?;
        self.seen.insert((caller.session.clone(), real), Some(content.hash));
        Ok((String::from_utf8_lossy(&content.bytes).into_owned(), content.hash))
    }

    /// Writes a text file. A document with an error is refused; a script with one is written, and
    /// its errors are among the outcome's problems.
    pub fn write_file(
        &mut self,
        caller: &Caller,
        path: &str,
        writing: Writing,
    ) -> Result<Outcome, Refusal> {
        let verb = if matches!(writing, Writing::Delete) { "Delete" } else { "Write" };
        let mut draft = self.draft(&format!("{verb} {path}"), Deed::Edit);
        let (real, planned) = self.planned(&mut draft, path)?;
        let before = planned.before.clone();
        if !matches!(writing, Writing::Whole(_)) {
            draft.folder.resolve(path)?;
        }
        let had_seen = self.has_seen(caller, &real, hash(&before));
        let text = match writing {
            Writing::Parts(parts) => Some(splice(&real, super::commit::bytes(&before), &parts)?),
            _ if !had_seen => {
                let cause = format!("Someone else has changed {real:?} since you last saw it.");
                let remedy = "Read it with codegen_read_file, and keep their change in yours.";
                return Err(Refusal::new(code::UNSEEN, cause, remedy));
            }
            Writing::Whole(text) => Some(text),
            Writing::Delete => None,
        };
        // A script that is written is compiled afterwards, but one that waits would not be.
        let will_wait = caller.trust.as_ref().is_some_and(|trust| trust.tier == Tier::Suggest);
        let mut foreseen = Vec::new();
        if will_wait && real.starts_with("scripts/") && real.ends_with(".ts") {
            foreseen = Compiled::supposing(&draft.folder, &self.sdk, &real, text.as_deref())
                .report(foreseen);
        }
        if foreseen.iter().any(Diagnostic::is_error) {
            draft.name += ", after which the scripts do not compile";
        }
        let after = text.map(|text| Content::new(text.into_bytes()));
        let warnings = self.check_file(&mut draft, &real, after.clone())?;
        let mut outcome = self.submit(caller, draft, false)?;
        let now = if outcome.status == Status::Waiting { &before } else { &after };
        // Replacing a part shows the caller nothing of the rest.
        let seen = if had_seen { hash(now) } else { None };
        self.seen.insert((caller.session.clone(), real.clone()), seen);
        outcome.problems.extend(warnings.into_iter().chain(foreseen));
        if real.starts_with("scripts/") && outcome.status != Status::Waiting {
            outcome.problems.extend(self.declared().problems.iter().cloned());
        }
        Ok(outcome)
    }

    /// Puts `after` in the draft if it is fit for the file at `path`, and gives its warnings.
    pub(super) fn check_file(
        &mut self,
        draft: &mut Draft,
        path: &str,
        after: Option<Content>,
    ) -> Result<Vec<Diagnostic>, Refusal> {
        let refuse = |cause: String, remedy| Err(Refusal::new(code::OFF_LIMITS, cause, remedy));
        let found = match &after {
            None if path == "project.json" => {
                return refuse(
                    "A project cannot be without its project.json.".to_owned(),
                    "Change it instead.",
                );
            }
            Some(_) if is_importable(path) && !matches!(&*extension(path), "gltf" | "obj") => {
                return refuse(
                    format!("{path:?} is not a text file."),
                    "Bring it in with assets_import.",
                );
            }
            Some(content) => self.check_document(&draft.folder, path, &content.bytes),
            None => Vec::new(),
        };
        let is_own_error =
            |it: &&Diagnostic| it.is_error() && it.file.as_deref().is_none_or(|file| file == path);
        let mut errors = Vec::from_iter(found.iter().filter(is_own_error));
        // Errors that the file has already do not stand in the way of mending one of them.
        if let Some(before) = draft.files[path].before.as_ref().filter(|_| !errors.is_empty()) {
            for old in self.check_document(&draft.folder, path, &before.bytes) {
                let same =
                    errors.iter().position(|it| (&it.code, &it.cause) == (&old.code, &old.cause));
                same.map(|index| errors.remove(index));
            }
        }
        if !errors.is_empty() {
            return Err(found.into());
        }
        draft.files.get_mut(path).expect("it was planned").after = after;
        Ok(found)
    }

    /// What loading would say if the file at `path` held `bytes`.
    fn check_document(&mut self, folder: &Folder, path: &str, bytes: &[u8]) -> Vec<Diagnostic> {
        let Some(kind) = Kind::of_path(path) else { return Vec::new() };
        let (declared, mut files) =
            (self.declared(), Overlay { store: Store::new(folder), path, bytes });
        let mut loader = Loader::new(&declared.registry, &mut files);
        match kind {
            Kind::Project => _ = loader.project(),
            Kind::Level => _ = loader.level(path),
            Kind::Prefab => _ = loader.prefab(path),
            Kind::Definition(_) => {
                let input = loader.project().unwrap_or_default().1;
                let others = folder.documents();
                let others = others.iter().map(|it| it.0.as_str()).filter(|it| *it != path);
                loader.definitions(others.chain([path]), &input, definitions::check);
                loader.diagnostics.retain(|it| it.file.as_deref().is_none_or(|it| it == path));
            }
            Kind::Import => {
                let source = Source::new(path, bytes).map_err(|error| vec![error]);
                let read = source.and_then(|it| ImportRules::read(it, MIGRATIONS, &check_setting));
                return read.err().unwrap_or_default();
            }
        }
        loader.diagnostics
    }

    /// Whether the caller knows what a file holds: they saw this version, or it is older than their
    /// session, in which case they may have read it by their own means.
    fn has_seen(&self, caller: &Caller, path: &str, version: Option<u64>) -> bool {
        let Some(version) = version else { return true };
        let seen = self.seen.get(&(caller.session.clone(), path.to_owned())).copied();
        let told = caller.saw.as_ref().filter(|(file, _)| file == path).map(|it| Some(it.1));
        let seen = seen.or(told);
        let during = self.history().iter().rev().take_while(|entry| entry.time >= caller.since);
        let mut during = during
            .filter_map(|entry| Some((entry, entry.files.iter().find(|it| it.path == path)?)))
            .peekable();
        let is_untouched = during.peek().is_none();
        // Going back over the caller's own changes leads to the version that they started from.
        let mut base = Some(version);
        while seen != Some(base) {
            match during.next() {
                Some((entry, touch)) if entry.call.0 == caller.session && touch.after == base => {
                    base = touch.before
                }
                Some(_) => return false,
                None => break,
            }
        }
        match seen {
            Some(seen) => seen.is_some() && seen == base,
            None if !is_untouched => base.is_none(),
            None => {
                let modified = self
                    .folder()
                    .find(path)
                    .and_then(|place| place.metadata().ok()?.modified().ok());
                modified.is_some_and(|time| milliseconds(time) <= caller.since)
            }
        }
    }
}

/// The project's files with one of them replaced.
struct Overlay<'a> {
    store: Store<'a>,
    path: &'a str,
    bytes: &'a [u8],
}

impl Files for Overlay<'_> {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        if path == self.path { Ok(self.bytes.to_vec()) } else { self.store.read(path) }
    }

    fn require(&mut self, path: &str) -> Result<(), Diagnostic> {
        self.store.require(path)
    }
}

/// Replaces parts of a text. The file keeps its byte-order mark and its kind of line end.
fn splice(path: &str, bytes: &[u8], parts: &[(String, String)]) -> Result<String, Diagnostic> {
    Source::new(path, bytes)?;
    let mut text = String::from_utf8_lossy(bytes).into_owned();
    for ((old, new), number) in parts.iter().zip(1..) {
        let with_crlf = |part: &String| part.replace("\r\n", "\n").replace('\n', "\r\n");
        let is_crlf = text.contains("\r\n") && text.contains(&with_crlf(old));
        let [old, new] =
            [old, new].map(|part| if is_crlf { with_crlf(part) } else { part.clone() });
        let count = if old.is_empty() { 0 } else { text.matches(&old).count() };
        if count != 1 {
            let cause =
                format!("The old text of edit {number} is in {path:?} {count} times, not once.");
            let remedy = "Read the file, and quote enough of it, exactly, to be unique.";
            return Err(Diagnostic::error(code::NO_MATCH, cause, remedy));
        }
        text = text.replacen(&old, &new, 1);
    }
    Ok(text)
}
