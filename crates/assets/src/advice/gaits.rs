//! Recognises the clips of getting about by their names, and wires an `Animator` to them.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use trefoil_rig::Rig;

use crate::prepare::words;

/// What a clip shows.
#[derive(Clone, Copy, PartialEq)]
enum Gait {
    Idle,
    Walk,
    Run,
    Jump,
    Fall,
    Land,
}

/// A clip shows the first gait whose words it has, one of each list. So `Jump_Idle` is a fall.
const MEANINGS: [(Gait, &[&[&str]]); 8] = [
    (Gait::Land, &[&["land", "landing"]]),
    (Gait::Land, &[JUMP, &["end", "down"]]),
    (Gait::Fall, &[&["fall", "falling", "air", "airborne", "midair"]]),
    (Gait::Fall, &[JUMP, &["idle", "loop"]]),
    (Gait::Jump, &[JUMP]),
    (Gait::Run, &[&["run", "running", "jog", "jogging", "sprint", "sprinting"]]),
    (Gait::Walk, &[&["walk", "walking"]]),
    (Gait::Idle, &[&["idle", "idling", "stand", "standing"]]),
];
const JUMP: &[&str] = &["jump", "jumping"];

/// Words that make a clip no less plain.
const NEUTRAL: &str = "a anim animation breathing cycle default f forward fwd idle in inplace jump \
    jumping loop n normal place standard standing unarmed";
/// Words that make it another move altogether.
const OTHER: &str = "aim attack back backward backwards bwd climb crawl crouch crouched crouching \
    dead death die dive driving flip fly hit kick kneel kneeling left lie prone punch right roll shoot \
    sit sitting slide sneak stop strafe swim swimming turn";
/// Words that are plain for a jump, and mark a transition for any other gait.
const TAKE_OFF: &str = "begin start up";

/// The clips of a file with which any person can get about.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Locomotion {
    /// How many of idle, walk, run, jump, fall and land it has.
    pub gaits: usize,
    /// The `Animator` that plays them, in file form and with no `source`.
    pub animator: Value,
}

impl Locomotion {
    /// `None` unless the rig is a person's, and can both stand and move.
    pub fn of(rig: &Rig) -> Option<Self> {
        let gaits = Gaits::find(rig);
        let animator = gaits.animator().filter(|_| rig.humanoid.is_some() && gaits.suffice())?;
        Some(Self { gaits: gaits.0.iter().flatten().count(), animator })
    }
}

/// The plainest clip for each gait.
pub(super) struct Gaits<'a>([Option<&'a str>; 6]);

impl<'a> Gaits<'a> {
    pub fn find(rig: &'a Rig) -> Self {
        let clips = rig.clips.iter().filter(|clip| !clip.channels.is_empty());
        let named: Vec<(&str, Vec<String>)> =
            clips.map(|it| (it.name.as_str(), words(&it.name))).collect();
        // A word that every clip has, such as the name of the armature, tells nothing.
        let is_shared =
            |word: &String| named.len() > 1 && named.iter().all(|it| it.1.contains(word));
        let mut best: [Option<(usize, &str)>; 6] = [None; 6];
        for &(name, _) in &named {
            // Blender's takes are `Armature|Walk`, and some have `|Layer0` after that.
            let pieces = name.split('|').skip(usize::from(name.contains('|')));
            for (gait, oddness) in pieces.filter_map(|piece| read(&words(piece), is_shared)) {
                let best = &mut best[gait as usize];
                if best.is_none_or(|(least, _)| oddness < least) {
                    *best = Some((oddness, name));
                }
            }
        }
        Self(best.map(|best| best.map(|(_, name)| name)))
    }

    fn suffice(&self) -> bool {
        let [idle, walk, run, ..] = self.0;
        idle.is_some() && walk.or(run).is_some()
    }

