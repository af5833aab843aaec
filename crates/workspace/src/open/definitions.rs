//! Screens, the mixer and their kin, as an operation changes them.

use trefoil_core::DefinitionKind;
use trefoil_document::{Amendment, Definition, Source, code};
use trefoil_engine::definitions::canonical;

use super::draft::Content;
use super::{Caller, Deed, Outcome, Refusal, Workspace};

impl Workspace {
    /// Changes the definition at `path`, or makes it, as one step called `name`. It is refused if
    /// that gives the file a new error.
    pub fn amend_definition(
        &mut self,
        caller: &Caller,
        path: &str,
        name: &str,
        amendments: Vec<Amendment>,
    ) -> Result<Outcome, Refusal> {
        let mut draft = self.draft(name, Deed::Edit);
        let (path, planned) = self.planned(&mut draft, path)?;
        let kind = DefinitionKind::of_path(&path).ok_or_else(|| {
            let cause = format!("{path:?} is not the path of a definition.");
            Refusal::new(code::KIND, cause, "Name one, such as ui/hud.screen.json.")
        })?;
        let old = planned.before.as_ref().map(|before| -> Result<_, Refusal> {
            Ok(Definition::read(Source::new(&path, &before.bytes)?, kind)?)
        });
        let old = old.transpose()?;
        let mut new = old.clone().unwrap_or_else(|| Definition::new(kind));
        amendments.into_iter().try_for_each(|amendment| new.amend(amendment))?;
        let mut warnings = Vec::new();
        if Some(&new) != old.as_ref() {
            let text = Definition { body: canonical(kind, new.body), ..new }.write();
            warnings = self.check_file(&mut draft, &path, Some(Content::new(text.into_bytes())))?;
        }
        let mut outcome = self.submit(caller, draft, false)?;
        outcome.problems.extend(warnings);
        Ok(outcome)
    }
}
