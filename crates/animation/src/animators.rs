//! The playback of every `Animator`: the system that advances them, and the way to their poses.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use trefoil_core::TICK_RATE;
use trefoil_core::prelude::*;

use crate::library::Library;
use crate::machine::{Fault, Machine};
use crate::playback::{Context, News, Order, Playback};
use crate::{Animator, Recipe, aim};

/// How many orders can wait for one entity.
const MAX_WAITING: usize = 256;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Animators {
    playbacks: BTreeMap<EntityId, Playback>,
    waiting: Waiting,
    #[serde(skip)]
    news: News,
}

/// Orders that could not be carried out at once: a script may be about to spawn their entity, or to
/// give it another Animator. They get one more chance in this tick.
type Waiting = BTreeMap<EntityId, Vec<Order>>;

/// Says what an entity's pose is made of, as a pure function of the world. With no `Animator`, that
/// is the pose that its model stores. False if it has no model with bones, morphs or clips.
pub fn recipe(world: &World, id: EntityId, recipe: &mut Recipe) -> bool {
    let is_posed = match world.state::<Animators>().view(world, id) {
        Some(playback) => playback.write(recipe),
        None => {
            let model = world.state::<Library>().model_of(world, id);
            model.inspect(|model| recipe.begin(model.skeleton())).is_some()
        }
    };
    if is_posed {
        aim::add_goals(world, id, recipe);
    }
    is_posed
}

impl Animators {
    /// An entity's playback as the next tick will find it. That is a copy only between a change to
    /// its Animator and that tick.
    #[inline]
    pub fn view(&self, world: &World, id: EntityId) -> Option<Cow<'_, Playback>> {
        let (animator, library) = (world.get::<Animator>(id)?, world.state::<Library>());
        let mut playback = self.playbacks.get(&id).map_or_else(Cow::default, Cow::Borrowed);
        let mut unheard = News::default();
        let mut cx = context(world, id, animator, &mut unheard);
        if playback.machine.key != library.key(world, id, animator) {
            playback.to_mut().fit(library.machine(world, id, animator), &mut cx);
        }
        for order in self.waiting.get(&id).into_iter().flatten() {
            playback.to_mut().obey(order, &mut cx).ok();
        }
        Some(playback)
    }

    /// Carries out an order now, or else later in the tick.
    pub fn order(&mut self, world: &mut World, id: EntityId, order: Order) {
        let obey = |playback: &mut Playback, cx: &mut Context| playback.obey(&order, cx).is_ok();
        let playback = world.has::<Animator>(id).then(|| self.playbacks.entry(id).or_default());
        if playback.and_then(|it| work(world, id, it, &mut self.waiting, &mut self.news, obey))
            != Some(true)
        {
            let waiting = self.waiting.entry(id).or_default();
            waiting.extend((waiting.len() < MAX_WAITING).then_some(order));
        }
    }

    pub fn tick(&mut self, world: &mut World) {
        let Self { playbacks, waiting, news } = self;
        playbacks.retain(|&id, playback| advance(world, id, playback, waiting, news));
        let tables = world.tables([world.id_of::<Animator>()]);
        if playbacks.len() < tables.map(|table| world.table_ids(table).len()).sum() {
            for id in world.ids::<Animator>() {
                if let Entry::Vacant(new) = playbacks.entry(id) {
                    advance(world, id, new.insert(Playback::default()), waiting, news);
                }
            }
        }
        for (id, orders) in std::mem::take(waiting) {
            if let Some(order) = orders.first().filter(|_| world.is_alive(id)) {
                let clause = format!("{} has no Animator", world.label(id));
                let remedy = "Give the entity that has both the Model and the Animator.";
                world.report(Fault::new("T1007", clause, remedy).in_place(order.call()));
            }
        }
    }
}

/// Runs an entity's tick. If its Animator is gone, that ends what it played, and gives false.
fn advance(
    world: &mut World,
    id: EntityId,
    playback: &mut Playback,
    waiting: &mut Waiting,
    news: &mut News,
) -> bool {
    let Some(motion) = work(world, id, playback, waiting, news, Playback::tick) else {
        let mut cx = context(world, id, &Animator::default(), news);
        playback.fit(Rc::<Machine>::default(), &mut cx);
        news.publish(world, id);
        return false;
    };
    let travel = motion.apply(world, id);
    playback.travel = (travel.offset, travel.yaw);
    true
}

/// Brings a playback up to date, lets `change` work on it, and tells what came of that. `None` if
/// the entity has no Animator.
fn work<R>(
    world: &mut World,
    id: EntityId,
    playback: &mut Playback,
    waiting: &mut Waiting,
    news: &mut News,
    change: impl FnOnce(&mut Playback, &mut Context) -> R,
) -> Option<R> {
    let (animator, library) = (world.get::<Animator>(id)?, world.state::<Library>());
    let (mut cx, mut faults) = (context(world, id, animator, news), Vec::new());
    if playback.machine.key != library.key(world, id, animator) {
        playback.fit(library.machine(world, id, animator), &mut cx);
        faults = playback.machine.faults.take();
    }
    let mut refusals = Vec::new();
    for order in waiting.remove(&id).into_iter().flatten() {
        refusals.extend(playback.obey(&order, &mut cx).err().map(|it| it.in_place(order.call())));
    }
    let result = change(playback, &mut cx);

    news.publish(world, id);
    for (place, fault) in faults {
        let of = if place.is_empty() { "" } else { " of " };
        let place = format!("{place}{of}the Animator of {}", world.label(id));
        world.report_on::<Animator>(id, fault.in_place(&place));
    }
    refusals.into_iter().for_each(|refusal| world.report(refusal));
    Some(result)
}

#[inline]
fn context<'a>(
    world: &'a World,
    id: EntityId,
    animator: &Animator,
    news: &'a mut News,
) -> Context<'a> {
    let seconds = world.scale_of(id) / f64::from(TICK_RATE);
    Context { world, id, speed: animator.speed, seconds, news }
}

impl State for Animators {
    fn name(&self) -> &'static str {
        "animation"
    }

    fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        self.playbacks.iter().for_each(|(id, playback)| playback.digest(digest.add(id.0)));
        for (id, orders) in &self.waiting {
            orders.iter().fold(digest.add(id.0), |digest, order| digest.text(&order.name));
        }
        digest.finish()
    }

    fn save(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("every length is known")
    }

    fn restore(&mut self, bytes: &[u8], _: &World) -> Result<(), Diagnostic> {
        let is_sound = |it: &Self| it.playbacks.values().all(Playback::is_sound);
        *self = postcard::from_bytes(bytes).ok().filter(is_sound).ok_or_else(|| {
            let cause = "The animations in the snapshot are damaged.";
            Diagnostic::error("T1010", cause, "Take the snapshot again.")
        })?;
        Ok(())
    }
}
