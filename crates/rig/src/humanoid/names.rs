//! What a node's name says of it, in the conventions of the common tools.

/// A part of the body that a name can speak of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Hips,
    Spine,
    Neck,
    Head,
    /// A collarbone in most rigs, and the upper arm in those that also have a clavicle.
    Shoulder,
    UpperArm,
    LowerArm,
    /// The upper arm in most rigs.
    Arm,
    Hand,
    UpperLeg,
    LowerLeg,
    /// The shin below a thigh, and the thigh above a knee.
    Leg,
    Foot,
    Toes,
    /// The thumb is 0.
    Finger(usize),
    SomeFinger,
    /// A bone inside the palm.
    Metacarpal,
}

/// The first entry with a word of the name decides, so `LeftHandIndex1` is a finger.
const PARTS: [(Part, &[&str]); 21] = [
    (Part::Metacarpal, &["metacarpal", "carpal", "inhand"]),
    (Part::Finger(0), &["thumb"]),
    (Part::Finger(1), &["index", "pointer"]),
    (Part::Toes, &["toe", "toes", "toebase", "ball"]),
    (Part::Spine, &["spine", "chest", "torso", "abdomen", "waist"]),
    (Part::Finger(2), &["middle", "mid"]),
    (Part::Finger(3), &["ring"]),
    (Part::Finger(4), &["little", "pinky", "pinkie"]),
    (Part::SomeFinger, &["finger", "fingers"]),
    (Part::Hand, &["hand", "wrist", "palm"]),
    (Part::Foot, &["foot", "ankle"]),
    (Part::LowerArm, &["forearm", "lowerarm", "lowarm", "armlower", "elbow"]),
    (Part::UpperArm, &["upperarm", "uparm", "armupper"]),
    (Part::LowerLeg, &["lowerleg", "lowleg", "leglower", "shin", "calf", "knee"]),
    (Part::UpperLeg, &["upperleg", "upleg", "legupper", "thigh"]),
    (Part::Shoulder, &["shoulder", "shldr", "clavicle", "collar"]),
    (Part::Arm, &["arm"]),
    (Part::Leg, &["leg"]),
    (Part::Neck, &["neck"]),
    (Part::Head, &["head"]),
    (Part::Hips, &["hips", "hip", "pelvis"]),
];

/// Words for a node that steers, ends, corrects or dresses a bone, and is none itself. A wing has the
/// joints of an arm, and often their names.
#[rustfmt::skip]
const HELPERS: [&str; 33] = [
    "ik", "fk", "ctrl", "ctl", "control", "effector", "pole", "target", "mch", "org", "tweak",
    "end", "nub", "leaf", "tip", "top", "twist", "roll", "share", "helper", "corrective", "adj", "sec",
    "heel", "socket", "slot", "attach", "attachment", "armor", "pad", "assimp", "wing", "wings",
];

/// A name, understood.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Label {
    /// Never for a helper.
    pub part: Option<Part>,
    /// Left is 0.
    pub side: Option<usize>,
    pub is_helper: bool,
    /// Whether it is marked as one of the bones that deform, among copies that do not.
    pub deforms: bool,
    /// Whether it says "wrist", as the first of two bones of a hand does.
    pub is_wrist: bool,
}

impl Label {
    pub fn of(name: &str) -> Self {
        let words = words(without_namespace(name));
        let has = |wanted: &str| words.iter().any(|word| word == wanted);
        let has_joined = |wanted: &str| {
            let joins = |pair: &[String]| wanted.strip_prefix(&pair[0]) == Some(&pair[1]);
            has(wanted) || words.windows(2).any(joins)
        };
        let is_helper = HELPERS.into_iter().any(has);
        let part = PARTS.iter().find(|(_, known)| known.iter().copied().any(has_joined));
        let sides = [["left", "l", "lf"], ["right", "r", "rt"]];
        Self {
            part: part.filter(|_| !is_helper).map(|&(part, _)| part),
            side: sides.iter().position(|known| known.iter().copied().any(has)),
            is_helper,
            deforms: has("def"),
            is_wrist: has("wrist"),
        }
    }
}

/// A name without what exporters put before it: `ns:`, `Armature|`, or `mixamorig` in any spelling.
pub(crate) fn without_namespace(name: &str) -> &str {
    let name = name.rsplit([':', '|']).next().unwrap_or(name);
    name.strip_prefix("mixamorig")
        .map_or(name, |rest| rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '_'))
}

/// The runs of letters in lower case: `CC_Base_LThigh01` is `cc base l thigh`.
fn words(name: &str) -> Vec<String> {
    const LONGEST_READ: usize = 128;
    let letters: Vec<char> = name.chars().take(LONGEST_READ).collect();
    let mut spaced = String::new();
    for (index, &letter) in letters.iter().enumerate() {
        let follows_lower = index > 0 && letters[index - 1].is_ascii_lowercase();
        let leads_lower = letters.get(index + 1).is_some_and(char::is_ascii_lowercase);
        if letter.is_ascii_uppercase() && (follows_lower || leads_lower) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_ascii_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
    }
    let spaced = spaced.replace("left", " left ").replace("right", " right ");
    spaced.split_whitespace().map(str::to_owned).collect()
}
