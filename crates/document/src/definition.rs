//! Definition files as plain data. What may be in one is its feature's to say, so whoever loads
//! them brings the check.

use serde::Deserialize;
use serde_json::{Map, Value};
use trefoil_core::{DefinitionFiles, DefinitionKind, Diagnostic, Finding, InputMap, Surroundings};

use crate::layout::Printer;
use crate::migrate::MIGRATIONS;
use crate::model::Kind;
use crate::problem::{At, Problems};
use crate::read::{append, open, text, whole};
use crate::source::Source;
use crate::write::{begin, optional};
use crate::{Loader, code};

/// Says what is wrong with the definition at a path.
pub type CheckDefinition = fn(DefinitionKind, &str, Surroundings) -> Vec<Finding>;

/// A screen, a table of text, a mixer or one of their kin.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    /// What it sets up.
    pub kind: DefinitionKind,
    /// Free text for people; comments end up here.
    pub note: String,
    /// An object with the rest of the file.
    pub body: Value,
}

/// One change to a definition. `at` and `to` are JSON pointers, such as `/buses/music/volume`.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "op", rename_all = "camelCase", deny_unknown_fields)]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum Amendment {
    /// Replaces a value, or adds a member, with the objects that lead to it.
    Set { at: String, value: Value },
    /// Adds an item before the one at that place, or at the end for `-`. A missing list is made.
    Insert { at: String, value: Value },
    /// Takes a member or an item away.
    Remove { at: String },
    /// Takes a value away, and then inserts it, or sets it if `to` is in an object.
    Move { at: String, to: String },
}

impl Definition {
    /// One with nothing in it.
    pub fn new(kind: DefinitionKind) -> Self {
        Self { kind, note: String::new(), body: Map::new().into() }
    }

    /// Reads a file's outline.
    pub fn read(source: Source, kind: DefinitionKind) -> Result<Self, Vec<Diagnostic>> {
        let (mut body, comments) = open(source, Kind::Definition(kind), MIGRATIONS)?;
        let mut problems = Problems::default();
        let note = body.shift_remove("note").unwrap_or_default();
        let mut note = text(note, &At::Root.key("note"), &mut problems);
        comments.iter().for_each(|comment| append(&mut note, &comment.text));
        whole(source, Self { kind, note, body: body.into() }, problems)
    }

    /// The text, with keys in the order that they have.
    pub fn write(&self) -> String {
        let mut out = begin(Kind::Definition(self.kind));
        optional(&mut out, "note", &self.note);
        for (key, value) in self.body.as_object().into_iter().flatten() {
            write_value(out.key(key), value, value.is_object());
        }
        out.close('}');
        out.finish()
    }

    /// Makes a change. After an error, the definition is of no further use.
    pub fn amend(&mut self, amendment: Amendment) -> Result<(), Diagnostic> {
        match amendment {
            Amendment::Set { at, value } => self.put(&at, value, false),
            Amendment::Insert { at, value } => self.put(&at, value, true),
            Amendment::Remove { at } => self.take(&at).map(drop),
            Amendment::Move { at, to } => self.take(&at).and_then(|it| self.put(&to, it, true)),
        }
    }

    fn put(&mut self, at: &str, value: Value, is_new: bool) -> Result<(), Diagnostic> {
        let (holder, last) = self.holder(at)?;
        if holder.is_null() {
            let is_list = is_new && (last == "-" || last == "0");
            *holder = if is_list { Value::Array(Vec::new()) } else { Map::new().into() };
        }
        match holder {
            Value::Object(members) => _ = members.insert(last, value),
            Value::Array(items) => match if last == "-" { Ok(items.len()) } else { last.parse() } {
                Ok(index) if is_new && index <= items.len() => items.insert(index, value),
                Ok(index) if index < items.len() => items[index] = value,
                _ => return Err(no_place(at)),
            },
            _ => return Err(no_place(at)),
        }
        Ok(())
    }

    fn take(&mut self, at: &str) -> Result<Value, Diagnostic> {
        let taken = match self.holder(at)? {
            (Value::Object(members), last) => members.shift_remove(&last),
            (Value::Array(items), last) => {
                last.parse().ok().filter(|&index| index < items.len()).map(|it| items.remove(it))
            }
            _ => None,
        };
        taken.ok_or_else(|| no_place(at))
    }

