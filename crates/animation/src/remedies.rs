//! Remembers what was suggested for misspelt names. A mistake in a script or a component comes again
//! on every tick, and the search for the nearest spelling costs far more than the tick's own work.

use std::cell::RefCell;
use std::collections::BTreeMap;

/// Scripts can make up names without end.
const MAX_NAMES: usize = 64;

#[derive(Default)]
pub(crate) struct Remedies(RefCell<BTreeMap<String, String>>);

impl Remedies {
    /// `search` must depend on the name alone.
    pub fn of(&self, name: &str, search: impl FnOnce() -> String) -> String {
        let mut known = self.0.borrow_mut();
        if known.len() > MAX_NAMES {
            known.clear();
        }
        known.entry(name.to_owned()).or_insert_with(search).clone()
    }
}
