//! Reads the rows of an `Animator` within their limits, and keeps what is wrong with them.

use trefoil_core::FieldType;
use trefoil_core::prelude::*;

use super::Fault;

/// Of a list that has no other limit.
pub(super) const MAX_ITEMS: usize = 256;
/// Finding the nearest spelling takes time, so after this many faults no further list is read.
const MAX_FAULTS: usize = 256;

pub(super) struct Compiler<'a> {
    pub world: &'a World,
    /// The part of the Animator that is being read, such as `the state "Jump"`.
    pub place: String,
    pub faults: Vec<(String, Fault)>,
    /// Counts those that recur as well.
    fault_count: usize,
}

impl<'a> Compiler<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, place: String::new(), faults: Vec::new(), fault_count: 0 }
    }

    pub fn text(&self, text: Text) -> &'a str {
        self.world.arena.text(text)
    }

    pub fn list<T: FieldType>(&mut self, list: List<T>, most: usize, things: &str) -> &'a [T] {
        let items = self.world.arena.list(list);
        if items.len() > most {
            let clause = format!("there are more than {most} {things}, and the rest are ignored");
            self.fault(Fault::new("T1008", clause, "Use fewer."));
        }
        &items[..items.len().min(if self.fault_count > MAX_FAULTS { 0 } else { most })]
    }

    pub fn is_new<'k>(&mut self, name: &str, mut known: impl Iterator<Item = &'k String>) -> bool {
        let is_new = !name.is_empty() && known.all(|known| known != name);
        if !is_new {
            let clause = format!("the name \"{name}\" is empty or used twice");
            self.fault(Fault::new("T1009", clause, "Give each a name of its own."));
        }
        is_new
    }

    pub fn note<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.fault(fault)).ok()
    }

    /// One mistake is told once, where it is first met.
    pub fn fault(&mut self, fault: Fault) {
        self.fault_count += 1;
        if self.faults.iter().all(|(_, known)| *known != fault) {
            self.faults.push((self.place.clone(), fault));
        }
    }
}
