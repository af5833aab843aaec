//! Source control. These run in the caller's session, so a slow hook holds up no edit.

use schemars::JsonSchema;
use serde::Deserialize;
use trefoil_workspace::Repository;

use crate::Session;
use crate::operation::InSession;
use crate::reply::{Answer, Reply};

/// The most changed files that are listed.
const MAX_FILES: usize = 10_000;

/// Gives the branch, the project's changed files and its latest commits.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GitStatus {}

/// Compares a changed file with the last commit: a level or a prefab by entity and field.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GitDiff {
    /// As git_status lists it.
    path: String,
}

/// Commits changed files as they are now.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GitCommit {
    message: String,
    /// As git_status lists them.
    #[schemars(length(max = MAX_FILES))]
    paths: Vec<String>,
}

/// Makes a git repository if there is none, and has it merge levels with `trefoil merge`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GitSetUp {}

impl InSession for GitStatus {
    fn run(self, session: &mut Session) -> Answer {
        match Repository::find(session.root(), &session.stop)? {
            Some(repository) => status(&repository),
            None => Ok(Reply::new().field("hasRepository", false)),
        }
    }
}

impl InSession for GitDiff {
    fn run(self, session: &mut Session) -> Answer {
        let registry = trefoil_engine::registry(&[])?;
        let repository = Repository::open(session.root(), &session.stop)?;
        Ok(Reply::new().field("difference", repository.difference(&self.path, &registry)?))
    }
}

impl InSession for GitCommit {
    fn run(self, session: &mut Session) -> Answer {
        let repository = Repository::open(session.root(), &session.stop)?;
        repository.commit(&self.message, &self.paths)?;
        status(&repository)
    }
}

impl InSession for GitSetUp {
    fn run(self, session: &mut Session) -> Answer {
        let repository = Repository::create(session.root(), &session.stop)?;
        repository.set_driver()?;
        status(&repository)
    }
}

fn status(repository: &Repository) -> Answer {
    let mut standing = repository.standing()?;
    let more = standing.files.len().saturating_sub(MAX_FILES);
    standing.files.truncate(MAX_FILES);
    let commits = if standing.head.is_some() { repository.commits()? } else { Vec::new() };
    Ok(Reply::new()
        .field("hasRepository", true)
        .all(&standing)
        .field("files", &standing.files)
        .field("more", more)
        .field("commits", commits)
        .field("hasDriver", repository.has_driver()?))
}
