//! The engine's end of a script's `animation`.

mod orders;
mod questions;

use trefoil_core::App;

pub(crate) fn declare(app: &mut App) {
    app.call("animation.play", "Fades to a state or a clip.", orders::play)
        .call("animation.stop", "Fades a layer out, or the base to its start.", orders::stop)
        .call("animation.setWeight", "Sets how much a layer counts.", orders::set_weight)
        .call("animation.setMorph", "Sets the weight of a morph.", orders::set_morph)
        .call("animation.playing", "Says what a layer is playing.", questions::playing)
        .call("animation.weight", "Says how much a layer counts.", questions::weight)
        .call("animation.clips", "Lists the clips of an entity or a file.", questions::clips)
        .call("animation.bone", "Gives the world pose of a bone.", questions::bone)
        .call("animation.rootMotion", "Gives the last tick's travel.", questions::root_motion);
}
