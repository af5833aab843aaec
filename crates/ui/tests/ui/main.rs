//! Screens, as a game, a player and `check` meet them.

mod bindings;
mod checking;
mod menus;
mod player;
mod scene;
mod showing;
