//! What the docs promise of a generated town.
