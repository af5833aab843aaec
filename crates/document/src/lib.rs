//! Project files as data, their canonical form, and undoable commands.
