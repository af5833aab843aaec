//! `trefoil new`: a project from a template, with what coding agents need. It never replaces a file.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::PossibleValuesParser;
use trefoil_core::Diagnostic;
use trefoil_document::{MIGRATIONS, Project, Source, Ulids};

use crate::embedded;
use crate::report::{Outcome, Report, file_error};

/// What may be in a folder that still counts as empty: `git init` often comes first.
const HARMLESS: [&str; 2] = [".git", ".DS_Store"];

/// What every project starts with, unless its template has a file of that name.
const COMMON: &[(&str, &[u8])] = &[
    (".gitignore", b".trefoil/\nnode_modules/\n"),
    (".gitattributes", trefoil_workspace::ATTRIBUTES.as_bytes()),
    // An editor gives a script the types of the nearest file of this name.
    ("scripts/view/tsconfig.json", b"{ \"extends\": \"../../.trefoil/types/view.json\" }\n"),
    // Claude Code reads this name, and other agents read AGENTS.md.
    ("CLAUDE.md", b"@AGENTS.md\n"),
    ("LESSONS.md", include_bytes!("new/lessons.md")),
    (".mcp.json", include_bytes!("new/claude.mcp.json")),
    (".cursor/mcp.json", include_bytes!("new/cursor.mcp.json")),
    (".vscode/mcp.json", include_bytes!("new/vscode.mcp.json")),
];

/// How every `AGENTS.md` starts. A template's own file of that name has the part for its genre.
const FOR_AGENTS: &[u8] = include_bytes!("new/for-agents.md");

/// The command's options.
#[derive(Args)]
pub struct New {
    /// The folder to make; it may exist if it is empty
    pub dir: PathBuf,
    /// The game to start from
    #[arg(long, value_name = "NAME", default_value = "third-person")]
    #[arg(value_parser = PossibleValuesParser::new(embedded::template_names()))]
    template: String,
}

impl New {
    /// Writes the template's files, and the types that an editor needs for its scripts.
    pub fn run(&self) -> Outcome {
        let sdk = embedded::sdk()?;
        let dir = &self.dir;
        let name = claim(dir)?;
        let mut files = Vec::new();
        for (path, bytes) in embedded::template(&self.template).chain(COMMON.iter().copied()) {
            if files.contains(&path) {
                continue;
            }
            let bytes: Cow<[u8]> = match path {
                "project.json" => rename(bytes, &name)?.into_bytes().into(),
                "AGENTS.md" => [FOR_AGENTS, b"\n", bytes].concat().into(),
                _ => bytes.into(),
            };
            let file = dir.join(path);
            create(&file, &bytes).map_err(|error| file_error("write", &file, &error))?;
            files.push(path);
        }
        // A template holds only files, and may have no asset.
        let assets = dir.join("assets");
        fs::create_dir_all(&assets)
            .map_err(|error| file_error("make the folder", &assets, &error))?;
        // Another project may have been here, whose history is not this one's.
        trefoil_workspace::Home::of(dir).iter().for_each(trefoil_workspace::Home::clear);
        let checked = trefoil_workspace::check(dir, &sdk);
        embedded::write_three_types(dir);

        let shown = dir.display().to_string();
        let quote = if shown.contains(char::is_whitespace) { "\"" } else { "" };
        Ok(Report::from(checked.diagnostics)
            .line(format!("Made {shown} from the {} template. To play it:", self.template))
            .line(format!("  trefoil play {quote}{shown}{quote}"))
            .field("dir", shown)
            .field("name", name)
            .field("template", &self.template)
            .field("files", files))
    }
}

/// Makes sure that `dir` is an empty folder, and returns its own name.
fn claim(dir: &Path) -> Result<String, Diagnostic> {
    let failed = |error| file_error("make the folder", dir, &error);
    fs::create_dir_all(dir).map_err(failed)?;
    for entry in fs::read_dir(dir).map_err(failed)? {
        let name = entry.map_err(failed)?.file_name();
        if !HARMLESS.iter().any(|harmless| name == *harmless) {
            let cause = format!("{} is not empty: it holds {}.", dir.display(), name.display());
            return Err(Diagnostic::error("T0704", cause, "Name a new or empty folder."));
        }
    }
    let whole = dir.canonicalize().map_err(failed)?;
    Ok(whole.file_name().map_or("game".into(), |name| name.to_string_lossy().into_owned()))
}

fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(bytes)
}

/// A template's `project.json` under another name, and an id of its own.
fn rename(bytes: &[u8], name: &str) -> Result<String, Vec<Diagnostic>> {
    let source = Source::new("project.json", bytes).map_err(|fault| vec![fault])?;
    let id = Ulids::new(trefoil_workspace::now(), trefoil_workspace::entropy()).make();
    Ok(Project { id, name: name.to_owned(), ..Project::read(source, MIGRATIONS)? }.write())
}
