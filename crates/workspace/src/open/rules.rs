//! The settings file beside one asset, as an operation changes it. Never touches the asset.

use serde_json::{Map, Value};
use trefoil_assets::Provenance;
use trefoil_document::{ImportRules, MIGRATIONS, Source};

use super::draft::Content;
use super::{Caller, Deed, Outcome, Refusal, Workspace};
use crate::code;
use crate::kind::{AssetKind, file_of};
use crate::rules::{check_setting, own_file};

const BYTE_ORDER_MARK: &str = "\u{feff}";

impl Workspace {
    /// Lets `change` work on a model's own import settings, or another file's provenance, as one
    /// change called `name`. Comments move into the file's note, and a file that is left with
    /// nothing to say is deleted.
    pub fn edit_import_settings(
        &mut self,
        caller: &Caller,
        model: &str,
        name: &str,
        change: impl FnOnce(&mut Map<String, Value>) -> Result<(), Refusal>,
    ) -> Result<Outcome, Refusal> {
        let mut draft = self.draft(name, Deed::Edit);
        draft.folder.resolve(file_of(model))?;
        let (path, planned) = self.planned(&mut draft, &own_file(file_of(model)))?;
        let before = planned.before.clone();
        let old = match &before {
            Some(it) => {
                ImportRules::read(Source::new(&path, &it.bytes)?, MIGRATIONS, &check_setting)?
            }
            None => ImportRules::default(),
        };
        let mut new = old.clone();
        change(&mut new.settings)?;
        let is_provenance =
            !new.settings.is_empty() && new.settings.keys().all(|key| Provenance::has(key));
        if AssetKind::of(model) != Some(AssetKind::Model) && !is_provenance {
            let cause = format!("{model:?} is not a model, and so has no import settings.");
            let remedy = "Name a model's file. Others have only a source, an author and a licence.";
            return Err(Refusal::new(code::NO_SOURCE, cause, remedy));
        }
        if new != old {
            let before = String::from_utf8_lossy(super::commit::bytes(&before));
            let after =
                (new != ImportRules::default()).then(|| in_manner_of(&before, &new.write()));
            self.check_file(&mut draft, &path, after.map(|it| Content::new(it.into_bytes())))?;
        }
        self.submit(caller, draft, false)
    }
}

/// `text`, with the byte-order mark and the line ends of `old`.
fn in_manner_of(old: &str, text: &str) -> String {
    let mark = if old.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
    mark.to_owned() + &text.replace('\n', if old.contains("\r\n") { "\r\n" } else { "\n" })
}
