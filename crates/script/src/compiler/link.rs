//! Joins modules into one function that runs each once, after the modules that it imports.
//!
//! An import that closes a cycle is bound when all modules have run, so systems can use it and
//! module-level code cannot.

use std::collections::BTreeSet;

use serde_json::json;
use trefoil_core::{Diagnostic, nearest};
use trefoil_engine::bridge::LineTable;

use super::module::{Import, Module, Target};
use super::rules::NO_THREE;

/// Where an import comes from.
#[derive(Clone, Copy)]
enum Origin {
    Sdk,
    Script(usize),
}

/// The text of the bundle and its line table, which grow together.
#[derive(Default)]
pub struct Bundle {
    /// An expression: a function that takes the SDK's support object.
    pub code: String,
    /// Where each line of `code` came from.
    pub lines: LineTable,
}

impl Bundle {
    fn push(&mut self, text: &str, origin: Option<(&str, u32)>) {
        self.code.push_str(text);
        self.code.push('\n');
        self.lines.push(origin);
    }

    fn push_module(&mut self, index: usize, module: &Module, origins: &[Origin], has_run: &[bool]) {
        let at = |line| Some((module.path.as_str(), line));
        let exports = format!("$$modules[{index}]");
        self.push("(() => {", None);
        for (import, &origin) in module.imports.iter().zip(origins) {
            let is_ready = match origin {
                Origin::Sdk => true,
                Origin::Script(other) => has_run[other],
            };
            self.push(&bind(import, origin, &exports, is_ready), at(import.line));
        }
        for (text, &line) in module.body.lines().zip(&module.lines) {
            self.push(text, at(line));
        }
        for (name, local) in &module.exports {
            self.push(&format!("$$.share({exports}, {}, () => {local});", json!(name)), None);
        }
        for (name, line) in &module.bindings {
            self.push(&format!("$$.last(() => $$.seal({name}, {}));", json!(name)), at(*line));
        }
        self.push("})();", None);
    }
}

/// Links `modules`, which are sorted by path.
pub fn link(modules: &[Module]) -> Result<Bundle, Vec<Diagnostic>> {
    let mut problems = Vec::new();
    let mut origins = Vec::new();
    for module in modules {
        let resolved = module.imports.iter().map(|import| resolve(modules, module, import));
        origins.push(
            resolved
                .filter_map(|origin| origin.map_err(|problem| problems.push(problem)).ok())
                .collect(),
        );
    }
    if !problems.is_empty() {
        problems.dedup();
        return Err(problems);
    }

    let problems = kept_closures(modules, &origins);
    if !problems.is_empty() {
        return Err(problems);
    }

    let mut bundle = Bundle::default();
    bundle.push(
        "(function ($$) { \"use strict\"; const { Math, console, budget: $$budget } = $$;",
        None,
    );
    bundle.push(&format!("const $$modules = $$.modules({});", modules.len()), None);
    let mut has_run = vec![false; modules.len()];
    for index in run_order(&origins) {
        bundle.push_module(index, &modules[index], &origins[index], &has_run);
        has_run[index] = true;
    }
    bundle.push("})", None);
    bundle.push(&format!("//# sourceURL={}", LineTable::BUNDLE_NAME), None);
    Ok(bundle)
}

/// Refuses each closure with state that one module makes and another keeps while it loads.
fn kept_closures(modules: &[Module], origins: &[Vec<Origin>]) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    for (caller, module) in modules.iter().enumerate() {
        for (name, member) in &module.closures.calls {
            let mut pending = vec![(caller, Binding::Local(name))];
            let mut seen = BTreeSet::new();
            while let Some((index, binding)) = pending.pop() {
                if !seen.insert((index, binding)) {
                    continue;
                }
                let Module { imports, exports, closures, .. } = &modules[index];
                for (exported, local) in exports {
                    if binding == Binding::Export(exported) {
                        pending.push((index, Binding::Local(local)));
                    }
                }
                for (maker, problem) in &closures.makers {
                    if binding == Binding::Local(maker) && !problems.contains(problem) {
                        problems.push(problem.clone());
                    }
                }
                for (import, &origin) in imports.iter().zip(&origins[index]) {
                    if let Origin::Script(from) = origin
                        && let Some(name) = binding.taken_by(import, member.as_deref())
                    {
                        pending.push((from, Binding::Export(name)));
                    }
                }
            }
        }
    }
    problems
}

