//! What levels and scripts say about streaming.

use serde::{Deserialize, Serialize};
use trefoil_core::prelude::*;

component! {
    /// Cuts the level into a grid of cells, which are loaded near the players. One on any entity is
    /// enough. It is read when the level starts.
    pub struct Partition {
        /// The side of a cell. What is wider than two cells stays loaded.
        cell_size: f32 = 32.0 => range(4.0, 4096.0).unit("m"),
        /// How near a cell must be to load.
        distance: f32 = 96.0 => range(1.0, 100_000.0).unit("m"),
    }
}

choice! {
    /// When a sublevel is loaded.
    pub enum SublevelLoad {
        /// While a player is within its distance.
        Distance,
        /// While a player is within so many portals of the `Room` on its entity.
        Portals,
        /// While a script says so.
        Script,
        /// Always: its entities are a part of the level that places it.
        Always,
    }
}

choice! {
    /// What a script has said of a sublevel.
    pub enum SublevelOrder {
        /// Nothing, so it goes by its own rule.
        None,
        /// Load it, wherever the players are.
        Load,
        /// Unload it, wherever the players are.
        Unload,
    }
}

component! {
    /// Places another level where this entity stands when the level starts. Its entities get this
    /// entity's id and a slash before their own.
    pub struct Sublevel [persist] {
        /// The level's file.
        level: Asset = Asset::NONE,
        /// When it is loaded.
        load: Choice<SublevelLoad> = SublevelLoad::Distance.into(),
        /// How near it must be to load. By portals, how near its outer doors must be to count.
        distance: f32 = 64.0 => range(0.0, 100_000.0).unit("m"),
        /// By portals, how many may lie between it and a player.
        portals: i32 = 2 => range(0.0, 32.0),
        /// Overrides `load`. It alone can be changed during play.
        order: Choice<SublevelOrder> = SublevelOrder::None.into(),
    }
}

component! {
    /// Keeps an entity from being unloaded, with its ancestors, its descendants and all that they
    /// refer to.
    pub struct AlwaysLoaded [persist] {}
}

component! {
    /// Loads the world around this entity, as it is around every player.
    pub struct StreamSource [persist] {
        /// Multiplies every loading distance. At 0 the entity loads nothing, even if it is a player.
        reach: f32 = 1.0 => range(0.0, 100.0),
    }
}

event! {
    /// A cell or a sublevel has been loaded.
    pub struct StreamedIn {
        /// The id of the sublevel's entity, or a name such as "cell 3,-2".
        part: Text = Text::EMPTY,
        /// The sublevel's entity; none for a cell.
        sublevel: EntityId = EntityId::NONE,
    }
}

event! {
    /// A cell or a sublevel has been unloaded.
    pub struct StreamedOut {
        /// The id of the sublevel's entity, or a name such as "cell 3,-2".
        part: Text = Text::EMPTY,
        /// The sublevel's entity; none for a cell.
        sublevel: EntityId = EntityId::NONE,
    }
}

choice! {
    /// How much of a cell or a sublevel is in the world.
    #[derive(Default, Serialize, Deserialize)]
    pub enum StreamState {
        /// None.
        #[default]
        Unloaded,
        /// More with each tick.
        Loading,
        /// All.
        Loaded,
        /// Less with each tick.
        Unloading,
    }
}
