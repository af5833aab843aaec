//! Where everything stands. Each step keeps clear of what the steps before it have claimed, and
//! the last of each kind makes up the plan's number.

mod country;
mod floors;
mod folk;
mod furnishing;
mod gardens;
mod houses;
mod market;
mod palace;
mod sky;
mod streets;
mod tour;

use serde_json::json;

use crate::dice::Dice;
use crate::level::Level;
use crate::models::Catalogue;
use crate::models::street::FLAME_HEIGHT;
use crate::plan::{PAVING_HEIGHT, Plan};
use crate::project::Options;
use crate::site::Site;
use crate::spot::Spot;
use floors::Floors;

const FLOWERS: [&str; 4] = ["poppies", "daisies", "buttercups", "bluebells"];

/// A town while it is laid out.
struct Town<'a> {
    plan: Plan,
    floors: Floors,
    level: Level<'a>,
    dice: Dice,
    site: Site,
    /// Where someone can sit, and where someone has reason to stand.
    seats: Vec<Spot>,
    posts: Vec<Spot>,
}

pub fn town<'a>(options: &Options, catalogue: &'a Catalogue) -> Level<'a> {
    let mut town = Town {
        plan: options.plan,
        floors: Floors::new(&options.plan),
        level: Level::new(catalogue, options.is_streamed),
        dice: Dice::new(options.seed),
        site: Site::new(),
        seats: Vec::new(),
        posts: Vec::new(),
    };
    sky::lay(&mut town, options.is_streamed);
    let steps = [streets::lay, market::lay, gardens::lay, palace::lay, houses::lay, folk::lay];
    steps.into_iter().for_each(|lay| lay(&mut town));
    tour::lay(&mut town);
    country::lay(&mut town);
    town.level
}

impl Town<'_> {
    /// Claims a plot if it is free and off the streets.
    fn take(&mut self, spot: Spot, plot: [f32; 2]) -> bool {
        let is_free = !self.plan.is_street(spot.position, plot[0].min(plot[1]) / 2.0)
            && self.site.is_free(spot, plot);
        if is_free {
            self.site.claim(spot, plot);
        }
        is_free
    }

    /// Puts a model on a square plot if that can be taken.
    fn plant(&mut self, model: &str, spot: Spot, side: f32) -> bool {
        let is_free = self.take(spot, [side; 2]);
        if is_free {
            self.level.put(model, spot);
        }
        is_free
    }

    /// Turned, sized and mirrored by chance, as no two plants are alike. Sizes come in steps, since
    /// each is a collision shape.
    fn wild(&mut self, spot: Spot, size: f32) -> Spot {
        let size = size * self.dice.pick(&[0.8, 0.9, 1.0, 1.1, 1.25]);
        spot.turned(self.dice.between(0.0, 360.0)).sized(size).mirrored(self.dice.chance(0.2))
    }

    /// A street lantern, which comes on at dusk.
    fn lantern(&mut self, spot: Spot) {
        self.site.claim(spot, [0.8; 2]);
        let light = json!({ "color": "#ffb45c", "intensity": 16, "range": 11, "nightOnly": true });
        self.level.put("lantern", spot);
        (self.level.put("flame", spot.at(0.0, FLAME_HEIGHT, 0.0)))
            .with("PointLight", light)
            .with("NightGlow", json!({ "color": "#ffa838", "intensity": 3, "staggered": false }));
    }

    fn bench(&mut self, spot: Spot) {
        let spot = spot.at(0.0, PAVING_HEIGHT, 0.0);
        self.site.claim(spot, [1.8, 0.8]);
        self.level.put("bench", spot);
        self.seats.push(spot.at(0.3, 0.0, 0.0));
    }

    fn fountain(&mut self, spot: Spot) {
        self.level.put("fountain", spot);
        self.level.put("fountain-water", spot);
    }
}
