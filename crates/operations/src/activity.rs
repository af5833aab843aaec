//! An agent's call in a few words, for a person who watches. It is never written to disk.

use std::fmt::Write;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use trefoil_workspace::{Caller, now};

use crate::reply::{Answer, Reply};

/// The most characters of a text in a summary, and of the whole summary.
const MAX_TEXT: usize = 60;
const MAX_SUMMARY: usize = 300;
/// A longer list, or one that is not of numbers or texts, is given as its length.
const MAX_ITEMS: usize = 4;
/// The fields of a reply that the record has in another form.
const TOLD: [&str; 6] = ["ok", "status", "change", "review", "note", "diagnostics"];

/// One call of an agent. It is told once when it begins and once when it ends.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AgentCall {
    /// The same both times.
    pub id: String,
    /// The name that the agent's client gives.
    pub agent: String,
    /// The operation.
    pub tool: String,
    /// Its arguments, shortened.
    pub arguments: String,
    /// When it began, in milliseconds since 1970.
    pub time: u64,
    /// How far it has come.
    pub progress: Progress,
    /// Its reply, shortened, or why it was refused.
    pub result: String,
    /// How long it took.
    pub milliseconds: f64,
    /// The number of the change that it made.
    pub change: Option<u64>,
    /// The number under which its change waits for review.
    pub review: Option<u64>,
}

/// How far a call has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Progress {
    /// It is under way.
    Running,
    /// It was carried out.
    Done,
    /// It was carried out, and a check that it asked for has failed.
    Failed,
    /// Nothing was done.
    Refused,
    /// The agent's server, or the owner that it told, ended before the answer was known.
    Abandoned,
}

impl AgentCall {
    pub(crate) fn new(caller: &Caller, tool: &str, arguments: &Value) -> Self {
        Self {
            id: caller.call_id(),
            agent: caller.name.clone(),
            tool: clip(tool, MAX_TEXT),
            arguments: arguments.as_object().map(|it| summary(it, &[])).unwrap_or_default(),
            time: now(),
            progress: Progress::Running,
            result: String::new(),
            milliseconds: 0.0,
            change: None,
            review: None,
        }
    }

    pub(crate) fn answered(self, answer: &Answer, took: Duration) -> Self {
        let (progress, result) = match answer {
            Ok(reply) if reply.is_ok() => (Progress::Done, gist(reply)),
            Ok(reply) => (Progress::Failed, gist(reply)),
            Err(refusal) => {
                let first = refusal.first().map(|it| format!("{} {}", it.code, it.cause));
                (Progress::Refused, clip(&first.unwrap_or_default(), MAX_SUMMARY))
            }
        };
        // The diff of a change names a number too, and has made none.
        let fields = answer.iter().map(|it| &it.fields).find(|it| it.contains_key("status"));
        let number = |name: &str| fields?.get(name)?.as_u64();
        let (change, review) = (number("change"), number("review"));
        let milliseconds = took.as_secs_f64() * 1000.0;
        Self { progress, result, milliseconds, change, review, ..self }
    }
}

/// The first problem that a reply has, or else its fields.
fn gist(reply: &Reply) -> String {
    let cause = reply.fields.get("diagnostics").and_then(|all| all[0]["cause"].as_str());
    match (cause, reply.fields.get("status").and_then(Value::as_str)) {
        (Some(cause), _) => clip(cause, MAX_SUMMARY),
        (_, Some("unchanged")) => "It was that way already.".to_owned(),
        (_, Some("dryRun")) => "A dry run: nothing has changed.".to_owned(),
        (_, Some(_)) => String::new(),
        _ => summary(&reply.fields, &TOLD),
    }
}

/// Such as `entity: crate, value: [1, 0, 0], commands: 12`.
fn summary(fields: &Map<String, Value>, left_out: &[&str]) -> String {
    let mut text = String::new();
    for (name, value) in fields.iter().filter(|(name, _)| !left_out.contains(&name.as_str())) {
        if text.len() > 4 * MAX_SUMMARY {
            break;
        }
        let comma = if text.is_empty() { "" } else { ", " };
        _ = write!(text, "{comma}{}: {}", clip(name, MAX_TEXT), brief(value));
    }
    clip(&text, MAX_SUMMARY)
}

fn brief(value: &Value) -> String {
    let is_plain = |item: &Value| !item.is_array() && !item.is_object();
    match value {
        Value::String(text) => clip(text, MAX_TEXT),
        Value::Array(items) if items.len() <= MAX_ITEMS && items.iter().all(is_plain) => {
            format!("[{}]", Vec::from_iter(items.iter().map(brief)).join(", "))
        }
        Value::Array(items) => items.len().to_string(),
        Value::Object(members) => {
            let names = members.keys().take(MAX_ITEMS).map(|name| clip(name, MAX_TEXT));
            let more = (members.len() > MAX_ITEMS).then(|| "…".to_owned());
            format!("{{{}}}", Vec::from_iter(names.chain(more)).join(", "))
        }
        plain => plain.to_string(),
    }
}

/// The start of a text, on one line.
fn clip(text: &str, most: usize) -> String {
    let mut characters = text.chars().map(|it| if it.is_control() { ' ' } else { it });
    let start = String::from_iter(characters.by_ref().take(most));
    if characters.next().is_some() { start + "…" } else { start }
}
