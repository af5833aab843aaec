use trefoil_core::Clock;

#[test]
fn any_frame_rate_gives_sixty_ticks_a_second() {
    for rate in [24, 30, 60, 75, 144, 240] {
        let mut clock = Clock::default();
        let ticks: u32 = (0..rate * 10).map(|_| clock.advance(1.0 / f64::from(rate))).sum();
        assert_eq!(ticks, 600, "at {rate} frames a second");
    }
}

#[test]
fn frames_of_one_tick_run_one_tick_each() {
    let mut clock = Clock::default();
    assert!((0..10_000).all(|_| clock.advance(1.0 / 60.0) == 1));
}

#[test]
fn the_picture_stands_between_ticks() {
    let mut clock = Clock::default();
    assert_eq!(clock.advance(1.25 / 60.0), 1);
    assert!((clock.alpha() - 0.25).abs() < 1e-6);
}

#[test]
fn a_hidden_tab_causes_no_lurch() {
    for gap in [0.6, 3600.0, f64::NAN, -1.0] {
        assert_eq!(Clock::default().advance(gap), 1);
    }
    assert_eq!(Clock::default().advance(0.4), 6);
}

#[test]
fn time_scales_pauses_and_steps() {
    let mut clock = Clock::default();
    clock.set_scale(0.5);
    assert_eq!((0..60).map(|_| clock.advance(1.0 / 60.0)).sum::<u32>(), 30);
    clock.set_paused(true);
    assert_eq!(clock.advance(0.1), 0);
    clock.step();
    assert_eq!([clock.advance(0.1), clock.advance(0.1)], [1, 0]);
    clock.set_paused(false);
    assert_eq!(clock.advance(0.1), 3);
}
