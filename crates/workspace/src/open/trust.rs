//! Who is calling, and which of an agent's changes go ahead, wait for a person, or are refused.
//!
//! The rules judge what a change does to files and entities, never the operation that asked for it,
//! so there is no way round them through another operation.

use std::cell::LazyCell;

use serde::{Deserialize, Serialize};
use trefoil_core::Diagnostic;

use super::draft::{Content, Draft};
use super::makers::made_by;
use super::{Author, Deed, Entry, Touch, Workspace, entropy, now};
use crate::code;
use crate::kind::name_of;

/// The files that say which packages a project depends on.
const MANIFESTS: [&str; 11] = [
    "package.json",
    "package-lock.json",
    "npm-shrinkwrap.json",
    "pnpm-lock.yaml",
    "pnpm-workspace.yaml",
    "yarn.lock",
    "bun.lock",
    "bunfig.toml",
    "deno.json",
    "deno.jsonc",
    "bun.lockb",
];

/// How far an agent is trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Tier {
    /// Every change waits for review.
    Suggest,
    /// Changes go ahead, but for deleting what the agent did not make and changing dependencies.
    #[default]
    Copilot,
    /// Every change goes ahead, and is committed to a git branch of the agent's own.
    Autonomous,
}

/// What an agent may do. Whoever starts the agent's server sets this, and no operation changes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Trust {
    /// Which changes wait.
    pub tier: Tier,
    /// The most files that one call may change.
    pub max_files: usize,
    /// The most entities that one call may make, change or remove.
    pub max_entities: usize,
    /// The git branch that its changes are committed to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branch: Option<String>,
}

/// Whoever asks for a change.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Caller {
    /// What the journal calls them.
    pub name: String,
    /// `None` for a person.
    pub trust: Option<Trust>,
    /// The number of the present call. A call that is repeated must have the same.
    pub call: u64,
    /// A file's path, and the hash of the version of it that they last read. It counts only with an
    /// owner that does not know, because it has taken over since.
    #[serde(default)]
    pub saw: Option<(String, u64)>,
    pub(super) session: String,
    /// When the session began.
    pub(super) since: u64,
}

impl Default for Trust {
    fn default() -> Self {
        Self { tier: Tier::default(), max_files: 100, max_entities: 1000, branch: None }
    }
}

impl Caller {
    /// Begins a session.
    pub fn new(name: &str, trust: Option<Trust>) -> Self {
        Self {
            name: name.to_owned(),
            trust,
            call: 0,
            saw: None,
            session: format!("{:x}", entropy()),
            since: now(),
        }
    }

    /// Goes on with a person's session that began at `since`, perhaps in another process.
    pub fn resume(name: &str, session: &str, since: u64) -> Self {
        let (name, session) = (name.to_owned(), session.to_owned());
        Self { name, trust: None, call: 0, saw: None, session, since }
    }

    /// Tells the present call from every other, whoever makes it.
    pub fn call_id(&self) -> String {
        format!("{}-{}", self.session, self.call)
    }

    pub(super) fn author(&self) -> Author {
        let author = if self.trust.is_some() { Author::Agent } else { Author::Person };
        author(self.name.clone())
    }
}

pub(super) fn is_manifest(path: &str) -> bool {
    MANIFESTS.iter().any(|manifest| name_of(path).eq_ignore_ascii_case(manifest))
}

impl Workspace {
    /// Why `entry` must wait for review, if it must.
    pub(super) fn judge(
        &self,
        trust: &Trust,
        entry: &Entry,
        draft: &Draft,
    ) -> Result<Option<String>, Diagnostic> {
        let is_own =
            |number: &u64| self.journal.get(*number).is_some_and(|it| it.author == entry.author);
        // An agent can always take back what it did, however many calls that took.
        let is_cleanup = match &entry.deed {
            Deed::Edit => false,
            Deed::Undo(edits) | Deed::Redo(edits) => edits.iter().all(is_own),
        };
        let counts = [
            (entry.files.len(), trust.max_files, "files"),
            (entry.entities(), trust.max_entities, "entities"),
        ];
        if let Some((count, most, what)) = counts.into_iter().find(|it| it.0 > it.1 && !is_cleanup)
        {
            let cause =
                format!("This would touch {count} {what}, and the limit for one call is {most}.");
            let remedy =
                format!("Do it in parts, or ask the user to raise `trefoil mcp --max-{what}`.");
            return Err(Diagnostic::error(code::OVER_LIMIT, cause, remedy));
        }
        Ok(match trust.tier {
            Tier::Suggest => Some("the agent may only suggest changes".to_owned()),
            Tier::Copilot => {
                entry.files.iter().find_map(|it| self.objection(&entry.author, it, draft))
            }
            Tier::Autonomous => None,
        })
    }

    fn objection(&self, agent: &Author, touch: &Touch, draft: &Draft) -> Option<String> {
        let Touch { path, .. } = touch;
        let planned = &draft.files[path];
        let is_blank =
            |it: &Option<Content>| it.as_ref().is_none_or(|it| it.bytes.trim_ascii().is_empty());
        let own = LazyCell::new(|| made_by(agent, self.history(), path, touch.before));
        let is_foreign = |thing: Option<&str>| !own.contains(&thing);
        let deletes_file =
            planned.after.is_none() || (is_blank(&planned.after) && !is_blank(&planned.before));
        // Entities cannot be told apart in a file that does not parse, so all may be lost.
        let is_opaque = super::scenes::kind(path).is_some()
            && planned.before.is_some()
            && planned.delta.is_none();
        if is_manifest(path) {
            Some(format!("it changes the dependencies in {path}"))
        } else if deletes_file && is_foreign(None) {
            Some(format!("it deletes {path}, which the agent did not make"))
        } else if is_opaque && is_foreign(None) {
            Some(format!("it replaces {path}, whose entities cannot be read"))
        } else {
            let lost = touch.removed.iter().find(|id| is_foreign(Some(id)));
            lost.map(|id| format!("it deletes the entity {id:?}, which the agent did not make"))
        }
    }
}