    /// What holds the place `at`, which is `null` if it is new, and the last step to that place.
    fn holder(&mut self, at: &str) -> Result<(&mut Value, String), Diagnostic> {
        let steps = at.strip_prefix('/').ok_or_else(|| no_place(at))?.split('/');
        let mut steps = Vec::from_iter(steps.map(|it| it.replace("~1", "/").replace("~0", "~")));
        let last = steps.pop().filter(|_| steps.len() < crate::MAX_DEPTH);
        let mut holder = &mut self.body;
        for step in steps.iter().take(crate::MAX_DEPTH) {
            holder = match holder {
                Value::Null | Value::Object(_) => Some(&mut holder[step]),
                Value::Array(items) => step.parse().ok().and_then(|it: usize| items.get_mut(it)),
                _ => None,
            }
            .ok_or_else(|| no_place(at))?;
        }
        Ok((holder, last.ok_or_else(|| no_place(at))?))
    }
}

fn no_place(at: &str) -> Diagnostic {
    let cause = format!("The file has no place {at:?}.");
    Diagnostic::error(code::COMMAND, cause, "Read it again: it may have changed.")
}

/// A value is spread if it holds a list of objects, however deep. All else takes one line.
fn write_value(out: &mut Printer, value: &Value, is_spread: bool) {
    fn has_table(value: &Value) -> bool {
        match value {
            Value::Array(items) => items.iter().any(|it| it.is_object() || has_table(it)),
            Value::Object(members) => members.values().any(has_table),
            _ => false,
        }
    }
    match value {
        Value::Object(members) if is_spread || has_table(value) => {
            out.open('{');
            members.iter().for_each(|(key, member)| write_value(out.key(key), member, false));
            out.close('}');
        }
        Value::Array(items) if has_table(value) => {
            out.open('[');
            items.iter().for_each(|item| write_value(out.item(), item, false));
            out.close(']');
        }
        _ => out.spread(value, 0),
    }
}

impl Loader<'_> {
    /// Loads the definitions among `paths`, and the assets that they name. One with an error is
    /// left out.
    pub fn definitions<'p>(
        &mut self,
        paths: impl IntoIterator<Item = &'p str>,
        input: &InputMap,
        check: CheckDefinition,
    ) -> DefinitionFiles {
        let (mut definitions, mut files) = (DefinitionFiles::new(), Vec::new());
        for path in paths {
            let Some(kind) = DefinitionKind::of_path(path) else { continue };
            let Some(bytes) = self.read(path) else { continue };
            let source = Source::new(path, &bytes).map_err(|error| vec![error]);
            if let Some(read) = self.report(source.and_then(|it| Definition::read(it, kind))) {
                definitions.insert(path.to_owned(), read.body);
                files.push((path, kind, bytes));
            }
        }
        let around = Surroundings { registry: self.registry, input, definitions: &definitions };
        let mut unsound = Vec::new();
        for (path, kind, bytes) in &files {
            let mut problems = Problems::default();
            check(*kind, path, around).into_iter().for_each(|it| problems.finding(it));
            if !matches!(kind, DefinitionKind::Strings | DefinitionKind::Saves) {
                self.require_assets(&definitions[*path], &At::Root, &mut problems);
            }
            unsound.extend((problems.errors() > 0).then_some(*path));
            let source = Source::new(path, bytes).expect("it has been read");
            self.diagnostics.extend(source.locate(problems));
        }
        definitions.retain(|path, _| !unsound.contains(&path.as_str()));
        definitions
    }

    /// In a definition, any text that starts with `assets/` names an asset, and any that ends
    /// with `.level.json` a level.
    fn require_assets(&mut self, value: &Value, at: &At, problems: &mut Problems) {
        match value {
            Value::String(path) if path.starts_with("assets/") || path.ends_with(".level.json") => {
                self.files.require(path).unwrap_or_else(|error| problems.push(at, error));
            }
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.require_assets(item, &at.index(index), problems);
                }
            }
            Value::Object(members) => {
                for (key, member) in members.iter().filter(|(key, _)| *key != "note") {
                    self.require_assets(member, &at.key(key), problems);
                }
            }
            _ => {}
        }
    }
}
