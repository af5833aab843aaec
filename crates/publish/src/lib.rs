//! Makes a game into a static site, or into the data that an app with the runtime loads.
//!
//! A [`Site`] is made whole in memory, from the project and the web bundle alone: no clock, machine
//! or earlier publication has a say in its bytes. Only then is it written, to a [`Destination`] or
//! an [`Archive`].

mod archive;
mod assets;
pub mod code;
mod coding;
mod destination;
mod engine;
mod icon;
mod job;
mod licences;
mod manifest;
mod memo;
mod minify;
mod model;
mod notices;
mod pack;
mod page;
mod player;
mod pwa;
mod request;
mod scripts;
mod site;
mod textures;
mod views;

pub use archive::{Archive, OWN_ZIP};
pub use destination::{Changes, Destination, OWN_FOLDER};
pub use engine::Engine;
pub use request::{Form, Prepared, Request};
pub use site::{Part, Site, Size, Sizes};
