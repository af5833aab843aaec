//! The editor's copy of a level or prefab, and the commands that its gestures come to.
