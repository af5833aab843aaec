//! The open tabs, and the state that each of them has. Nothing here waits for a tab: one that
//! falls too far behind is cut off, and connects again.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use axum::extract::ws::Utf8Bytes;
use serde_json::{Map, Value};
use tokio::sync::mpsc::{self, Receiver, Sender};
use tokio::sync::{Notify, OwnedSemaphorePermit};
use trefoil_core::Diagnostic;
use trefoil_operations::code::FAULT;
use trefoil_operations::{AgentCall, Progress};

use crate::protocol::{Change, Push, Restock};
use crate::threads::lock;

/// How many messages a tab may fall behind.
const BACKLOG: usize = 4096;
/// How long an answer waits for the news of its change. That is late only if the owner is stuck.
const PATIENCE: Duration = Duration::from_secs(15);

pub struct Tabs {
    common: Mutex<Common>,
    told_more: Condvar,
}

#[derive(Default)]
struct Common {
    tabs: Vec<Arc<Tab>>,
    state: Map<String, Value>,
    calls: VecDeque<AgentCall>,
    /// The number of the last change that the tabs know of.
    told: u64,
}

/// One connection.
pub struct Tab {
    /// What the page calls itself, on every connection that it makes.
    pub name: String,
    outbox: Sender<Utf8Bytes>,
    pub cut_off: Notify,
}

/// The right and the duty to answer one request. One that is dropped is refused.
pub struct Ticket {
    tab: Option<Arc<Tab>>,
    id: u32,
    _place: OwnedSemaphorePermit,
}

impl Tabs {
    pub fn new(state: Map<String, Value>) -> Self {
        Self {
            common: Mutex::new(Common { state, ..Common::default() }),
            told_more: Condvar::new(),
        }
    }

    /// Adds a tab, whose messages begin with the greeting.
    pub fn join(&self, name: String) -> (Arc<Tab>, Receiver<Utf8Bytes>) {
        let (outbox, messages) = mpsc::channel(BACKLOG);
        let tab = Arc::new(Tab { name, outbox, cut_off: Notify::new() });
        let mut common = lock(&self.common);
        tab.send(Push::Hello { state: &common.state, calls: &common.calls }.to_text());
        common.tabs.push(Arc::clone(&tab));
        (tab, messages)
    }

    pub fn leave(&self, tab: &Arc<Tab>) {
        lock(&self.common).tabs.retain(|other| !Arc::ptr_eq(other, tab));
    }

    pub fn has(&self, name: &str) -> bool {
        lock(&self.common).tabs.iter().any(|tab| tab.name == name)
    }

    /// Sets members of the state, and tells the tabs of those that are new and of any `change`.
    pub fn update(&self, mut state: Map<String, Value>, change: Option<Change>) {
        let mut common = lock(&self.common);
        state.retain(|key, value| common.state.get(key) != Some(value));
        if !state.is_empty() || change.is_some() {
            common.push(&Push::State { state: &state, change });
        }
        common.state.extend(state);
    }

    pub fn restock(&self, restock: Restock) {
        lock(&self.common).push(&Push::Restock { restock });
    }

    pub fn resync(&self) {
        lock(&self.common).push(&Push::Resync);
    }

    pub fn tell(&self, call: AgentCall) {
        let mut common = lock(&self.common);
        common.push(&Push::Agent { call: &call });
        call.file_in(&mut common.calls);
    }

    /// Ends the calls that are under way. One that goes on is told again when it has its answer.
    pub fn abandon_calls(&self) {
        let calls = lock(&self.common).calls.clone();
        for call in calls.into_iter().filter(|call| call.progress == Progress::Running) {
            self.tell(AgentCall { progress: Progress::Abandoned, ..call });
        }
    }

    /// Notes that the tabs know of the changes up to this number.
    pub fn have_heard(&self, number: u64) {
        lock(&self.common).told = number;
        self.told_more.notify_all();
    }

    /// Waits until they do.
    pub fn wait_until_heard(&self, number: u64) {
        let is_behind = |common: &mut Common| common.told < number;
        drop(self.told_more.wait_timeout_while(lock(&self.common), PATIENCE, is_behind));
    }
}

impl Common {
    fn push(&self, push: &Push) {
        if !self.tabs.is_empty() {
            let text = push.to_text();
            self.tabs.iter().for_each(|tab| tab.send(text.clone()));
        }
    }
}

impl Tab {
    pub fn send(&self, text: Utf8Bytes) {
        if self.outbox.try_send(text).is_err() {
            self.cut_off.notify_one();
        }
    }
}

impl Ticket {
    pub fn new(tab: &Arc<Tab>, id: u32, place: OwnedSemaphorePermit) -> Self {
        Self { tab: Some(Arc::clone(tab)), id, _place: place }
    }

    /// Whether the connection is gone, so that no answer would arrive.
    pub fn is_void(&self) -> bool {
        self.tab.as_ref().is_none_or(|tab| tab.outbox.is_closed())
    }

    pub fn answer(mut self, reply: &Map<String, Value>) {
        self.close(&Push::Answer { id: self.id, reply });
    }

    pub fn refuse(mut self, problems: &[Diagnostic]) {
        self.close(&Push::Refusal { id: Some(self.id), problems });
    }

    fn close(&mut self, push: &Push) {
        if let Some(tab) = self.tab.take() {
            tab.send(push.to_text());
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        if self.tab.is_some() {
            let cause = "The editor's server failed, because of a bug in Trefoil.";
            let fault = Diagnostic::error(FAULT, cause, "Report it, with what it printed.");
            self.close(&Push::Refusal { id: Some(self.id), problems: &[fault] });
        }
    }
}
