//! Projects, levels and prefabs as plain data.
//!
//! Components stay JSON here, so a document can hold, edit and save what no schema knows.

use serde_json::{Map, Value};
use trefoil_core::DefinitionKind;

/// Components by name, each an object of fields. On a prefab instance, `null` takes away a
/// component that the prefab has.
pub type Components = Map<String, Value>;

/// What a file is, as its `kind` says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `project.json`.
    Project,
    /// A `*.level.json` file.
    Level,
    /// A `*.prefab.json` file.
    Prefab,
    /// An `import.json` or `*.import.json` file.
    Import,
    /// A file that sets a feature up.
    Definition(DefinitionKind),
}

impl Kind {
    /// The word that the file has for it.
    pub fn name(self) -> &'static str {
        match self {
            Kind::Project => "Project",
            Kind::Level => "Level",
            Kind::Prefab => "Prefab",
            Kind::Import => "Import",
            Kind::Definition(kind) => kind.name(),
        }
    }

    /// The kind that a project-relative path promises.
    pub fn of_path(path: &str) -> Option<Kind> {
        match path {
            "project.json" => Some(Kind::Project),
            _ if path.ends_with(".level.json") => Some(Kind::Level),
            _ if path.ends_with(".prefab.json") => Some(Kind::Prefab),
            "import.json" => Some(Kind::Import),
            _ if path.strip_suffix("import.json").is_some_and(|it| it.ends_with(['/', '.'])) => {
                Some(Kind::Import)
            }
            _ => DefinitionKind::of_path(path).map(Kind::Definition),
        }
    }
}

/// The settings in `project.json`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    /// What tells this game from all others, whatever it is called. Players' saves are kept under it.
    pub id: String,
    /// The game's name.
    pub name: String,
    /// Free text for people; comments end up here.
    pub note: String,
    /// The path of the level that the game starts in.
    pub start_level: String,
    /// The input map as written; `None` stands for the usual bindings.
    pub input: Option<Value>,
    /// What it changes in the quality tiers, as written; `null` if nothing.
    pub quality: Value,
}

/// A level or a prefab: a named list of entities.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// [`Kind::Level`] or [`Kind::Prefab`].
    pub kind: Kind,
    /// An id for the file; may be empty.
    pub id: String,
    /// A name for people; may be empty.
    pub name: String,
    /// Free text for people; comments outside any entity end up here.
    pub note: String,
    /// In file order. A parent may come before or after its children.
    pub entities: Vec<Entity>,
}

impl Scene {
    /// A level or a prefab with nothing in it.
    pub fn new(kind: Kind) -> Self {
        let [id, name, note] = Default::default();
        Self { kind, id, name, note, entities: Vec::new() }
    }
}

/// One entry of a scene's `entities`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entity {
    /// Unique within the file.
    pub id: String,
    /// A name for people; may be empty.
    pub name: String,
    /// Free text for people; comments in or before the entity end up here.
    pub note: String,
    /// The parent's id, which may be that of a prefab's child (`instance/child`).
    pub parent: Option<String>,
    /// The path of the prefab that this is an instance of.
    pub prefab: Option<String>,
    /// Its components; on an instance, laid field by field over those of the prefab's root.
    pub components: Components,
    /// On an instance: for the id of a child within the prefab, the [`Components`] laid over it.
    pub overrides: Map<String, Value>,
}