/// A name in a module, as the module itself or as its importers know it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding<'a> {
    Local(&'a str),
    Export(&'a str),
}

impl<'a> Binding<'a> {
    /// The export that `import` binds to this name. Of a whole module, it is `member`.
    fn taken_by(self, import: &'a Import, member: Option<&'a str>) -> Option<&'a str> {
        match (self, &import.target) {
            (Self::Export(name), Target::ExportAll) => Some(name),
            (Self::Local(name), Target::Local(bound))
            | (Self::Export(name), Target::Export(bound))
                if name == bound =>
            {
                import.name.as_deref().or(member)
            }
            _ => None,
        }
    }
}

/// The statement that carries out one import.
fn bind(import: &Import, origin: Origin, exports: &str, is_ready: bool) -> String {
    let module = match origin {
        Origin::Sdk => "$$.sdk".to_owned(),
        Origin::Script(index) => format!("$$modules[{index}]"),
    };
    let value = match &import.name {
        Some(name) => format!("$$.take({module}, {}, {})", json!(name), json!(import.from)),
        None => module,
    };
    match &import.target {
        Target::Local(name) if is_ready => format!("const {name} = {value};"),
        Target::Local(name) => format!("let {name}; $$.last(() => {{ {name} = {value}; }});"),
        Target::Export(name) => format!("$$.share({exports}, {}, () => {value});", json!(name)),
        Target::ExportAll if is_ready => format!("$$.shareAll({exports}, {value});"),
        Target::ExportAll => format!("$$.last(() => $$.shareAll({exports}, {value}));"),
        Target::Nothing => String::new(),
    }
}

/// Depth first from each module in turn, as ES modules run.
fn run_order(origins: &[Vec<Origin>]) -> Vec<usize> {
    fn visit(index: usize, origins: &[Vec<Origin>], seen: &mut [bool], order: &mut Vec<usize>) {
        if std::mem::replace(&mut seen[index], true) {
            return;
        }
        for origin in &origins[index] {
            if let Origin::Script(other) = *origin {
                visit(other, origins, seen, order);
            }
        }
        order.push(index);
    }
    let (mut seen, mut order) = (vec![false; origins.len()], Vec::new());
    for index in 0..origins.len() {
        visit(index, origins, &mut seen, &mut order);
    }
    order
}

fn resolve(modules: &[Module], importer: &Module, import: &Import) -> Result<Origin, Diagnostic> {
    let from = import.from.as_str();
    let refuse = |cause: String, remedy: String| {
        Diagnostic::error("T0305", cause, remedy).in_file(&importer.path).at(import.line, 1)
    };
    if from == "trefoil" {
        return Ok(Origin::Sdk);
    }
    if !from.starts_with('.') {
        let remedy = if from.split('/').next() == Some("three") {
            NO_THREE
        } else {
            "Import from \"trefoil\", or from another script by a path that starts with \"./\"."
        };
        return Err(refuse(
            format!("Scripts cannot import the package \"{from}\"."),
            remedy.to_owned(),
        ));
    }

    let mut parts: Vec<&str> = importer.path.split('/').collect();
    parts.pop();
    for part in from.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let path = parts.join("/");
    let stem = path.strip_suffix(".ts").or(path.strip_suffix(".js")).unwrap_or(&path);
    let candidates = [format!("{stem}.ts"), format!("{stem}/index.ts")];
    let found =
        candidates.iter().find_map(|path| modules.iter().position(|module| module.path == *path));
    found.map(Origin::Script).ok_or_else(|| {
        let remedy =
            match nearest(&candidates[0], modules.iter().map(|module| module.path.as_str())) {
                Some(near) => format!("Did you mean \"{near}\"? Letter case counts."),
                None => "Import a .ts file that is under scripts/ and not under scripts/view/."
                    .to_owned(),
            };
        refuse(format!("\"{from}\" is not a simulation script."), remedy)
    })
}