    /// A sentence or two for the suggestion.
    pub fn describe(&self) -> String {
        if !self.suffice() {
            return "It lacks the clips to stand and to walk, so its Animator takes as its \"source\" a file that has them, if one is imported with it or animated in the project.".to_owned();
        }
        format!("Its Animator plays {}.", Vec::from_iter(self.0.into_iter().flatten()).join(", "))
    }

    /// The component, in file form, unless there is nothing to play on the ground.
    pub fn animator(&self) -> Option<Value> {
        const GROUNDED: &str = "CharacterController.grounded";
        let [idle, walk, run, jump, fall, land] = self.0;
        let paces = [(idle, 0.0), (walk, 1.5), (run, 5.5)].into_iter();
        let blend: Vec<Value> = paces
            .filter_map(|(clip, speed)| Some(json!({ "clip": clip?, "x": super::number(speed) })))
            .collect();
        let mut states = vec![match &blend[..] {
            [] => return None,
            [only] => json!({ "name": "Move", "clip": only["clip"] }),
            _ => {
                json!({ "name": "Move", "x": "CharacterController.velocity.level", "blend": blend })
            }
        }];
        let airborne: Vec<&str> =
            jump.map(|_| "Jump").into_iter().chain(fall.map(|_| "Fall")).collect();
        let land = land.filter(|_| !airborne.is_empty());
        let afoot: Vec<&str> = ["Move"].into_iter().chain(land.map(|_| "Land")).collect();

        let mut transitions = Vec::new();
        let mut link = |from: &[&str], to: &str, when: &str, fade: f64| {
            transitions.push(json!({ "from": from, "to": to, "when": when, "fade": fade }));
        };
        if let Some(clip) = jump {
            let mut state = json!({ "name": "Jump", "clip": clip, "loop": false });
            if fall.is_some() {
                state["next"] = "Fall".into();
            }
            states.push(state);
            link(
                &afoot,
                "Jump",
                &format!("!{GROUNDED} && CharacterController.velocity.y > 0"),
                0.1,
            );
        }
        if let Some(clip) = fall {
            states.push(json!({ "name": "Fall", "clip": clip }));
            // Not for the moment in the air after a step down, or after being placed.
            link(
                &afoot,
                "Fall",
                &format!("!{GROUNDED} && CharacterController.velocity.y < -2"),
                0.2,
            );
        }
        if let Some(clip) = land {
            states.push(json!({ "name": "Land", "clip": clip, "loop": false, "next": "Move" }));
            link(&airborne, "Land", GROUNDED, 0.05);
            link(&["Land"], "Move", "CharacterController.velocity.level > 1", 0.2);
        } else if !airborne.is_empty() {
            link(&airborne, "Move", GROUNDED, 0.15);
        }
        // The controller moves the entity, so a clip that travels must not.
        let mut animator = json!({ "inPlace": true, "states": states });
        if !transitions.is_empty() {
            animator["transitions"] = transitions.into();
        }
        Some(animator)
    }
}

/// The gait that a name says, and how much else it says.
fn read(words: &[String], is_shared: impl Fn(&String) -> bool) -> Option<(Gait, usize)> {
    let has = |list: &&[&str]| words.iter().any(|word| list.contains(&word.as_str()));
    let &(gait, keys) = MEANINGS.iter().find(|(_, keys)| keys.iter().all(has))?;
    let mut oddness = 0;
    for word in words {
        let is_in = |list: &str| list.split_whitespace().any(|it| it == word);
        oddness += match word.as_str() {
            "sprint" | "sprinting" => 1,
            key if keys.iter().any(|list| list.contains(&key)) => 0,
            _ if is_shared(word) || is_in(NEUTRAL) || (gait == Gait::Jump && is_in(TAKE_OFF)) => 0,
            _ if is_in(OTHER) || is_in(TAKE_OFF) => return None,
            _ => 2,
        };
    }
    (oddness <= 4).then_some((gait, oddness))
}
