//! What makers of games call things, and what the manual calls them.

use std::sync::LazyLock;

use crate::words::terms;

/// Any word on the left also finds those on the right. Words that are joined by `-` must come
/// together.
const TABLE: &[(&str, &str)] = &[
    ("player hero avatar npc", "character"),
    ("enemy monster zombie guard ai", "enemy chase"),
    ("follow pursue hunt", "chase follow"),
    ("coin gem collect collectible loot powerup pick-up gather", "pickup trigger"),
    ("shoot gun bullet weapon laser hitscan missile", "projectile raycast"),
    ("line-of-sight see aim", "ray"),
    ("wait delay cooldown later interval every", "timer"),
    ("touch zone area region sensor", "trigger enter"),
    ("hp life lives hit-points hurt kill heal", "health damage"),
    ("die death dead game-over", "died respawn"),
    ("higher taller lower", "height"),
    ("faster slower fast quick sprint dash", "speed"),
    ("bigger smaller grow shrink resize", "scale size"),
    ("rotate spin turn face", "rotation yaw"),
    ("teleport place location", "position transform"),
    ("bouncy bounce", "restitution"),
    ("slippery ice sticky", "friction"),
    ("heavy weight", "mass"),
    ("push knock knockback explosion explode force launch throw", "impulse velocity"),
    ("crash bump collide impact", "collision"),
    ("wall obstacle solid hitbox", "collider"),
    ("create instantiate clone", "spawn"),
    ("delete remove despawn", "destroy"),
    ("scene stage map", "level"),
    ("win finish exit victory", "goal"),
    ("screen", "picture camera"),
    ("zoom", "fov distance"),
    ("fps", "first person"),
    ("ui gui message display label", "hud text"),
    ("translate translation i18n localization", "localisation language"),
    ("deploy export ship release upload itch", "publish"),
    ("savegame autosave progress remember", "save persist"),
    ("key keyboard button controller joystick", "input action"),
    ("click cursor mouse", "pointer"),
    ("transparent invisible hide fade", "opacity visible"),
    ("glow flash blink", "emissive"),
    ("color", "colour"),
    ("colour paint", "color tint"),
    ("lamp torch flashlight", "light"),
    ("night dusk sunset weather dark", "sun sky"),
    ("particle smoke billboard", "sprite"),
    ("smooth smoothly lerp interpolate gradually", "tween ease"),
    ("slow-motion slowmo pause bullet-time", "scale freeze"),
    ("nearby radius within", "overlap"),
    ("mesh 3d glb gltf fbx obj", "model gltf asset"),
    ("audio sfx", "sound"),
    ("soundtrack song rhythm", "music beat"),
    ("log print", "console"),
    ("global variable", "resource"),
    ("custom own", "define"),
    ("procedural terrain", "noise geometry"),
    ("shader", "tsl view"),
];

type Stems = Vec<String>;

/// Each row as the phrases on its left, and the terms on its right.
static ROWS: LazyLock<Vec<(Vec<Stems>, Stems)>> = LazyLock::new(|| {
    TABLE.iter().map(|(said, meant)| (said.split(' ').map(terms).collect(), terms(meant))).collect()
});

/// The manual's own terms for what the first words of `query` say.
pub(crate) fn of(query: &[String]) -> impl Iterator<Item = &'static String> {
    let rows = ROWS.iter().filter(|(said, _)| said.iter().any(|it| query.starts_with(it)));
    rows.flat_map(|(_, meant)| meant)
}
