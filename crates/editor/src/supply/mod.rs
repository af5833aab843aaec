//! Keeps the tabs in stock with all of a game but its level, and tells them which part is new.
//!
//! Scripts, documents and assets each have a thread, so a saved script never waits for a model to
//! cook. What is new is found by comparing results: a save that changes nothing disturbs no tab.

mod assets;
mod game;
mod scripts;

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use trefoil_operations::Access;
use trefoil_workspace::Touch;

use self::assets::Order;
use crate::shelf::Shelf;
use crate::tabs::{Tabs, Ticket};

pub struct Supply {
    errands: Sender<Errand>,
    orders: Sender<Order>,
}

/// It passes the scripts' thread and then the game's, so each sees the changes that came before it.
enum Errand {
    Changed(Doubt),
    Stock { with_levels: bool, ticket: Ticket },
}

/// What a change may have altered. Each includes the ones before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Doubt {
    Levels,
    Game,
    Scripts,
}

impl Supply {
    pub fn start(root: &Path, access: Access, tabs: &Arc<Tabs>, shelf: &Arc<Shelf>) -> Self {
        let game = game::start(root.to_owned(), Arc::clone(tabs), Arc::clone(shelf));
        Self {
            errands: scripts::start(access, Arc::clone(tabs), Arc::clone(shelf), game),
            orders: assets::start(root.to_owned(), Arc::clone(tabs), Arc::clone(shelf)),
        }
    }

    /// Any file may have changed.
    pub fn doubt_all(&self) {
        _ = self.errands.send(Errand::Changed(Doubt::Scripts));
        _ = self.orders.send(Order::Recheck { is_all: true });
    }

    /// These files have changed.
    pub fn note(&self, files: &[Touch]) {
        if let Some(doubt) = files.iter().map(doubt_of).max() {
            _ = self.errands.send(Errand::Changed(doubt));
        }
        let is_no_asset =
            |path: &str| [".level.json", ".prefab.json", ".ts"].iter().any(|it| path.ends_with(it));
        let others = files.iter().filter(|it| !is_no_asset(&it.path) && it.path != "project.json");
        // A new file can only mend what lacked it, unless it has settings.
        let is_all = others.map(|it| it.before.is_some() || it.path.ends_with(".json")).max();
        if let Some(is_all) = is_all {
            _ = self.orders.send(Order::Recheck { is_all });
        }
    }

    pub fn stock(&self, with_levels: bool, ticket: Ticket) {
        _ = self.errands.send(Errand::Stock { with_levels, ticket });
    }

    pub fn assets(&self, paths: Vec<String>, ticket: Ticket) {
        _ = self.orders.send(Order::Cook { paths, ticket });
    }
}

fn doubt_of(touch: &Touch) -> Doubt {
    let is_edit = touch.before.and(touch.after).is_some();
    match touch.path.as_str() {
        path if path.ends_with(".level.json") && is_edit => Doubt::Levels,
        path if path.ends_with(".level.json") || path.ends_with(".prefab.json") => Doubt::Game,
        // The owner knows which files its scripts depend on, and compiles only if it must.
        _ => Doubt::Scripts,
    }
}
