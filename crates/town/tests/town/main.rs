//! What the docs promise of a generated town. `cargo xtask bundle --sdk` makes the `sdk.js` that
//! these read.

mod layout;
mod project;

use trefoil_town::{Options, Plan, Project};

fn generate(plan: Plan, seed: u64) -> Project {
    Project::generate(&Options { plan, seed, is_streamed: false })
}
