//! Hands each build to the server, and tells open pages the least that they must do about it.
//!
//! What changed is found by comparing builds, never from the names of the saved files: a save that
//! changes nothing disturbs no page, and one that changes only scripts or definitions keeps the
//! game's state.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::body::Bytes;
use futures_util::{Stream, stream};
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::{broadcast, watch};
use trefoil_core::DefinitionFiles;
use trefoil_engine::Game;
use trefoil_script::Views;
use trefoil_workspace::Build;

/// How many events a page may fall behind before it is told to reload.
const BACKLOG: usize = 16;

/// What the server shows of one build.
pub struct Served {
    /// The game, or the diagnostics that say why there is none, as JSON.
    pub game: Result<Bytes, Bytes>,
    /// Cooked models, images and fonts, by their hashes.
    pub cooked: BTreeMap<u64, Arc<[u8]>>,
    /// The code of the last game that built.
    pub code: Arc<Code>,
}

/// What only a browser needs of the scripts.
#[derive(Default)]
pub struct Code {
    /// The view scripts.
    pub views: Views,
    source_map: String,
}

impl Code {
    /// `Code` in web/runtime/src/page/server.ts.
    pub fn to_json(&self) -> Value {
        json!({ "views": self.views_json(), "sourceMap": self.source_map })
    }

    fn views_json(&self) -> Value {
        json!({ "entries": self.views.entries, "lines": self.views.lines })
    }
}

/// The server's end: the latest build, and the events that follow it.
#[derive(Clone)]
pub struct Feed {
    latest: watch::Sender<Option<Arc<Served>>>,
    events: broadcast::Sender<Arc<str>>,
}

impl Feed {
    /// The latest build, once there is one.
    pub(crate) async fn latest(&self) -> Arc<Served> {
        let mut latest = self.latest.subscribe();
        let built = latest.wait_for(Option::is_some).await.ok().and_then(|built| built.clone());
        built.expect("the feed holds a sender, so the wait ends only with a build")
    }

    /// Every event from now on, as JSON.
    pub(crate) fn events(&self) -> impl Stream<Item = Arc<str>> + use<> {
        stream::unfold(self.events.subscribe(), |mut events| async {
            let event = match events.recv().await {
                Ok(event) => event,
                Err(broadcast::error::RecvError::Lagged(_)) => reload(),
                Err(broadcast::error::RecvError::Closed) => return None,
            };
            Some((event, events))
        })
    }
}

/// The builder's end.
pub struct Publisher {
    feed: Feed,
    /// The last game that built, which is what an open page is running.
    running: Option<Parts>,
    code: Arc<Code>,
    broken: bool,
}

/// A game, in the parts that a page treats differently.
struct Parts {
    scripts: Bytes,
    definitions: DefinitionFiles,
    rest: Game,
}

impl Default for Publisher {
    /// A publisher with nothing built yet.
    fn default() -> Self {
        let feed =
            Feed { latest: watch::Sender::new(None), events: broadcast::Sender::new(BACKLOG) };
        Self { feed, running: None, code: Arc::default(), broken: false }
    }
}

impl Publisher {
    /// The end that the server reads.
    pub fn feed(&self) -> Feed {
        self.feed.clone()
    }

    /// Serves `build` from now on. Returns a line for the terminal, if anything changed.
    pub fn publish(&mut self, build: Build) -> Option<&'static str> {
        let was_broken = std::mem::replace(&mut self.broken, build.game.is_none());
        let Some(mut game) = build.game else {
            // A page that is still loading the last good game needs its models.
            let cooked = self.feed.latest.borrow().as_ref().map(|last| last.cooked.clone());
            let game = Err(to_json(&build.diagnostics));
            let repeats = self.feed.latest.borrow().as_ref().is_some_and(|last| last.game == game);
            self.serve(game, cooked.unwrap_or_default());
            self.send(event(json!({ "type": "problems", "problems": build.diagnostics })));
            return (!repeats).then_some("The game cannot be built; waiting for a change");
        };
        let same_views = self.code.views.modules == build.views.modules;
        self.code = Arc::new(Code { views: build.views, source_map: build.source_map });
        self.serve(Ok(to_json(&game)), build.files);

        let scripts = std::mem::take(&mut game.scripts);
        let definitions = std::mem::take(&mut game.definitions);
        let now = Parts { scripts: to_json(&scripts), definitions, rest: game };
        let old = self.running.take();
        let redefined = old.as_ref().is_some_and(|old| old.definitions != now.definitions);
        let redefined = redefined
            .then(|| event(json!({ "type": "definitions", "definitions": now.definitions })));
        let same = old.map(|old| (old.rest == now.rest, old.scripts == now.scripts));
        self.running = Some(now);
        match same {
            None if !was_broken => Some("Ready; press Ctrl+C to stop"),
            None | Some((false, _)) => {
                self.send(reload());
                Some("Reloaded the game")
            }
            Some((true, same_scripts)) => {
                if was_broken {
                    self.send(event(json!({ "type": "problems", "problems": [] })));
                }
                if !same_scripts {
                    let map = &self.code.source_map;
                    self.send(event(
                        json!({ "type": "scripts", "scripts": scripts, "sourceMap": map }),
                    ));
                }
                if !same_views {
                    self.send(event(json!({ "type": "views", "views": self.code.views_json() })));
                }
                let redefined = redefined.map(|event| self.send(event));
                match (same_scripts, same_views) {
                    (false, _) => Some("Swapped the scripts"),
                    (true, false) => Some("Swapped the view scripts"),
                    (true, true) if redefined.is_some() => Some("Swapped the screens and audio"),
                    (true, true) => was_broken.then_some("The game builds again"),
                }
            }
        }
    }

    /// Serves other view scripts with the last build, and tells no page.
    pub fn replace_views(&mut self, views: Views) {
        self.code = Arc::new(Code { views, source_map: self.code.source_map.clone() });
        let last = self.feed.latest.borrow().clone();
        if let Some(last) = last {
            self.serve(last.game.clone(), last.cooked.clone());
        }
    }

    fn serve(&self, game: Result<Bytes, Bytes>, cooked: BTreeMap<u64, Arc<[u8]>>) {
        let served = Served { game, cooked, code: Arc::clone(&self.code) };
        self.feed.latest.send_replace(Some(Arc::new(served)));
    }

    fn send(&self, event: Arc<str>) {
        // This fails only when no page is open.
        let _ = self.feed.events.send(event);
    }
}

fn reload() -> Arc<str> {
    event(json!({ "type": "reload" }))
}

fn event(value: Value) -> Arc<str> {
    value.to_string().into()
}

fn to_json(value: &impl Serialize) -> Bytes {
    serde_json::to_vec(value).expect("games and diagnostics are plain data").into()
}
