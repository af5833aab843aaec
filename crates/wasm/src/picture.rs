//! Quality tiers and the post stack.
