//! Gets the scripts from the owner, which has compiled them for its own checks. While they are
//! broken, the tabs keep the last ones that compiled.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use trefoil_core::Diagnostic;
use trefoil_operations::Access;
use trefoil_workspace::Code;

use super::{Doubt, Errand};
use crate::protocol::{Restock, manifest, to_json};
use crate::shelf::Shelf;
use crate::tabs::Tabs;
use crate::threads::{pile, survive, worker};

/// What the rest of a game is made with.
#[derive(Clone, Default)]
pub struct Basis {
    /// The last scripts that compiled, or else the present ones.
    pub code: Option<Arc<Code>>,
    /// What is wrong with the present ones.
    pub problems: Vec<Diagnostic>,
}

/// Starts the thread, which passes each pile of errands on to `game`.
pub fn start(
    mut access: Access,
    tabs: Arc<Tabs>,
    shelf: Arc<Shelf>,
    game: Sender<(Basis, Vec<Errand>)>,
) -> Sender<Errand> {
    worker("scripts", move |queue| {
        let mut basis = Basis::default();
        while let Some(errands) = pile(&queue) {
            let is_stale = errands.iter().any(|it| matches!(it, Errand::Changed(Doubt::Scripts)));
            if is_stale || basis.code.is_none() {
                survive(|| match access.code() {
                    Ok(code) => basis.renew(code, &tabs, &shelf),
                    Err(error) => basis.problems = vec![error],
                });
            }
            _ = game.send((basis.clone(), errands));
        }
    })
}

impl Basis {
    fn renew(&mut self, code: Arc<Code>, tabs: &Tabs, shelf: &Shelf) {
        self.problems = code.problems();
        // No tab has a stock before the first scripts are here.
        let is_news = self.code.is_some();
        let old = self.code.as_ref().and_then(|old| old.scripts());
        if let Some(scripts) = code.scripts().filter(|&new| is_news && Some(new) != old) {
            let (scripts, source_map) = (to_json(scripts), code.source_map());
            tabs.restock(Restock::Scripts { scripts, source_map });
        }
        if let Some(views) = code.views().filter(|new| new.modules != shelf.views().modules) {
            shelf.set_views(views.clone());
            if is_news {
                tabs.restock(Restock::Views { views: manifest(views) });
            }
        }
        if code.scripts().is_some() || old.is_none() {
            self.code = Some(code);
        }
    }
}
