//! The `trefoil` command, tested as a user meets it: the real binary, on files in a temporary
//! folder whose name has a space and an accent.

mod definitions;
mod doubts;
mod editor;
mod editor_stock;
mod importing;
mod manual;
mod merging;
mod moving;
mod projects;
mod publishing;
mod recipes;
mod replacing;
mod repository;
mod run;
mod server;
mod settings;
mod sources;
mod support;
mod tab;
mod trials;
mod types;
