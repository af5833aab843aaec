//! Cooks the assets that tabs ask for, and says when one of them cooks to something else.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use serde_json::json;
use trefoil_core::content_hash;
use trefoil_workspace::{Part, assets};

use crate::protocol::{Restock, members, to_json};
use crate::shelf::Shelf;
use crate::tabs::{Tabs, Ticket};
use crate::threads::{survive, worker};

/// How many assets are cooked again before the next order is looked for.
const RECHECKED_AT_ONCE: usize = 16;

pub enum Order {
    Cook {
        paths: Vec<String>,
        ticket: Ticket,
    },
    /// Unless `is_all`, only those assets that had a problem may have changed.
    Recheck {
        is_all: bool,
    },
}

struct Kitchen {
    root: PathBuf,
    tabs: Arc<Tabs>,
    shelf: Arc<Shelf>,
    served: BTreeMap<String, Served>,
    doubted: BTreeSet<String>,
}

/// What an asset last cooked to.
struct Served {
    hash: u64,
    had_problems: bool,
}

pub fn start(root: PathBuf, tabs: Arc<Tabs>, shelf: Arc<Shelf>) -> Sender<Order> {
    worker("assets", move |queue| {
        let (served, doubted) = Default::default();
        let mut kitchen = Kitchen { root, tabs, shelf, served, doubted };
        while let Ok(order) = queue.recv() {
            survive(|| kitchen.take(order));
            while !kitchen.doubted.is_empty() {
                survive(|| match queue.try_recv() {
                    Ok(order) => kitchen.take(order),
                    Err(_) => kitchen.recheck(),
                });
            }
        }
    })
}

impl Kitchen {
    fn take(&mut self, order: Order) {
        match order {
            Order::Cook { ticket, .. } if ticket.is_void() => {}
            Order::Cook { paths, ticket } => {
                let part = self.cook(paths);
                self.shelf.put(&part.files);
                let reply = json!({ "game": to_json(&part.game), "problems": part.diagnostics });
                ticket.answer(&members(reply));
            }
            Order::Recheck { is_all } => {
                let doubted = self.served.iter().filter(|(_, it)| is_all || it.had_problems);
                self.doubted.extend(doubted.map(|(path, _)| path.clone()));
            }
        }
    }

    fn recheck(&mut self) {
        let some = std::iter::from_fn(|| self.doubted.pop_first()).take(RECHECKED_AT_ONCE);
        let paths = some.collect();
        self.cook(paths);
    }

    /// Another tab may have an older version of what one asks for, so all are told of any that differ.
    fn cook(&mut self, mut paths: Vec<String>) -> Part {
        let part = assets(&self.root, &paths);
        let (game, had_problems) = (&part.game, !part.diagnostics.is_empty());
        paths.retain(|path| {
            let cooked = (game.models.get(path), game.rigs.get(path), game.files.get(path));
            let hash = content_hash(to_json(&cooked).as_bytes());
            self.doubted.remove(path);
            let old = self.served.insert(path.clone(), Served { hash, had_problems });
            old.is_some_and(|old| old.hash != hash)
        });
        if !paths.is_empty() {
            self.tabs.restock(Restock::Assets { paths });
        }
        part
    }
}
