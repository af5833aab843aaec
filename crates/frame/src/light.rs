//! What lights a frame: the sun, the sky and the lamps. The sun's shadows are in `shadows`.

mod components;
mod lamps;

use trefoil_core::prelude::*;

pub use components::*;
pub use lamps::*;

pub(crate) fn declare(app: &mut App) {
    app.register::<Sun>().register::<PointLight>().register::<SpotLight>();
    app.register::<Environment>();
}
