use proptest::collection::vec;
use proptest::prelude::*;
use trefoil_quality::{Chooser, Reason, Tier, Verdict};

/// A page on a display, which shows a frame at the first refresh after its work is done.
struct Page {
    chooser: Chooser,
    hertz: f32,
    /// How many frames the card takes to catch up once nothing more is drawn.
    backlog: u32,
    interval: f32,
    rests: u32,
}

impl Page {
    fn new(hertz: f32) -> Self {
        let chooser = Chooser::new("", Some(Tier::High));
        Self { chooser, hertz, backlog: 0, interval: 1.0 / hertz, rests: 0 }
    }

    /// Plays with frames that cost this many milliseconds at low, medium and high.
    fn play(&mut self, seconds: f32, costs_ms: [f32; 3]) -> Tier {
        let (mut time, mut rested) = (0.0, 0);
        while time < seconds {
            let is_resting = self.chooser.frame(self.interval) == Verdict::Rest;
            self.rests += u32::from(is_resting);
            rested = if is_resting { rested + 1 } else { 0 };
            let cost = costs_ms[self.chooser.tier().min(Tier::High) as usize] / 1000.0;
            let refreshes = if rested > self.backlog { 1.0 } else { (cost * self.hertz).ceil() };
            self.interval = refreshes / self.hertz;
            time += self.interval;
        }
        self.chooser.tier()
    }

    fn stall(&mut self, seconds: f32) {
        self.chooser.frame(seconds);
    }
}

const LIGHT: [f32; 3] = [4.0, 6.0, 9.0];

#[test]
fn slow_frames_step_down_as_far_as_they_must() {
    let mut page = Page::new(60.0);
    assert_eq!(page.play(5.0, [8.0, 14.0, 25.0]), Tier::High, "it is in no hurry");
    assert_eq!(page.play(2.0, [8.0, 14.0, 25.0]), Tier::Medium);
    assert_eq!(page.play(600.0, [8.0, 14.0, 25.0]), Tier::Medium);
    assert_eq!((page.chooser.reason(), page.rests), (Reason::Tuner, 1));
    assert_eq!(page.play(600.0, LIGHT), Tier::Medium, "it never goes back up");
    assert_eq!(Page::new(60.0).play(60.0, [900.0; 3]), Tier::Low);
}

#[test]
fn a_display_held_at_30_hertz_is_not_blamed_on_the_tier() {
    let mut page = Page::new(60.0);
    page.play(20.0, LIGHT);
    page.hertz = 30.0;
    assert_eq!(page.play(600.0, LIGHT), Tier::High);
    assert_eq!(page.rests, 6, "it looks once");
    assert_eq!(page.play(60.0, [10.0, 25.0, 50.0]), Tier::Medium, "it is slow even for that");
    page.hertz = 60.0;
    page.play(10.0, LIGHT);
    assert_eq!(page.play(60.0, [10.0, 25.0, 50.0]), Tier::Low, "the cap has been lifted");
}

#[test]
fn hitches_on_such_a_display_do_not_make_its_pace_seem_quick() {
    let mut page = Page::new(30.0);
    for _ in 0..100 {
        page.play(0.7, LIGHT);
        page.stall(0.3);
    }
    assert_eq!(page.chooser.tier(), Tier::High);
}

#[test]
fn hitches_and_a_hidden_tab_change_nothing() {
    let mut page = Page::new(60.0);
    for _ in 0..100 {
        page.stall(3600.0);
        page.play(1.0, LIGHT);
        page.stall(0.4);
        page.stall(1.5);
    }
    page.play(10.0, LIGHT);
    page.play(1.5, [80.0; 3]);
    assert_eq!((page.play(10.0, LIGHT), page.rests), (Tier::High, 0));
    page.hertz = 1.0;
    assert_eq!(page.play(3600.0, LIGHT), Tier::High, "a page out of sight may be slowed");
}

#[test]
fn a_named_tier_and_a_page_with_no_probe_are_left_alone() {
    let mut asked = Chooser::new("", Some(Tier::Medium));
    asked.choose("high", Reason::Asked).unwrap();
    for chooser in [asked, Chooser::new("high", Some(Tier::Low)), Chooser::default()] {
        let mut page = Page { chooser, ..Page::new(60.0) };
        assert_eq!((page.play(600.0, [100.0; 3]), page.rests), (Tier::High, 0));
    }
}

proptest! {
    #[test]
    fn whatever_the_intervals_the_tier_never_rises_and_no_rest_is_long(
        runs in vec((prop_oneof![4 => 0.001f32..0.3, 1 => any::<f32>(), 1 => Just(f32::NAN)], 1..300), 0..40),
    ) {
        let mut chooser = Chooser::new("", Some(Tier::High));
        let mut rested = 0;
        for seconds in runs.into_iter().flat_map(|(seconds, count)| (0..count).map(move |_| seconds)) {
            let before = chooser.tier();
            let verdict = chooser.frame(seconds);
            let wanted = if verdict == Verdict::StepDown { before.below() } else { Some(before) };
            prop_assert_eq!(Some(chooser.tier()), wanted);
            rested = if verdict == Verdict::Rest { rested + 1 } else { 0 };
            prop_assert!(rested <= 6);
        }
    }

    #[test]
    fn it_ends_at_the_highest_tier_that_keeps_up(
        hertz in prop::sample::select(vec![24.0f32, 30.0, 40.0, 50.0, 60.0, 75.0, 120.0, 144.0]),
        backlog in 0u32..4,
        fitting in 0usize..3,
        (ease, excess) in (0.1f32..0.75, 1.5f32..8.0),
    ) {
        let budget_ms = 1000.0 / hertz.min(60.0);
        let costs = [0, 1, 2].map(|tier| budget_ms * if tier <= fitting { ease } else { excess });
        let mut page = Page { backlog, ..Page::new(hertz) };
        prop_assert_eq!(page.play(120.0, costs), Tier::ALL[fitting]);
    }
}
