//! The journal and the changes that wait, whole and as data.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use trefoil_workspace::{Author, Caller, Entry, Refusal, Workspace};

use crate::code;
use crate::operation::OnProject;
use crate::reply::{Answer, Reply};

/// Lists the journal's `changes`, the latest first, and those that are `waiting`, the oldest first.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListHistory {}

/// Gives what one change does to each of its `files`, by entity and field or by line.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowChange {
    /// Its number in the journal.
    change: Option<u64>,
    /// Its number among those that wait.
    review: Option<u64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Row<'a> {
    number: u64,
    name: &'a str,
    by: String,
    is_agent: bool,
    time: u64,
    call: String,
    standing: Standing,
    why: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Standing {
    Waiting,
    Stands,
    Undone,
    /// It came from outside, or is itself an undo or a redo.
    Fixed,
}

impl OnProject for ListHistory {
    fn run(self, project: &mut Workspace, _: &Caller) -> Answer {
        let undone = project.undone();
        let changes = project.history().iter().rev().map(|entry| match entry.is_undoable() {
            true if undone.contains(&entry.number) => row(entry, Standing::Undone),
            true => row(entry, Standing::Stands),
            false => row(entry, Standing::Fixed),
        });
        let waiting = project.waiting().iter().map(|entry| row(entry, Standing::Waiting));
        Ok(Reply::new()
            .field("changes", Vec::from_iter(changes))
            .field("waiting", Vec::from_iter(waiting)))
    }
}

impl OnProject for ShowChange {
    fn run(self, project: &mut Workspace, _: &Caller) -> Answer {
        let Some(number) = self.change.xor(self.review) else {
            let cause = "history_show needs exactly one of \"change\" and \"review\".";
            return Err(Refusal::new(code::ARGUMENT, cause, "Give one."));
        };
        Ok(Reply::new().field("files", project.shown(number, self.review.is_some())?))
    }
}

fn row(entry: &Entry, standing: Standing) -> Row<'_> {
    Row {
        number: entry.number,
        name: &entry.name,
        by: entry.author.to_string(),
        is_agent: matches!(entry.author, Author::Agent(_)),
        time: entry.time,
        call: entry.call_id(),
        standing,
        why: entry.held_because.as_deref(),
    }
}
