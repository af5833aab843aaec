//! The props: faceted, a little crooked, standing on y = 0 with their fronts toward −Z.

mod moving;
mod still;

use trefoil_assets::scene::{Node, Scene};

use crate::export::{faceted, scene};
use crate::shape::Shape;
use moving::*;
pub use still::*;

/// Each prop, by name.
pub fn all() -> Vec<(&'static str, Scene)> {
    let still = [
        ("barrel", barrel()),
        ("bench", bench()),
        ("crate", wooden_crate()),
        ("fence", fence()),
        ("lantern", lantern()),
        ("mushroom", mushroom()),
        ("rock", rock()),
        ("signpost", signpost()),
    ];
    let still = still.map(|(name, shape)| (name, solid(name, &shape)));
    still.into_iter().chain([("chest", chest()), ("pinwheel", pinwheel())]).collect()
}

fn solid(name: &str, shape: &Shape) -> Scene {
    let node = Node { name: name.into(), mesh: Some(0), ..Node::default() };
    scene(vec![node], vec![faceted(name, shape)])
}
