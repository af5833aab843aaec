//! What a tab and the server say to each other. web/editor/src/project/protocol.ts is its twin.

use std::collections::VecDeque;

use axum::extract::ws::Utf8Bytes;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use trefoil_core::Diagnostic;
use trefoil_operations::AgentCall;
use trefoil_script::Views;
use trefoil_workspace::{Entry, Touch};

/// The most bytes in one message of a tab.
pub const MAX_MESSAGE_BYTES: usize = 64 << 20;

#[derive(Deserialize)]
pub struct Request {
    /// Counts up through the life of the page.
    pub id: u32,
    /// The name of an operation, or "stock" or "assets".
    pub ask: String,
    #[serde(default)]
    pub args: Map<String, Value>,
    /// Whether it was sent over a connection that has since been lost.
    #[serde(default)]
    pub repeat: bool,
    /// The hash that the page last read of the file at the `path` in `args`.
    pub saw: Option<String>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Push<'a> {
    /// The first message. A tab says nothing until it has seen whose `key` is in `state`.
    Hello {
        state: &'a Map<String, Value>,
        calls: &'a VecDeque<AgentCall>,
    },
    /// The members of the state that are new, and the change that made them so.
    State {
        state: &'a Map<String, Value>,
        change: Option<Change<'a>>,
    },
    Restock {
        restock: Restock<'a>,
    },
    /// Changes may have been missed.
    Resync,
    Agent {
        call: &'a AgentCall,
    },
    Answer {
        id: u32,
        reply: &'a Map<String, Value>,
    },
    /// With no `id`, the message could not be read.
    Refusal {
        id: Option<u32>,
        problems: &'a [Diagnostic],
    },
}

#[derive(Serialize)]
pub struct Change<'a> {
    number: u64,
    name: &'a str,
    by: String,
    files: Vec<Touched<'a>>,
}

/// A hash is text, since a browser's numbers have too few bits.
#[derive(Serialize)]
struct Touched<'a> {
    path: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    delta: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(tag = "part", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Restock<'a> {
    Scripts { scripts: String, source_map: &'a str },
    Views { views: Value },
    Game,
    Assets { paths: Vec<String> },
}

impl Push<'_> {
    pub fn to_text(&self) -> Utf8Bytes {
        to_json(self).into()
    }
}

impl<'a> Change<'a> {
    pub fn new(entry: &'a Entry, deltas: &'a [Option<String>]) -> Self {
        let file = |(touch, delta): (&'a Touch, &'a Option<String>)| {
            let [before, after] =
                [touch.before, touch.after].map(|hash| hash.map(|it| format!("{it:016x}")));
            Touched { path: &touch.path, before, after, delta: delta.as_deref() }
        };
        let files = entry.files.iter().zip(deltas).map(file).collect();
        Self { number: entry.number, name: &entry.name, by: entry.author.to_string(), files }
    }
}

/// `Manifest` in web/runtime.
pub fn manifest(views: &Views) -> Value {
    json!({ "entries": views.entries, "lines": views.lines })
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("messages are plain data")
}

/// The members of a record.
pub fn members(record: Value) -> Map<String, Value> {
    if let Value::Object(members) = record { members } else { Map::new() }
}
