//! The keys of screens, elements, string tables and themes, declared once. Checking, the canonical
//! form and the editor's forms all follow from these schemas.

use serde_json::{Value, json};
use trefoil_core::{Field, Kind, Role, Schema};

use crate::action::USUAL_LENGTH;
use crate::binding::USUAL_ITEMS;
use crate::library::ready_made;

/// Each type of element, and what it is for.
pub(super) const TYPES: [(&str, &str); 15] = [
    ("column", "Stacks its children."),
    ("row", "Sets its children side by side."),
    ("panel", "A card that stacks its children, and scrolls if they do not fit."),
    ("list", "Repeats its children for each item of a list, or each entity that has a component."),
    ("text", "Words, with values in them."),
    ("image", "A picture or an icon."),
    ("bar", "Shows how far a number has come."),
    ("icons", "Shows a number as a row of icons, such as hearts."),
    ("button", "Sends an event, holds an action, opens or closes a screen, or changes the level."),
    ("slider", "Sets a number."),
    ("toggle", "Sets a flag."),
    ("choice", "Sets a field to one of its options."),
    ("input", "Sets a text field."),
    ("glow", "Tints the edges of the picture."),
    ("stick", "Draws the touch stick: here at rest, and under the finger that holds it."),
];

/// The keys whose values are expressions.
pub(super) const EXPRESSIONS: [&str; 6] = ["when", "enabled", "value", "min", "max", "of"];
pub(super) const COLORS: [&str; 6] = ["text", "accent", "accentText", "panel", "panelText", "ink"];
pub(super) const ICONS: [&str; 9] =
    ["heart", "star", "spark", "dot", "pause", "play", "check", "up", "warning"];

const ANCHORS: &str = "none topLeft top topRight left center right bottomLeft bottom bottomRight";

fn field(name: &str, kind: Kind, default: Value, doc: &str) -> Field {
    let (name, doc) = (name.to_owned(), doc.to_owned());
    let (min, max, unit, read_only, world_point) = Default::default();
    Field { name, doc, kind, default, min, max, unit, read_only, world_point }
}

fn text(name: &str, doc: &str) -> Field {
    field(name, Kind::Text, "".into(), doc)
}

fn flag(name: &str, doc: &str) -> Field {
    field(name, Kind::Bool, false.into(), doc)
}

fn number(name: &str, default: f32, doc: &str) -> Field {
    field(name, Kind::F32, trefoil_core::number(default), doc)
}

fn count(name: &str, default: f64, doc: &str) -> Field {
    field(name, Kind::I32, (default as i32).into(), doc)
}

/// The first of `options` is the default.
fn choice(name: &str, options: &str, doc: &str) -> Field {
    let options = Vec::from_iter(options.split(' ').map(str::to_owned));
    field(name, Kind::Enum { options: options.clone() }, options[0].as_str().into(), doc)
}

fn schema(name: &str, doc: &str, fields: Vec<Field>) -> Schema {
    Schema::declared(name, &[doc], Role::Record, fields)
}

pub(super) fn holds_children(kind: &str) -> bool {
    matches!(kind, "column" | "row" | "panel" | "list" | "button")
}

