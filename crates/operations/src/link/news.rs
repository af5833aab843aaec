//! What the owner tells those who follow it, unasked. It never waits for one: a follower that falls
//! too far behind is cut off, and must start afresh.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};
use trefoil_workspace::{Bulletin, Overview};

use super::wire::{Address, Line, Message};
use crate::activity::{AgentCall, Progress};

/// How far a follower may fall behind.
const BACKLOG: usize = 4096;
/// How many calls of agents a new follower is told of.
const KEPT_CALLS: usize = 200;

/// Something that has happened to a project.
#[derive(Debug, Serialize, Deserialize)]
pub enum News {
    /// The first that a follower hears: how things stand, and the latest calls of agents.
    Opening(Overview, Vec<AgentCall>),
    /// A change has been made, or one has begun or ceased to wait for review.
    Bulletin(Bulletin),
    /// An agent's call has begun or ended.
    Call(AgentCall),
}

/// The news of one owner, in order. Each step waits, and the last comes when that owner ends.
pub struct Follower(Line);

impl Follower {
    pub(super) fn dial(address: &Address) -> io::Result<Self> {
        let mut line = Line::dial(address)?;
        line.send(&Message::Follow).map(|()| Self(line))
    }
}

impl Iterator for Follower {
    type Item = News;

    fn next(&mut self) -> Option<News> {
        self.0.receive().ok()
    }
}

/// The owner's end. It has a lock of its own, so news does not wait for a slow call.
#[derive(Default)]
pub struct Hub(Mutex<Audience>);

#[derive(Default)]
struct Audience {
    /// Each is sent lines of JSON.
    followers: Vec<SyncSender<Arc<str>>>,
    calls: VecDeque<AgentCall>,
    latest: u64,
}

/// Passes on one guest's calls, and ends the one that is under way if the guest goes.
pub struct Teller<'a> {
    hub: &'a Hub,
    running: Option<AgentCall>,
}

impl Hub {
    /// Call it with the workspace in hand, so that no change falls between `overview` and the news.
    pub fn follow(&self, overview: Overview) -> Receiver<Arc<str>> {
        let (sender, news) = mpsc::sync_channel(BACKLOG);
        let mut audience = self.lock();
        _ = sender.send(line(&News::Opening(overview, audience.calls.clone().into())));
        audience.followers.push(sender);
        news
    }

    pub fn announce(&self, latest: u64, bulletin: &dyn Fn() -> Bulletin) {
        let mut audience = self.lock();
        audience.latest = latest;
        audience.send(|| News::Bulletin(bulletin()));
    }

    pub fn tell(&self, call: AgentCall) {
        let mut audience = self.lock();
        audience.send(|| News::Call(call.clone()));
        call.file_in(&mut audience.calls);
    }

    pub fn teller(&self) -> Teller<'_> {
        Teller { hub: self, running: None }
    }

    pub fn latest(&self) -> u64 {
        self.lock().latest
    }

    pub fn close(&self) {
        self.lock().followers.clear();
    }

    fn lock(&self) -> MutexGuard<'_, Audience> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Audience {
    fn send(&mut self, news: impl FnOnce() -> News) {
        if !self.followers.is_empty() {
            let json = line(&news());
            self.followers.retain(|follower| follower.try_send(Arc::clone(&json)).is_ok());
        }
    }
}

impl AgentCall {
    /// Puts it among the latest calls, in the place of its own beginning if that is there.
    pub fn file_in(self, calls: &mut VecDeque<AgentCall>) {
        match calls.iter_mut().rev().find(|other| other.id == self.id) {
            Some(earlier) => *earlier = self,
            None => calls.push_back(self),
        }
        if calls.len() > KEPT_CALLS {
            calls.pop_front();
        }
    }
}

impl Teller<'_> {
    pub fn tell(&mut self, call: AgentCall) {
        self.running = (call.progress == Progress::Running).then(|| call.clone());
        self.hub.tell(call);
    }
}

impl Drop for Teller<'_> {
    fn drop(&mut self) {
        if let Some(call) = self.running.take() {
            self.hub.tell(AgentCall { progress: Progress::Abandoned, ..call });
        }
    }
}

fn line(news: &News) -> Arc<str> {
    (serde_json::to_string(news).expect("news is plain data") + "\n").into()
}
