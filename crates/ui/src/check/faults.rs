//! Puts the faults of bindings in words.

use trefoil_core::{Field, Finding, Kind, Role, suggest};

use super::{brief, error};
use crate::binding::{FUNCTIONS, Fault, Scope, Val};
use crate::element::members;

pub(super) fn explain(fault: Fault, scope: &Scope) -> Finding {
    let schemas = |role| {
        let all = scope.registry.schemas().iter().rev().filter(move |it| it.role == role);
        all.map(|schema| schema.name.as_str())
    };
    match fault {
        Fault::Syntax(expected, rest) => {
            let found =
                if rest.is_empty() { "ends".into() } else { format!("has {}", brief(rest)) };
            let cause = format!("The binding {found} where it needs {expected}.");
            let remedy = if rest.starts_with('=') {
                "To compare, write == or !=."
            } else {
                "Write such as Quest.found >= 3, and text in 'single quotes'."
            };
            error("T1201", cause, remedy)
        }
        Fault::Name(name @ ("item" | "index")) => {
            let remedy = r#"Use it inside a list, or in a screen whose mode is "nameplate"."#;
            error("T1202", format!("There is no {name} here."), remedy)
        }
        Fault::Name(name) => {
            let locals = scope.with.iter().map(|(local, _)| local.as_str());
            let known = locals.chain(["page", "settings"]).chain(schemas(Role::Resource));
            let cause = format!("{} is no resource, component or name in `with`.", brief(name));
            error("T1202", cause, suggest(name, known.chain(schemas(Role::Component))))
        }
        Fault::Function(name) => error(
            "T1202",
            format!("There is no function {}.", brief(name)),
            suggest(name, FUNCTIONS),
        ),
        Fault::Member(holder, name) => {
            let fields = |all: &[Field]| suggest(name, all.iter().map(|it| it.name.as_str()));
            let (what, remedy) = match holder {
                Val::Row(_, id) => (&*scope.registry[id].name, fields(&scope.registry[id].fields)),
                Val::Stored(Kind::Record { fields: all }, _) => ("The record", fields(all)),
                Val::Entity(_) => {
                    ("An entity", suggest(name, schemas(Role::Component).chain(["name"])))
                }
                Val::Holders(id) => {
                    let of = &scope.registry[id].name;
                    let remedy =
                        format!("Write ID.{of}.{name}, or @{of}.{name} for the first that has it.");
                    return error(
                        "T1202",
                        format!("{of} is a component, and needs an entity."),
                        remedy,
                    );
                }
                Val::Page(page) if page.is_object() => {
                    ("That", suggest(name, members(page).map(|(key, _)| key.as_str())))
                }
                Val::Stored(Kind::Vec2 | Kind::Vec3 | Kind::Quat, _) => {
                    ("The vector", "Use x, y or z.".into())
                }
                Val::Stored(..) | Val::Page(_) => {
                    ("A list", "Use count(…), or a list element.".into())
                }
                _ => ("A plain value", "End the path before it.".into()),
            };
            error("T1202", format!("{what} has no {}.", brief(name)), remedy)
        }
        Fault::Choice(options, name) => {
            let remedy = suggest(&name, options.iter().map(String::as_str));
            error("T1202", format!("The field is never {}.", brief(&name)), remedy)
        }
        Fault::Format("") => error(
            "T1204",
            "This placeholder is no number, text or flag.",
            "Name one of its fields.",
        ),
        Fault::Format(format) => {
            let remedy = "Give a number 0, 000, 0.00, #,0, 0%, time or time.0, and text key.";
            error("T1201", format!("The format {} does not fit its value.", brief(format)), remedy)
        }
        Fault::Page => {
            let cause = "An event's values cannot come from `page` or `settings`.";
            error("T1204", cause, "Use the game's own fields: a replay has no page.")
        }
    }
}
