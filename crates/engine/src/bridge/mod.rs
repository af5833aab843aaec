//! What a script system can ask of the engine. Both hosts bind these methods and add no logic, so
//! a script cannot tell them apart. The other end is web/sdk/src/host/port.ts.
//!
//! Nothing here moves storage while a system runs: the SDK holds pointers into the columns.
//! Structural changes are queued, and made when the system has returned.

mod changes;
mod failure;
mod lines;
mod math;
mod parcels;
mod questions;
mod regions;
mod requests;
mod spawns;
mod state;
mod streams;

use std::collections::{BTreeMap, BTreeSet};

use trefoil_core::{App, Diagnostic, Plugin};

pub use failure::Failure;
pub use lines::LineTable;
pub use math::{cos, math, sin};
pub use requests::program;

use crate::Engine;

/// Adds the part of the scripts' state that no schema holds: named timers and stopped systems.
pub struct BridgePlugin;

impl Plugin for BridgePlugin {
    fn build(&self, app: &mut App) {
        app.register::<state::TimerFired>().state(state::ScriptState::default());
        streams::add_calls(app);
    }
}

/// What the bridge keeps outside the world. None of it affects a later tick.
#[derive(Default)]
pub(crate) struct Bridge {
    changes: Vec<changes::Change>,
    parcels: parcels::Parcels,
    /// Why the last question was refused.
    refusal: Option<Diagnostic>,
    /// The systems that have failed, each with the file and line.
    failed: BTreeSet<(usize, Option<String>, Option<u32>)>,
    /// How often each system has failed since the host last asked, by its id.
    failures: BTreeMap<String, u32>,
}

impl Engine {
    /// Makes the structural changes that the system which just returned asked for.
    pub(crate) fn finish_script(&mut self) {
        for change in self.bridge.changes.drain(..) {
            change.apply(&mut self.world);
        }
    }

    /// Gives new code a clean slate: stopped systems run again, and failures are reported again.
    pub(crate) fn scripts_swapped(&mut self) {
        self.bridge.failed.clear();
        self.world.with_state(|_, state: &mut state::ScriptState| state.restart_systems());
    }
}
