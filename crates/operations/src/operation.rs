//! The table of operations. The doc comments of each record are what its callers read.

use std::path::Path;
use std::sync::LazyLock;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use trefoil_core::suggest;
use trefoil_workspace::{Caller, Refusal, Workspace};

use crate::reply::Answer;
use crate::{Session, arguments, code, desk, play, project, prove};

/// Every operation.
pub static OPERATIONS: LazyLock<Vec<Operation>> = LazyLock::new(|| {
    vec![
        on_project::<project::Query>("scene_query").reading(),
        on_project::<project::CreateEntity>("scene_create_entity"),
        on_project::<project::DestroyEntity>("scene_destroy_entity"),
        on_project::<project::AddComponent>("scene_add_component"),
        on_project::<project::RemoveComponent>("scene_remove_component"),
        on_project::<project::SetProperty>("scene_set_property"),
        on_project::<project::Mutate>("scene_mutate"),
        on_project::<project::Describe>("schema_describe").reading(),
        warmed::<project::ImportAsset>("assets_import"),
        on_project::<project::ReadFile>("codegen_read_file").reading(),
        on_project::<project::WriteFile>("codegen_write_file"),
        on_project::<project::GetSettings>("project_settings_get").reading(),
        on_project::<project::SetSettings>("project_settings_set"),
        on_project::<project::History>("history"),
        in_session::<play::Start>("runtime_run"),
        in_session::<play::Step>("runtime_step"),
        in_session::<play::GetConsole>("runtime_get_console"),
        in_session::<play::GetPerf>("runtime_get_perf"),
        in_session::<play::CaptureState>("runtime_capture_state"),
        in_session::<play::CaptureFrame>("runtime_capture_frame"),
        in_session::<prove::Typecheck>("build_typecheck"),
        in_session::<prove::RunTests>("build_run_tests"),
        in_session::<prove::Publish>("build_publish"),
        in_session::<desk::git::GitStatus>("git_status").for_people(),
        in_session::<desk::git::GitDiff>("git_diff").for_people(),
        in_session::<desk::git::GitCommit>("git_commit").for_people(),
        in_session::<desk::git::GitSetUp>("git_set_up").for_people(),
        on_project::<project::Review>("review").for_people(),
        in_session::<desk::rigging::ListRigs>("rig_list").for_people(),
        in_session::<desk::rigging::ReadRig>("rig_read").for_people(),
        on_project::<desk::rigging::CutClip>("rig_cut_clip").for_people(),
        on_project::<desk::rigging::UncutClip>("rig_uncut_clip").for_people(),
        on_project::<desk::rigging::MapBone>("rig_map_bone").for_people(),
        on_project::<desk::read::ReadVersion>("file_read").reading().for_people(),
        on_project::<desk::read::PrepareScene>("scene_prepare").reading().for_people(),
        on_project::<desk::input::DescribeInput>("input_describe").reading().for_people(),
        on_project::<desk::definitions::AmendDefinition>("definition_amend").for_people(),
        on_project::<desk::prefabs::MakePrefab>("prefab_make").for_people(),
        on_project::<desk::prefabs::ApplyOverrides>("prefab_apply").for_people(),
        on_project::<desk::prefabs::UnpackPrefab>("prefab_unpack").for_people(),
        warmed::<desk::content::ImportAll>("assets_import_all").for_people(),
        in_session::<desk::content::DescribeAsset>("assets_describe").for_people(),
        in_session::<desk::content::GetLikeness>("assets_likeness").for_people(),
        in_session::<desk::content::Dependencies>("assets_deps").for_people(),
        on_project::<desk::content::Configure>("assets_configure").for_people(),
        on_project::<desk::content::MoveFile>("assets_move").for_people(),
        on_project::<desk::content::DeleteFiles>("assets_delete").for_people(),
        on_project::<desk::journal::ListHistory>("history_list").reading().for_people(),
        on_project::<desk::journal::ShowChange>("history_show").reading().for_people(),
    ]
});

