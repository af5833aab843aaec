//! Picking, gizmos and overlays for the editor's view of a world.
