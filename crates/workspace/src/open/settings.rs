//! `project.json`, as an operation reads and changes it.

use serde_json::{Map, Value};
use trefoil_document::{MIGRATIONS, Project, Source};

use super::draft::Content;
use super::{Caller, Deed, Outcome, Refusal, Workspace};

const PATH: &str = "project.json";

/// New values for a project's settings. What is `None` stays as it is.
#[derive(Default)]
pub struct Settings {
    /// The game's name.
    pub name: Option<String>,
    /// Free text.
    pub note: Option<String>,
    /// The path of the first level.
    pub start_level: Option<String>,
    /// Laid over the input map as a JSON merge patch: objects merge, and `null` removes.
    pub input: Option<Map<String, Value>>,
    /// Laid over the overrides of the quality tiers, in the same way.
    pub quality: Option<Map<String, Value>>,
}

impl Workspace {
    /// The project's settings.
    pub fn project(&self) -> Result<Project, Refusal> {
        let bytes = self.folder().read(PATH)?;
        read(&bytes)
    }

    /// Changes some of them.
    pub fn edit_settings(
        &mut self,
        caller: &Caller,
        settings: Settings,
    ) -> Result<Outcome, Refusal> {
        let Settings { name, note, start_level, input, quality } = &settings;
        let given = [
            ("name", name.is_some()),
            ("note", note.is_some()),
            ("startLevel", start_level.is_some()),
            ("input", input.is_some()),
            ("quality", quality.is_some()),
        ];
        let given = Vec::from_iter(given.into_iter().filter(|it| it.1).map(|it| it.0)).join(", ");
        let mut draft = self.draft(&format!("Set the project's {given}"), Deed::Edit);
        let (path, planned) = self.planned(&mut draft, PATH)?;
        let old = read(super::commit::bytes(&planned.before))?;
        let mut new = Project {
            id: old.id.clone(),
            name: settings.name.unwrap_or_else(|| old.name.clone()),
            note: settings.note.unwrap_or_else(|| old.note.clone()),
            start_level: settings.start_level.unwrap_or_else(|| old.start_level.clone()),
            input: old.input.clone(),
            quality: old.quality.clone(),
        };
        if let Some(patch) = settings.input {
            let merged = merge(new.input.take(), patch.into());
            new.input = Some(merged).filter(|it| it.as_object().is_none_or(|it| !it.is_empty()));
        }
        if let Some(patch) = settings.quality {
            new.quality = merge(Some(new.quality.take()), patch.into());
        }
        if new != old {
            if super::scenes::kind(&new.start_level) != Some(trefoil_document::Kind::Level) {
                let levels = self.files().filter(|it| it.ends_with(".level.json"));
                let cause = format!("{:?} is not the path of a level.", new.start_level);
                let remedy = trefoil_core::suggest(&new.start_level, levels);
                return Err(Refusal::new(trefoil_document::code::KIND, cause, remedy));
            }
            self.check_file(&mut draft, &path, Some(Content::new(new.write().into_bytes())))?;
        }
        self.submit(caller, draft, false)
    }
}

fn read(bytes: &[u8]) -> Result<Project, Refusal> {
    Ok(Project::read(Source::new(PATH, bytes)?, MIGRATIONS)?)
}

/// RFC 7386.
fn merge(old: Option<Value>, patch: Value) -> Value {
    let Value::Object(patch) = patch else { return patch };
    let mut merged = if let Some(Value::Object(old)) = old { old } else { Map::new() };
    for (key, value) in patch {
        if value.is_null() {
            merged.shift_remove(&key);
        } else {
            let member = merge(merged.get_mut(&key).map(Value::take), value);
            merged.insert(key, member);
        }
    }
    merged.into()
}
