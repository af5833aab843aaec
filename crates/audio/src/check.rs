//! What can be wrong with a file under `audio/`: its form first, and then what it names.

use serde_json::Value;
use trefoil_animation::{Gauge, When};
use trefoil_core::DefinitionKind::{self, Mixer, Music, Sounds};
use trefoil_core::{Finding, Invalid, Kind, Record, Role, Schema, Severity, Surroundings, suggest};

use crate::bank::no_sound;
use crate::filter::{Filter, field_of};
use crate::form::{MixerFile, MusicFile, SoundsFile, USUAL_BUSES};
use crate::pattern::Pattern;

/// The most items in each list of a file.
const LIMITS: [(&str, usize); 6] = [
    ("buses", 64),
    ("ducking", 64),
    ("sounds", 2048),
    ("triggers", 2048),
    ("controls", 256),
    ("layers", 64),
];
const MAX_TONES: usize = 8;

/// The form of a mixer, of sounds or of music.
pub fn schema_of(kind: DefinitionKind) -> Schema {
    let (name, schema) = match kind {
        Mixer => ("Mixer", MixerFile::schema()),
        Music => ("Music", MusicFile::schema()),
        _ => ("Sounds", SoundsFile::schema()),
    };
    Schema { name: name.to_owned(), ..schema }
}

/// A definition with its keys in their order and its defaults left out, if it fits its form.
pub fn canonical(kind: DefinitionKind, body: Value) -> Value {
    let schema = schema_of(kind);
    match schema.check(&body).is_empty() {
        true => Kind::Record { fields: schema.fields }.canonical(&body),
        false => body,
    }
}

/// What is wrong with the definition at `path`.
pub fn check(kind: DefinitionKind, path: &str, around: Surroundings) -> Vec<Finding> {
    let Some(body) = around.definitions.get(path) else { return Vec::new() };
    let mut faults = schema_of(kind).check(body);
    for (list, limit) in LIMITS.into_iter().filter(|&(list, limit)| items(body, list).len() > limit)
    {
        let cause = format!("The file has over {limit} {list}.");
        faults.push(Invalid::new("T1106", cause, "Use fewer, or another file.").under_key(list));
    }
    if faults.is_empty() {
        let checker = Checker::new(path, around);
        for (list, _) in LIMITS {
            for (index, item) in items(body, list).iter().enumerate() {
                let found = checker.item(list, item, &items(body, list)[..index]).err();
                faults.extend(found.map(|fault| fault.under_index(index).under_key(list)));
            }
        }
    }
    faults.into_iter().map(|fault| (Severity::Error, fault)).collect()
}

fn items<'a>(holder: &'a Value, list: &str) -> &'a [Value] {
    holder[list].as_array().map_or(&[], Vec::as_slice)
}

fn text<'a>(holder: &'a Value, key: &str) -> &'a str {
    holder[key].as_str().unwrap_or_default()
}

fn misfit(cause: impl Into<String>, remedy: &str) -> Result<(), Invalid> {
    Err(Invalid::new("T1107", cause, remedy))
}

/// Checks the text under `key`, unless there is none.
fn with<T>(
    item: &Value,
    key: &str,
    check: impl FnOnce(&str) -> Result<T, Invalid>,
) -> Result<(), Invalid> {
    let checked = Some(text(item, key)).filter(|text| !text.is_empty()).map(check);
    checked.transpose().map(drop).map_err(|fault| fault.under_key(key))
}

struct Checker<'a> {
    path: &'a str,
    around: Surroundings<'a>,
    buses: &'a [Value],
    /// Each name with its file.
    sounds: Vec<(&'a str, &'a str)>,
}

impl<'a> Checker<'a> {
    fn new(path: &'a str, around: Surroundings<'a>) -> Self {
        let mixer = around.definitions.get("audio/mixer.json");
        let files = around.definitions.iter();
        let files = files.filter(|(path, _)| DefinitionKind::of_path(path) == Some(Sounds));
        let sounds = files.flat_map(|(path, body)| {
            items(body, "sounds").iter().map(move |sound| (text(sound, "name"), path.as_str()))
        });
        let buses = mixer.map_or(&[][..], |mixer| items(mixer, "buses"));
        Self { path, around, buses, sounds: sounds.collect() }
    }

    fn item(&self, list: &str, item: &Value, earlier: &[Value]) -> Result<(), Invalid> {
        let registry = self.around.registry;
        if matches!(list, "buses" | "sounds" | "layers") {
            let name = text(item, "name");
            if name.is_empty() || name.starts_with("assets/") {
                return misfit("This has no name.", "Give it a \"name\" that is not a path.");
            } else if earlier.iter().any(|it| text(it, "name") == name) {
                return misfit(format!("\"{name}\" is declared twice."), "Rename one of them.");
            }
        }
        if matches!(list, "triggers" | "controls" | "layers") {
            self.sound_name(text(item, "sound")).map_err(|fault| fault.under_key("sound"))?;
        }
        for key in ["bus", "under", "parent"].into_iter().filter(|key| item[key].is_string()) {
            self.bus_name(text(item, key)).map_err(|fault| fault.under_key(key))?;
        }
        with(item, "when", |when| When::parse(when, registry))?;
        with(item, "rises", |path| Gauge::parse(path, registry))?;
        match list {
            "buses" => self.bus(item),
            "sounds" => self.sound(item),
            "triggers" => self.trigger(item),
            "controls" if item["from"][0].is_number() && item["from"][0] == item["from"][1] => {
                misfit("Both ends of \"from\" are the same.", "Give two values of the field.")
            }
            "controls" => {
                let gauge = Gauge::parse(text(item, "field"), registry);
                gauge.map(drop).map_err(|fault| fault.under_key("field"))
            }
            "layers" if item["step"] == "off" => {
                misfit("A step cannot be \"off\".", "For a looped sound, leave out the notes.")
            }
            "layers" => with(item, "notes", Pattern::parse),
            _ => Ok(()),
        }
    }