/// Something that a caller can ask for by name.
pub struct Operation {
    /// What it is asked for by.
    pub name: &'static str,
    /// What it does.
    pub description: String,
    /// Whether it leaves the game's files as they are.
    pub is_read_only: bool,
    /// Whether agents may neither see nor call it.
    pub is_for_people: bool,
    schema: Value,
    pub(crate) handler: Handler,
    pub(crate) warm_up: Option<fn(Value, &Path)>,
}

pub(crate) enum Handler {
    OnProject(fn(Value, &mut Workspace, &Caller) -> Answer),
    InSession(fn(Value, &mut Session) -> Answer),
}

/// The arguments of an operation that the project's owner carries out.
pub(crate) trait OnProject: DeserializeOwned + JsonSchema {
    fn run(self, project: &mut Workspace, caller: &Caller) -> Answer;
}

/// The same, where the caller can do the slow part beforehand and leave it in the project's cache.
pub(crate) trait Warmed: OnProject {
    fn warm_up(self, root: &Path);
}

/// The arguments of an operation that the caller's own process carries out.
pub(crate) trait InSession: DeserializeOwned + JsonSchema {
    fn run(self, session: &mut Session) -> Answer;
}

fn on_project<T: OnProject>(name: &'static str) -> Operation {
    let run = |arguments, project: &mut _, caller: &_| parse::<T>(arguments)?.run(project, caller);
    Operation::new::<T>(name, Handler::OnProject(run))
}

fn warmed<T: Warmed>(name: &'static str) -> Operation {
    let warm_up = |arguments, root: &Path| _ = parse::<T>(arguments).map(|it| it.warm_up(root));
    Operation { warm_up: Some(warm_up), ..on_project::<T>(name) }
}

fn in_session<T: InSession>(name: &'static str) -> Operation {
    let run = |arguments, session: &mut _| parse::<T>(arguments)?.run(session);
    Operation::new::<T>(name, Handler::InSession(run)).reading()
}

fn parse<T: DeserializeOwned>(arguments: Value) -> Result<T, Refusal> {
    serde_json::from_value(arguments).map_err(|error| {
        let cause = format!("The arguments cannot be read: {error}.");
        Refusal::new(code::ARGUMENT, cause, "See the operation's schema.")
    })
}

impl Operation {
    fn new<T: JsonSchema>(name: &'static str, handler: Handler) -> Self {
        let settings = SchemaSettings::draft2020_12().with(|it| it.inline_subschemas = true);
        let schema = settings.into_generator().into_root_schema_for::<T>().to_value();
        let description = arguments::one_line(schema["description"].as_str().unwrap_or_default());
        let (is_read_only, is_for_people) = (false, false);
        Self { name, description, is_read_only, is_for_people, schema, handler, warm_up: None }
    }

    fn reading(self) -> Self {
        Self { is_read_only: true, ..self }
    }

    fn for_people(self) -> Self {
        Self { is_for_people: true, ..self }
    }

    /// Whether the caller's own thread does all or most of it, while the owner goes on with other calls.
    pub fn works_aside(&self) -> bool {
        matches!(self.handler, Handler::InSession(_)) || self.warm_up.is_some()
    }

    /// The operation called `name`, among those that `caller` may use.
    pub(crate) fn find(name: &str, caller: &Caller) -> Result<&'static Self, Refusal> {
        let open = || OPERATIONS.iter().filter(|it| !it.is_for_people || caller.trust.is_none());
        open().find(|operation| operation.name == name).ok_or_else(|| {
            let cause = format!("There is no operation {name:?}.");
            Refusal::new(code::UNKNOWN_OPERATION, cause, suggest(name, open().map(|it| it.name)))
        })
    }

    /// The schema of its arguments, in the plain part of JSON Schema that every client reads.
    pub fn input_schema(&self) -> Map<String, Value> {
        let mut schema = arguments::plain(&self.schema);
        schema.shift_remove("description");
        schema.entry("properties").or_insert_with(|| Map::new().into());
        schema
    }

    /// Checks `arguments`, and takes out those that are `null` for "not given".
    pub(crate) fn check(&self, arguments: &mut Value) -> Result<(), Refusal> {
        Ok(arguments::check(&self.schema, arguments, self.name)?)
    }
}
