//! A first guess at a tier, from what the browser calls the graphics card. The tuner corrects a
//! guess that is too high, and nothing corrects one that is too low, so doubt goes upward.

use crate::Tier;

/// Parts of a name with only its letters and digits left, in lower case. The first that occurs
/// decides, and those joined by `+` must all occur.
/// WebGPU gives a vendor and an architecture, and WebGL2 the name of a product.
const KNOWN: [(&str, Tier); 8] = [
    // No card at all.
    ("swiftshader llvmpipe softpipe software basicrender microsoftwarp", Tier::Low),
    // Phones before about 2021, and small boards.
    ("adreno3 adreno4 adreno5 adreno6 midgard bifrost malit malig3 malig5", Tier::Low),
    ("powervr imgtec videocore v3d", Tier::Low),
    // Later phones.
    ("adreno qualcomm mali valhall immortalis xclipse samsung tegra", Tier::Medium),
    // Firefox gives all of Intel's integrated graphics the names of old ones.
    ("intel+hdgraphics+orsimilar", Tier::Medium),
    // Intel's graphics before Xe, and then its cards.
    ("gen7 gen8 gen9 gen11 intelhd inteluhdgraphics6", Tier::Low),
    ("intelarca intelarcb gen12hp 2hpg", Tier::High),
    // Integrated graphics, and the least of the cards for laptops.
    ("intel radeongraphics radeonvega geforcemx fermi kepler", Tier::Medium),
];

/// The tier to start with, which is never [`Tier::Ultra`]. A phone or a tablet gets medium at most.
pub fn probe(adapter: &str, is_handheld: bool) -> Tier {
    // Trademark signs come in the middle of names.
    let parts = adapter.split(['(', ')']).filter(|part| !matches!(*part, "R" | "TM" | "tm"));
    let letters = parts.flat_map(str::chars).filter(char::is_ascii_alphanumeric);
    let name = String::from_iter(letters.map(|letter| letter.to_ascii_lowercase()));
    let occurs = |sign: &str| sign.split('+').all(|part| name.contains(part));
    let known = KNOWN.iter().find(|(signs, _)| signs.split(' ').any(occurs));
    let most = if is_handheld { Tier::Medium } else { Tier::High };
    known.map_or(most, |&(_, tier)| tier.min(most))
}