/// The keys of one type of element, other than `type`, `values` and `children`.
pub(super) fn element(kind: &str) -> Option<Schema> {
    let (_, doc) = TYPES.into_iter().find(|it| it.0 == kind)?;
    let is = |kinds: &str| kinds.split(' ').any(|it| it == kind);
    let texts = || Box::new(Kind::Text);
    let (groups, inputs) = (is("column row panel list"), is("slider toggle choice input"));
    let (meters, has_text) = (is("bar icons"), !groups && !is("glow stick"));
    let gap = if is("panel") { 0.6 } else { 0.5 };
    #[rustfmt::skip]
    let all = [
        (true, text("id", "Names it for tests and agents.")),
        (has_text, text("text", "A key of the string tables, or words. Either may have {placeholders}.")),
        (has_text, field("with", Kind::Map { item: texts() }, json!({}), "Names for the placeholders of its text, each with an expression. `count` chooses the plural.")),
        (is("list"), text("of", "A list field, or a component for every entity that has it.")),
        (is("list"), count("limit", USUAL_ITEMS, "The most items that it shows.").range(1.0, 1000.0)),
        (is("list"), choice("direction", "column row", "The way in which its items follow each other.")),
        (meters || inputs, text("value", "The field that it shows.")),
        (is("bar slider"), text("min", "The least value; 0, or the field's own.")),
        (meters || is("slider"), text("max", "The greatest value.")),
        (is("slider"), number("step", 0.0, "The size of a step; 0 for a twentieth of the range.").min(0.0)),
        (is("choice"), field("options", Kind::List { item: texts() }, json!([]), "What it offers, if not all that the field can be.")),
        (is("input"), count("length", USUAL_LENGTH, "The most characters that it takes.").range(1.0, 4096.0)),
        (is("image icons button"), text("image", "An image in assets/, an icon such as heart, or an SVG path in a box of 24.")),
        (is("text"), choice("look", "body title heading caption pill key", "Its style.")),
        (is("button"), choice("look", "plain primary quiet round key", "Its style. A round one shows only its image.")),
        (is("bar"), choice("look", "line ring", "A ring goes round the round button that it is in.")),
        (is("row"), choice("look", "plain pill", "Its style.")),
        (is("button"), text("send", "An event to send, with the fields in `values`.")),
        (is("button"), text("hold", "An action that is on while it is pressed.")),
        (is("button"), flag("close", "Whether it closes its own screen.")),
        (is("button"), text("open", "A screen to open.")),
        (is("button"), text("level", "The path of a level to go to.")),
        (is("button"), flag("restart", "Whether it starts the level again.")),
        (is("button"), choice("run", "none reportBug rebind resetControls", "What it asks of the page.")),
        (true, text("when", "It is shown only while this holds.")),
        (inputs || is("button"), text("enabled", "It can be used only while this holds.")),
        (inputs || is("button"), flag("focus", "Whether it has the focus when its menu opens.")),
        (true, choice("anchor", ANCHORS, "Pins it to a place in its parent. With none it follows its siblings, or is in the screen's middle.")),
        (true, choice("portraitAnchor", ANCHORS, "Its anchor in a picture that is higher than it is wide.")),
        (true, field("offset", Kind::Vec2, json!([0, 0]), "Moves it right and down.").unit("em")),
        (true, number("width", 0.0, "0 fits what is in it.").range(0.0, 200.0).unit("em")),
        (true, flag("grow", "Whether it takes the room that its siblings leave.")),
        (groups, number("gap", gap, "Between its children.").range(0.0, 50.0).unit("em")),
        (groups, choice("align", "auto start center end stretch", "Where its children lie across it.")),
        (is("row list"), flag("wrap", "Whether what does not fit goes on another line.")),
        (true, number("size", 1.0, "Scales it and all that is in it.").range(0.1, 20.0)),
        (true, text("color", "#rrggbb, #rrggbbaa, a colour of the theme such as accent, or a {placeholder}.")),
        (groups || is("text button"), text("background", "A colour, as above.")),
        (true, number("opacity", 1.0, "1 is opaque.").range(0.0, 1.0)),
        (true, number("tilt", 0.0, "Turns it clockwise.").range(-180.0, 180.0).unit("°")),
        (true, choice("effect", "none appear pop beat", "It springs up when it appears, pops when its text or value changes, or beats.")),
        (true, text("note", "Free text.")),
    ];
    Some(schema(kind, doc, all.into_iter().filter(|it| it.0).map(|it| it.1).collect()))
}

#[rustfmt::skip]
pub(super) fn screen() -> Schema {
    schema("The screen", "A HUD, a menu or a nameplate.", vec![
        choice("mode", "hud overlay menu nameplate", "A HUD is open from the start, an overlay once it is opened. A menu takes the devices."),
        field("pauses", Kind::Bool, true.into(), "Whether the game stands still under a menu."),
        flag("sticky", "Whether a menu stays open on Escape and B."),
        number("dim", 0.6, "How much a menu darkens the picture.").range(0.0, 1.0),
        flag("above", "Whether a HUD or an overlay stays in sight over menus."),
        text("when", "Any screen but a menu is shown only while this holds."),
    ])
}

pub(super) fn strings() -> Schema {
    let name = text("name", "What the language calls itself.");
    let first = flag("first", "Whether the other languages fall back to this one.");
    schema("The table", "The text of one language.", vec![name, first])
}

#[rustfmt::skip]
pub(super) fn theme() -> Schema {
    let color = |name, doc| field(name, Kind::Color, Value::Null, doc);
    let mut fields = vec![
        color("text", "Text over the picture."),
        color("ink", "Outlines, shadows, and what lies behind pills and round buttons."),
        color("panel", "Panels and buttons."),
        color("panelText", "Text on those."),
        color("accent", "Primary buttons, bars and the focus."),
        color("accentText", "Text on the accent."),
        text("font", "A font in assets/, or a list of families as CSS has it."),
        count("weight", 0.0, "Of text: 400 is regular and 700 bold.").range(100.0, 900.0),
        number("size", 0.0, "Scales everything.").range(0.25, 4.0),
        number("radius", 0.0, "Of corners.").range(0.0, 4.0).unit("em"),
        number("outline", 0.0, "Around text over the picture; 0 gives a soft shadow.").range(0.0, 1.0).unit("em"),
    ];
    let usual = ready_made().find(|(path, _)| *path == "ui/theme.json").unwrap_or_default().1;
    fields.iter_mut().for_each(|field| field.default = usual[&field.name].clone());
    schema("The theme", "How all screens look.", fields)
}

/// All that an editor needs to draw forms: the schemas of the `screen`, of each of the `elements`,
/// of a table of `strings` and of the `theme`, and which keys are `expressions`.
pub fn forms() -> Value {
    let elements = Vec::from_iter(TYPES.into_iter().filter_map(|(kind, _)| element(kind)));
    let holders = Vec::from_iter(TYPES.into_iter().map(|it| it.0).filter(|it| holds_children(it)));
    json!({
        "screen": screen(), "elements": elements, "holders": holders, "strings": strings(),
        "theme": theme(), "expressions": EXPRESSIONS, "colors": COLORS, "icons": ICONS,
    })
}
