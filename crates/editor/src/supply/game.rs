//! Loads the settings and the prefabs when they may have changed. Levels are loaded only for a tab
//! that asks for them, so an edit to one costs nothing here.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use serde_json::json;
use trefoil_engine::definitions;
use trefoil_workspace::{Part, has_sublevels, stock};

use super::scripts::Basis;
use super::{Doubt, Errand};
use crate::protocol::{Restock, manifest, members, to_json};
use crate::shelf::Shelf;
use crate::tabs::{Tabs, Ticket};
use crate::threads::{pile, survive, worker};

struct Store {
    root: PathBuf,
    tabs: Arc<Tabs>,
    shelf: Arc<Shelf>,
    bare: Option<Part>,
    with_levels: Option<Part>,
}

pub fn start(root: PathBuf, tabs: Arc<Tabs>, shelf: Arc<Shelf>) -> Sender<(Basis, Vec<Errand>)> {
    worker("game", move |queue| {
        let mut store = Store { root, tabs, shelf, bare: None, with_levels: None };
        while let Some(piles) = pile(&queue) {
            let (mut bases, errands): (Vec<Basis>, Vec<Vec<Errand>>) = piles.into_iter().unzip();
            let basis = bases.pop().unwrap_or_default();
            survive(|| store.run(&basis, errands.into_iter().flatten()));
        }
    })
}

impl Store {
    fn run(&mut self, basis: &Basis, errands: impl Iterator<Item = Errand>) {
        let (mut doubt, mut asks) = (None, Vec::new());
        for errand in errands {
            match errand {
                Errand::Changed(more) => doubt = doubt.max(Some(more)),
                Errand::Stock { with_levels, ticket } => asks.push((with_levels, ticket)),
            }
        }
        self.with_levels.take_if(|_| doubt.is_some());
        if doubt > Some(Doubt::Levels) || self.bare.is_none() {
            self.renew(basis);
        }
        for (with_levels, ticket) in asks.into_iter().filter(|(_, ticket)| !ticket.is_void()) {
            self.answer(basis, with_levels, ticket);
        }
    }

    fn renew(&mut self, basis: &Basis) {
        let new = basis.code.as_ref().map(|code| stock(&self.root, code, false));
        let problems = basis.problems.iter().chain(new.iter().flat_map(|it| &it.diagnostics));
        self.tabs.update(members(json!({ "problems": Vec::from_iter(problems) })), None);
        if let Some((mut old, new)) = self.bare.take().zip(new.as_ref()) {
            // The tabs have been told of new scripts already.
            old.game.scripts.clone_from(&new.game.scripts);
            if old.game != new.game {
                self.tabs.restock(Restock::Game);
            }
        }
        self.bare = new;
    }

    fn answer(&mut self, basis: &Basis, with_levels: bool, ticket: Ticket) {
        let Some((code, bare)) = basis.code.as_ref().zip(self.bare.as_ref()) else {
            return ticket.refuse(&basis.problems);
        };
        let has_others = || {
            code.loads_levels()
                || definitions::name_a_level(&bare.game.definitions)
                || has_sublevels(&self.root)
        };
        let part = match with_levels && has_others() {
            true => self.with_levels.get_or_insert_with(|| stock(&self.root, code, true)),
            false => bare,
        };
        self.shelf.put(&part.files);
        let (game, views) = (to_json(&part.game), manifest(&self.shelf.views()));
        let reply = json!({ "game": game, "views": views, "sourceMap": code.source_map() });
        ticket.answer(&members(reply));
    }
}
