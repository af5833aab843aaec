use proptest::prelude::*;
use trefoil_quality::{Chooser, Reason, Tier, probe};

fn state(chooser: &Chooser) -> (Tier, Reason, &str) {
    (chooser.tier(), chooser.reason(), chooser.choice())
}

#[test]
fn the_address_wins_over_the_saved_choice_and_that_over_the_probe() {
    assert_eq!(state(&Chooser::new("", None)), (Tier::High, Reason::Default, "auto"));
    for saved in ["", "auto", "best"] {
        let chooser = Chooser::new(saved, Some(Tier::Medium));
        assert_eq!(state(&chooser), (Tier::Medium, Reason::Probe, "auto"));
    }
    let mut chooser = Chooser::new("ultra", Some(Tier::Medium));
    assert_eq!(state(&chooser), (Tier::Ultra, Reason::Chosen, "ultra"));
    chooser.choose("low", Reason::Asked).unwrap();
    assert_eq!(state(&chooser), (Tier::Low, Reason::Asked, "low"));
    chooser.choose("auto", Reason::Asked).unwrap();
    assert_eq!(state(&chooser), (Tier::Medium, Reason::Probe, "auto"));
}

#[test]
fn an_unknown_quality_is_reported_and_changes_nothing() {
    let mut chooser = Chooser::new("low", None);
    let problem = chooser.choose("hihg", Reason::Asked).unwrap_err();
    assert_eq!((&*problem.code, &*problem.remedy), ("T2303", "Did you mean \"high\"?"));
    assert!(chooser.choose(&"é".repeat(100_000), Reason::Asked).unwrap_err().cause.len() < 200);
    assert_eq!(state(&chooser), (Tier::Low, Reason::Chosen, "low"));
}

#[test]
fn the_probe_knows_the_names_of_both_back_ends() {
    let low = [
        "google swiftshader ",
        "ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero) (0x0000C0DE)), SwiftShader driver)",
        "ANGLE (Microsoft, Microsoft Basic Render Driver Direct3D11 vs_5_0 ps_5_0, D3D11)",
        "llvmpipe, or similar",
        "intel gen-9 ",
        "ANGLE (Intel, Intel(R) HD Graphics 520 Direct3D11 vs_5_0 ps_5_0, D3D11)",
        "ANGLE (Intel, Intel(R) UHD Graphics 620 Direct3D11 vs_5_0 ps_5_0, D3D11)",
        "qualcomm adreno-6xx ",
        "Adreno (TM) 618",
        "Mali-G52 MC2",
        "PowerVR Rogue GE8320",
    ];
    let medium = [
        "intel gen-12lp ",
        "ANGLE (Intel, Intel(R) HD Graphics 400 Direct3D11 vs_5_0 ps_5_0), or similar",
        "ANGLE (Intel, Intel(R) Iris(R) Xe Graphics Direct3D11 vs_5_0 ps_5_0, D3D11)",
        "ANGLE (AMD, AMD Radeon(TM) Graphics Direct3D11 vs_5_0 ps_5_0, D3D11)",
        "Adreno (TM) 740",
        "arm valhall ",
    ];
    let high = [
        "nvidia pascal ",
        "ANGLE (NVIDIA, NVIDIA GeForce GTX 1060 6GB Direct3D11 vs_5_0 ps_5_0, D3D11)",
        "ANGLE (AMD, Radeon RX 480 Series Direct3D11 vs_5_0 ps_5_0, D3D11)",
        "ANGLE (Intel, Intel(R) Arc(TM) A770 Graphics Direct3D11 vs_5_0 ps_5_0, D3D11)",
        "intel gen-12hp ",
        "Apple GPU",
        "",
    ];
    for (names, tier) in [(&low[..], Tier::Low), (&medium, Tier::Medium), (&high, Tier::High)] {
        for name in names {
            assert_eq!(probe(name, false), tier, "{name}");
            assert_eq!(probe(name, true), tier.min(Tier::Medium), "{name}, in the hand");
        }
    }
}

proptest! {
    #[test]
    fn ultra_is_never_picked(name in ".*", is_handheld: bool) {
        prop_assert!(probe(&name, is_handheld) < Tier::Ultra);
        prop_assert_eq!(Chooser::new("", Some(Tier::Ultra)).tier(), Tier::High);
    }
}
