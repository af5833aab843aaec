//! What a warm Animator asks of the allocator, and what entities share.

use std::cell::Cell;
use std::rc::Rc;

use serde_json::{Map, json};
use trefoil_animation::{Animator, Recipe, recipe};

use crate::cast::hero;
use crate::scene::Scene;

thread_local! {
    static ALLOCATIONS: Cell<u32> = const { Cell::new(0) };
}

/// An allocator can only be watched by being one.
#[allow(unsafe_code)]
mod counting {
    use std::alloc::{GlobalAlloc, Layout, System};

    struct Counting;

    #[global_allocator]
    static COUNTING: Counting = Counting;

    // SAFETY: every request goes to the system's allocator as it is.
    unsafe impl GlobalAlloc for Counting {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            super::ALLOCATIONS.set(super::ALLOCATIONS.get().wrapping_add(1));
            // SAFETY: the caller's promises are those that the system's allocator needs.
            unsafe { System.alloc(layout) }
        }

        unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
            // SAFETY: as above.
            unsafe { System.dealloc(pointer, layout) }
        }
    }
}

#[test]
fn a_crowd_shares_its_tracks_and_its_recipes_allocate_nothing() {
    let blend =
        json!([{ "clip": "Idle" }, { "clip": "Walk", "x": 50 }, { "clip": "Run", "x": 200 }]);
    let walker = |index: u8| {
        let mut components = hero(json!({
            "source": "hero.glb",
            "inPlace": true,
            "speed": 1.0 + f32::from(index) / 200.0,
            "states": [{ "name": "Move", "x": "Transform.position.x", "blend": blend }],
            "transitions": [{ "to": "Crouch", "when": "Transform.position.y < 0" }],
            "layers": [{ "bones": ["spine"], "start": "Wave" }],
            "morphs": [{ "name": "smile" }],
        }));
        components["Model"]["asset"] = "bare.glb".into();
        components["Transform"]["position"] = json!([index, 0, 0]);
        (index.to_string(), components)
    };
    let mut scene = Scene::new((0..200).map(walker).collect::<Map<_, _>>().into());
    scene.run(2);
    let (ids, mut made) = (scene.world.ids::<Animator>(), Recipe::default());
    recipe(&scene.world, ids[1], &mut made);
    let wave = made.samples.last().unwrap().track.clone();

    let before = ALLOCATIONS.get();
    for &id in &ids {
        assert!(recipe(&scene.world, id, &mut made));
        assert!(Rc::ptr_eq(&made.samples.last().unwrap().track, &wave));
    }
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn a_mistake_that_recurs_is_not_searched_for_again() {
    let mut scene = Scene::of(json!({ "start": "Idle" }));
    scene.set("LookAt", json!({ "bone": "haed" }));
    let [_, first, again] = ["Run", "Rnu", "Rnu"].map(|name| {
        let before = ALLOCATIONS.get();
        scene.play(name, json!({}));
        scene.run(1);
        ALLOCATIONS.get() - before
    });
    // A search allocates several times for each name that it knows.
    assert!(again < first - 30 && again < 100, "{first}, and then {again}");
}
