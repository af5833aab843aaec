//! Files of import settings, as plain data. Which settings there are is the importer's to say, so
//! whoever reads a file brings the check.

use serde_json::{Map, Value};
use trefoil_core::Diagnostic;

use crate::layout::Printer;
use crate::migrate::Migrations;
use crate::model::Kind;
use crate::problem::{At, Problems};
use crate::read::{append, open, text, whole, wrong_type};
use crate::source::Source;
use crate::write::{begin, optional};

/// Says what is wrong with one setting and its value.
pub type CheckSetting<'a> = &'a dyn Fn(&str, &Value) -> Result<(), Diagnostic>;

/// A folder's `import.json`, or the `NAME.import.json` beside one model.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportRules {
    /// Free text for people; comments end up here.
    pub note: String,
    /// For every model that the file governs.
    pub settings: Map<String, Value>,
    /// Further settings for the models that match each pattern, in the file's order.
    pub files: Vec<(String, Map<String, Value>)>,
}

impl ImportRules {
    /// Reads a file. Succeeds only if `check` accepts every setting in it.
    pub fn read(
        source: Source,
        migrations: Migrations,
        check: CheckSetting,
    ) -> Result<Self, Vec<Diagnostic>> {
        let (file, comments) = open(source, Kind::Import, migrations)?;
        let (mut rules, mut problems) = (Self::default(), Problems::default());
        for (key, value) in file {
            let at = At::Root.key(&key);
            match (key.as_str(), value) {
                ("note", value) => rules.note = text(value, &at, &mut problems),
                ("files", Value::Object(patterns)) => {
                    for (pattern, settings) in patterns {
                        let at = at.key(&pattern);
                        let Value::Object(settings) = settings else {
                            wrong_type(&settings, "an object", &at, &mut problems);
                            continue;
                        };
                        check_all(&settings, &at, check, &mut problems);
                        rules.files.push((pattern, settings));
                    }
                }
                ("files", other) => wrong_type(&other, "an object", &at, &mut problems),
                (_, value) => _ = rules.settings.insert(key, value),
            }
        }
        check_all(&rules.settings, &At::Root, check, &mut problems);
        for comment in comments {
            append(&mut rules.note, &comment.text);
        }
        whole(source, rules, problems)
    }

    /// The canonical text. A default is kept, since it hides the value of a folder above.
    pub fn write(&self) -> String {
        let mut out = begin(Kind::Import);
        optional(&mut out, "note", &self.note);
        write_settings(&mut out, &self.settings);
        if !self.files.is_empty() {
            out.key("files").open('{');
            for (pattern, settings) in &self.files {
                out.key(pattern).open('{');
                write_settings(&mut out, settings);
                out.close('}');
            }
            out.close('}');
        }
        out.close('}');
        out.finish()
    }
}

fn check_all(settings: &Map<String, Value>, at: &At, check: CheckSetting, problems: &mut Problems) {
    for (key, value) in settings {
        check(key, value).unwrap_or_else(|fault| problems.push(&at.key(key), fault));
    }
}

/// By name, with a line for each setting, and for each entry of one that is a map.
fn write_settings(out: &mut Printer, settings: &Map<String, Value>) {
    let mut sorted: Vec<_> = settings.iter().collect();
    sorted.sort_by_key(|&(key, _)| key);
    for (key, value) in sorted {
        out.key(key).spread(value, usize::from(value.is_object()));
    }
}
