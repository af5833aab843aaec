//! `trefoil schema`: what levels may hold and scripts may use, from the declarations themselves.

use std::path::PathBuf;

use clap::Args;
use trefoil_core::{Call, Field, Kind, Returns, Role};

use crate::embedded;
use crate::report::{Outcome, Report};

const ROLES: [(Role, &str); 4] = [
    (Role::Component, "component"),
    (Role::Resource, "resource"),
    (Role::Event, "event"),
    (Role::Record, "record"),
];

/// The command's options.
#[derive(Args)]
pub struct Schema {
    /// The project's folder; one with no project gives the engine's own schemas
    #[arg(default_value = ".")]
    pub dir: PathBuf,
}

impl Schema {
    /// Lists the engine's schemas and calls, and the project's schemas.
    pub fn run(&self) -> Outcome {
        let registry = trefoil_workspace::registry(&self.dir, &embedded::sdk()?)?;
        let mut report = Report::default();
        for (role, noun) in ROLES {
            let all = registry.schemas().iter();
            let schemas: Vec<_> = all.filter(|it| it.role == role && !it.internal).collect();
            for schema in &schemas {
                report = report.line(format!("{noun} {}{}", schema.name, comment(&schema.doc)));
                report = schema.fields.iter().map(field).fold(report, Report::line).line("");
            }
            report = report.field(&format!("{noun}s"), schemas);
        }
        let report = registry.calls().iter().map(call).fold(report, Report::line);
        Ok(report.field("calls", registry.calls()))
    }
}

/// Such as `  radius: f32 = 0.5 (m, from 0)  # Half the width.`
fn field(field: &Field) -> String {
    let notes = [
        field.unit.clone(),
        field.min.map(|min| format!("from {min}")),
        field.max.map(|max| format!("up to {max}")),
        field.read_only.then(|| "read-only".to_owned()),
    ];
    let notes = notes.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let notes = if notes.is_empty() { notes } else { format!(" ({notes})") };
    let Field { name, default, doc, .. } = field;
    format!("  {name}: {} = {default}{notes}{}", kind(&field.kind), comment(doc))
}

fn kind(kind: &Kind) -> String {
    match kind {
        Kind::Enum { options } => options.join(" | "),
        Kind::List { item } => format!("[{}]", self::kind(item)),
        Kind::Map { item } => format!("{{ [key]: {} }}", self::kind(item)),
        Kind::Array { element, length } => {
            format!("{element:?}Array{}", length.map_or(String::new(), |it| format!("({it})")))
        }
        Kind::Record { fields } => {
            let member =
                |it: &Field| format!("{}: {} = {}", it.name, self::kind(&it.kind), it.default);
            format!("{{ {} }}", fields.iter().map(member).collect::<Vec<_>>().join(", "))
        }
        plain => format!("{plain:?}").to_lowercase(),
    }
}

fn call(call: &Call) -> String {
    let result = match &call.returns {
        Returns::Nothing => String::new(),
        Returns::One(record) => format!(" -> {record}"),
        Returns::Optional(record) => format!(" -> {record} | null"),
        Returns::Many(record) => format!(" -> [{record}]"),
    };
    format!("call {}({}){result}{}", call.name, call.arguments, comment(&call.doc))
}

fn comment(doc: &str) -> String {
    let words: Vec<_> = doc.split_whitespace().collect();
    if words.is_empty() { String::new() } else { format!("  # {}", words.join(" ")) }
}