    /// Whoever loads the file checks that an asset is there.
    fn sound_name(&self, name: &str) -> Result<(), Invalid> {
        let known = self.sounds.iter().map(|sound| sound.0);
        match name.starts_with("assets/") {
            true => sound_file(name),
            false if known.clone().any(|it| it == name) => Ok(()),
            false => Err(no_sound(name, known)),
        }
    }

    fn bus_name(&self, name: &str) -> Result<(), Invalid> {
        let declared = self.buses.iter().map(|bus| text(bus, "name"));
        let known = USUAL_BUSES.into_iter().chain(declared.filter(|it| !USUAL_BUSES.contains(it)));
        match known.clone().any(|it| it == name) {
            true => Ok(()),
            false => {
                let cause = format!("There is no bus \"{name}\".");
                Err(Invalid::new("T1103", cause, suggest(name, known)))
            }
        }
    }

    fn bus(&self, bus: &Value) -> Result<(), Invalid> {
        let name = text(bus, "name");
        let parent = |child: &&str| {
            let declared = self.buses.iter().find(|it| text(it, "name") == *child)?;
            declared["parent"].as_str().filter(|&parent| parent != "master")
        };
        let mut ancestors = std::iter::successors(parent(&name), parent).take(self.buses.len());
        if (name == "master" && parent(&name).is_some()) || ancestors.any(|it| it == name) {
            return misfit(format!("\"{name}\" plays through itself."), "Change its parent.");
        }
        Ok(())
    }

    fn sound(&self, sound: &Value) -> Result<(), Invalid> {
        let (name, usual) = (text(sound, "name"), crate::form::SoundForm::default());
        let metres = |key: &str, usual: f32| sound[key].as_f64().unwrap_or(usual.into());
        if let Some((_, other)) = self.sounds.iter().find(|it| it.0 == name && it.1 < self.path) {
            return misfit(format!("{other} has a \"{name}\" too."), "Rename one of them.");
        } else if metres("near", usual.near) >= metres("far", usual.far) {
            return misfit("Its far is not beyond its near.", "Raise far, or lower near.");
        } else if items(sound, "tones").len() > MAX_TONES {
            let cause = format!("A sound has over {MAX_TONES} tones.");
            return Err(Invalid::new("T1106", cause, "Split it in two.").under_key("tones"));
        }
        // An empty path is a file that is still to be chosen in the editor.
        let files = items(sound, "files").iter().filter_map(Value::as_str).enumerate();
        files.filter(|(_, path)| !path.is_empty()).try_for_each(|(index, path)| {
            sound_file(path).map_err(|fault| fault.under_index(index).under_key("files"))
        })
    }

    fn trigger(&self, trigger: &Value) -> Result<(), Invalid> {
        let has = |key: &&str| !text(trigger, key).is_empty();
        if ["event", "marker", "rises"].into_iter().filter(has).count() != 1 {
            let remedy = "Give it exactly one of \"event\", \"marker\" and \"rises\".";
            return misfit("This trigger has no cause, or several.", remedy);
        } else if has(&"rises") {
            let stray = ["where", "at", "strength"].into_iter().find(has);
            return stray.map_or(Ok(()), |key| {
                misfit(format!("\"{key}\" needs an event."), "Remove it, or test with \"when\".")
            });
        }
        let name = if has(&"marker") { "AnimationMarker" } else { text(trigger, "event") };
        let events = self.around.registry.schemas().iter();
        let events = events.filter(|it| it.role == Role::Event && !it.internal);
        let event = events.clone().find(|it| it.name == name).ok_or_else(|| {
            let remedy = suggest(name, events.map(|it| it.name.as_str()));
            Invalid::new("T1104", format!("There is no event \"{name}\"."), remedy)
                .under_key("event")
        })?;
        let field = |name: &str, kinds: [Kind; 2], what: &str| {
            let fits = kinds.contains(&field_of(event, name)?.kind);
            let cause = format!("{}.{name} is not {what}.", event.name);
            fits.then_some(()).ok_or_else(|| Invalid::new("T1104", cause, "Name another field."))
        };
        with(trigger, "where", |tests| Filter::parse(tests, event))?;
        with(trigger, "at", |it| field(it, [Kind::Entity, Kind::Vec3], "an entity or a point"))?;
        with(trigger, "strength", |it| field(it, [Kind::F32, Kind::I32], "a number"))
    }
}

fn sound_file(path: &str) -> Result<(), Invalid> {
    let ending = path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    match path.starts_with("assets/") && ["wav", "mp3", "ogg", "oga", "opus"].contains(&&*ending) {
        true => Ok(()),
        false => misfit(
            format!("\"{path}\" is not a sound file."),
            "Name a WAV, MP3 or Ogg file under assets/.",
        ),
    }
}
