//! What lights a frame: the sun, the sky, the day and the lamps. The sun's shadows are in `shadows`.

mod components;
mod day;
mod daylight;
mod lamp;
mod lamps;
mod night;
mod panorama;
mod slabs;

use trefoil_core::prelude::*;

pub use components::*;
pub use day::{Dawn, DayCycle, Dusk, day_of};
pub(crate) use daylight::Daylight;
pub use daylight::Heavens;
pub use lamp::Lamp;
pub use lamps::*;
pub use night::NightGlow;
pub(crate) use night::night_glow;
pub use panorama::{is_panorama, panorama_key};
pub use slabs::{LampPage, MAX_LAMPS, PAGE_LAMPS};

use crate::unchecked::Unchecked;

pub(crate) fn declare(app: &mut App) {
    app.register::<Sun>().register::<PointLight>().register::<SpotLight>();
    app.register::<Environment>().register::<DayCycle>().register::<NightGlow>();
    app.register::<Dusk>().register::<Dawn>();
    let checked = [app.world.id_of::<Environment>()];
    Unchecked::<Environment>::declare(app, "environments", &checked);
    app.system(Stage::Update, "light.day", day::advance);
    app.system(Stage::Late, "light.report", panorama::report);
}
