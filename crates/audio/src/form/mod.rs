//! The three kinds of file under `audio/`, as records. One declaration gives each its checks, its
//! canonical form, its reading and its form in the editor. No game's world holds these records.

mod mixer;
mod music;
mod sounds;

pub(crate) use mixer::*;
pub(crate) use music::*;
pub(crate) use sounds::*;
