//! The engine as a WebAssembly module. It only binds: a browser has no behaviour here that a
//! terminal lacks. An error reaches JavaScript as a thrown string, which is a diagnostic in JSON.

mod audio;
mod bridge;
mod cost;
mod directory;
#[cfg(feature = "editor")]
mod editor;
mod flats;
mod frame;
mod light;
mod picture;
mod saves;
mod session;
mod stream;
mod time;
mod ui;
mod view;

use trefoil_core::{Clock, Controls};
use trefoil_frame::Framer;
use wasm_bindgen::prelude::*;

/// A running game, with the clock that paces it, the devices that drive it and the view of it.
#[wasm_bindgen]
pub struct Engine {
    engine: trefoil_engine::Engine,
    framer: Framer,
    directory: directory::Directory,
    clock: Clock,
    controls: Controls,
    /// What the player sees of the screens, while a page draws them.
    screens: Option<trefoil_ui::View>,
    #[cfg(feature = "editor")]
    desk: editor::Desk,
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn console_error(message: &str);
}

/// A panic is a bug in the engine. Without this hook it shows only as "unreachable".
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| console_error(&panic.to_string())));
}
