//! Who changed what.

use std::fmt;

use serde::{Deserialize, Serialize};
use trefoil_document::Delta;

/// One change to a project.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// Its place in the journal, or among the changes that wait; from 1.
    pub number: u64,
    /// When it was made, in milliseconds since 1970.
    pub time: u64,
    /// Who made it.
    pub author: Author,
    /// What it is called in an undo menu.
    pub name: String,
    /// How it bears on earlier entries.
    pub deed: Deed,
    /// What it did to each file.
    pub files: Vec<Touch>,
    /// Why it waits for review, or did.
    pub held_because: Option<String>,
    /// The caller's session, and the number of the call in it. They make a repeated call harmless.
    pub(crate) call: (String, u64),
}

/// Who made a change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Author {
    /// A person, by the name of their tool.
    Person(String),
    /// An agent, by the name that its client gives.
    Agent(String),
    /// Whatever wrote to the files without going through the workspace.
    Outside,
}

/// How an entry bears on earlier ones.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Deed {
    /// It stands alone.
    Edit,
    /// It takes back these edits, the latest first.
    Undo(Vec<u64>),
    /// It makes these edits again, the earliest first.
    Redo(Vec<u64>),
}

/// What a change did to one file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Touch {
    /// The file's path in the project.
    pub path: String,
    /// The hash of its content before, if it was there; 0 if it was not read.
    pub before: Option<u64>,
    /// The same afterwards.
    pub after: Option<u64>,
    /// The ids of the entities that were made in it.
    pub made: Vec<String>,
    /// Those that were changed.
    pub changed: Vec<String>,
    /// Those that were removed.
    pub removed: Vec<String>,
}

impl Entry {
    /// How many entities it made, changed or removed.
    pub fn entities(&self) -> usize {
        self.files.iter().map(|it| it.made.len() + it.changed.len() + it.removed.len()).sum()
    }

    /// Whether it is of a kind that can be undone: an edit that did not come from outside.
    pub fn is_undoable(&self) -> bool {
        self.deed == Deed::Edit && self.author != Author::Outside
    }

    /// The [`Caller::call_id`](crate::Caller::call_id) of the call that made it, or nothing.
    pub fn call_id(&self) -> String {
        let (session, call) = &self.call;
        if session.is_empty() { String::new() } else { format!("{session}-{call}") }
    }

    pub(super) fn hashes(&self) -> impl Iterator<Item = u64> {
        self.files.iter().flat_map(|touch| [touch.before, touch.after]).flatten()
    }
}

impl Touch {
    pub(crate) fn new(
        path: &str,
        [before, after]: [Option<u64>; 2],
        delta: Option<&Delta>,
    ) -> Self {
        let mut touch = Self { path: path.to_owned(), before, after, ..Self::default() };
        for change in delta.iter().flat_map(|delta| &delta.entities) {
            let list = match (&change.before, &change.after) {
                (None, _) => &mut touch.made,
                (_, None) => &mut touch.removed,
                _ => &mut touch.changed,
            };
            list.push(change.id.clone());
        }
        touch
    }

    /// "created", "changed" or "deleted".
    pub fn verb(&self) -> &'static str {
        match (self.before, self.after) {
            (None, _) => "created",
            (_, None) => "deleted",
            _ => "changed",
        }
    }
}

impl fmt::Display for Author {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Person(tool) => write!(f, "{tool}"),
            Self::Agent(name) => write!(f, "agent {name}"),
            Self::Outside => write!(f, "outside"),
        }
    }
}
