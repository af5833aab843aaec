//! Quality tiers, and the choice among them. Nothing here reaches the simulation.
