//! What it takes to bring entities into the world or out of it, in units of about a microsecond of
//! an optimised build: reading them, building their colliders, and showing them.
//!
//! These numbers decide on which tick things appear, so changing one changes recorded games.

/// What a tick may spend. A late frame runs several.
pub(crate) const TICK_BUDGET: u32 = 1500;
/// A group cannot be spread over ticks, so one that costs more than this is warned of.
pub(crate) const HITCH: u32 = 6000;

pub(crate) const ENTITY: u32 = 20;
pub(crate) const JSON_BYTES_PER_UNIT: u32 = 25;
pub(crate) const COLLIDER: u32 = 20;
/// Of a hull or a mesh. Equal shapes are shared, but each may be the first.
pub(crate) const COLLIDER_TRIANGLES_PER_UNIT: u32 = 2;
pub(crate) const GEOMETRY_TRIANGLE: u32 = 1;
pub(crate) const ANIMATOR: u32 = 300;
/// Of an entity that a script spawned, all of whose fields are written down.
pub(crate) const SPAWNED_ENTITY: u32 = 100;

/// What is left of a budget.
pub(crate) struct Purse {
    /// `None` for no limit.
    left: Option<u32>,
    is_untouched: bool,
}

impl Purse {
    pub const ENDLESS: Self = Self { left: None, is_untouched: false };

    pub fn of(budget: u32) -> Self {
        Self { left: Some(budget), is_untouched: budget > 0 }
    }

    /// Takes `cost` if there is as much. The first thing is never refused, or it would wait for ever.
    pub fn pay(&mut self, cost: u32) -> bool {
        let Some(left) = &mut self.left else { return true };
        let is_paid = std::mem::take(&mut self.is_untouched) || cost <= *left;
        if is_paid {
            *left = left.saturating_sub(cost);
        }
        is_paid
    }
}
