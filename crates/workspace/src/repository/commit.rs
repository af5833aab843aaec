//! Commits the chosen files, and nothing else that the user may have staged. Their hooks run.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::Write;

use tempfile::NamedTempFile;
use trefoil_core::Diagnostic;

use super::difference::unlisted;
use super::status::is_shared;
use super::{ChangedFile, FileState, Repository, Standing, failed, said, succeeded};
use crate::code;
use crate::folder::Folder;
use crate::process::Ended;

const HOOKS: [&str; 3] = ["pre-commit", "prepare-commit-msg", "commit-msg"];

impl Repository<'_> {
    /// Commits these of the changed files as they are now. During a merge it commits the merge.
    pub fn commit(&self, message: &str, paths: &[String]) -> Result<(), Diagnostic> {
        let standing = self.standing()?;
        let find = |path: &String| {
            let found = standing.files.binary_search_by(|file| file.path.cmp(path));
            found.map(|index| &standing.files[index]).map_err(|_| unlisted(path))
        };
        let chosen = paths.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        self.check(message, &standing, &chosen)?;

        let is_merge = standing.underway.is_some();
        let those = |is_wanted: &dyn Fn(&ChangedFile) -> bool| {
            Vec::from_iter(chosen.iter().copied().filter(|file| is_wanted(file)))
        };
        // `--only` takes tracked files as they are, but a merge is made of what is staged.
        let unstaged = those(&|it| match it.state {
            FileState::Conflict => true,
            FileState::Deleted => is_merge && !it.is_staged,
            _ => is_merge || it.is_untracked,
        });
        if !unstaged.is_empty() {
            succeeded(self.with_paths(&["add".into(), "--force".into()], &unstaged)?)?;
        }
        let text = scratch(message)?;
        let mut arguments = ["commit", "--quiet", "--file"].map(OsString::from).to_vec();
        arguments.push(text.path().into());
        let ended = if is_merge {
            self.finish(self.command(arguments))
        } else {
            arguments.push("--only".into());
            self.with_paths(&arguments, &chosen)
        };
        if ended.as_ref().is_ok_and(|it| it.status.success()) {
            return Ok(());
        }
        let new = those(&|it| it.is_untracked);
        if !new.is_empty() {
            _ = self.with_paths(&["reset".into(), "--quiet".into()], &new);
        }
        Err(self.explain(&ended?))
    }

    fn check(
        &self,
        message: &str,
        standing: &Standing,
        chosen: &[&ChangedFile],
    ) -> Result<(), Diagnostic> {
        if message.trim().is_empty() {
            return refuse("A commit needs a message.", "Say what has changed, and why.");
        }
        match standing.underway {
            None if chosen.is_empty() => return refuse("No file is chosen.", "Tick one."),
            None => {}
            Some("merge") => self.check_merge(standing, chosen)?,
            Some(other) => {
                let remedy = format!("Finish it in a terminal, with `git {other} --continue`.");
                return refuse(&format!("A {other} is under way."), &remedy);
            }
        }
        let folder = Folder::at(self.root);
        for file in chosen.iter().filter(|it| it.state == FileState::Conflict) {
            let bytes = folder.read(&file.path).unwrap_or_default();
            let mut lines = bytes.split(|&byte| byte == b'\n');
            if let Some(index) = lines.position(|line| line.starts_with(b"<<<<<<< ")) {
                let cause = format!("{} still has conflict markers.", file.path);
                let remedy = "Keep the side you want, and delete the marker lines.";
                let placed = |it: Diagnostic| it.in_file(&file.path).at(index as u32 + 1, 1);
                return refuse(&cause, remedy).map_err(placed);
            }
        }
        if !self.holds(["var", "GIT_AUTHOR_IDENT"])?
            || !self.holds(["var", "GIT_COMMITTER_IDENT"])?
        {
            let remedy = "Run `git config --global user.name \"Your Name\"` and \
                          `git config --global user.email you@example.com`.";
            return Err(Diagnostic::error(
                code::NO_IDENTITY,
                "Git does not know who you are.",
                remedy,
            ));
        }
        Ok(())
    }

    /// Git commits a merge only as a whole, so all that is staged must have been seen and chosen.
    fn check_merge(&self, standing: &Standing, chosen: &[&ChangedFile]) -> Result<(), Diagnostic> {
        let chosen = BTreeSet::from_iter(chosen.iter().map(|file| file.path.as_str()));
        let is_part = |file: &&ChangedFile| file.is_staged || file.state == FileState::Conflict;
        let mut parts = standing.files.iter().filter(is_part);
        if let Some(file) = parts.find(|file| !chosen.contains(&*file.path)) {
            let cause = format!("{} is part of the merge, which is committed whole.", file.path);
            return refuse(&cause, "Resolve it if it is in conflict, and tick it.");
        }
        let staged =
            self.git(["diff", "--cached", "--name-only", "--no-renames", "--no-relative", "-z"])?;
        let is_shown = |path: &str| path.strip_prefix(&self.prefix).is_some_and(is_shared);
        if staged.split_terminator('\0').all(is_shown) {
            return Ok(());
        }
        let cause = "The merge has files that are private, or outside the project.";
        refuse(cause, "Finish it in a terminal, with `git commit`.")
    }

    fn explain(&self, ended: &Ended) -> Diagnostic {
        let hooks = self.git(["rev-parse", "--git-path", "hooks"]).unwrap_or_default();
        let has_hook =
            HOOKS.iter().any(|name| self.root.join(hooks.trim_end()).join(name).exists());
        // Git's own failures exit with 128.
        if !has_hook || ended.status.code() != Some(1) {
            return failed(&said(ended));
        }
        let cause = format!("A git hook has refused the commit.\n{}", said(ended));
        Diagnostic::error(
            code::HOOK,
            cause.trim_end(),
            "Mend what it objects to, and commit again.",
        )
    }

    /// The paths go through a file, since there may be more than a command line holds. Each is
    /// marked as literal, since hooks would inherit `--literal-pathspecs` and match nothing.
    fn with_paths(
        &self,
        arguments: &[OsString],
        files: &[&ChangedFile],
    ) -> Result<Ended, Diagnostic> {
        let list = Vec::from_iter(files.iter().map(|file| format!(":(literal){}", file.path)));
        let list = scratch(&list.join("\0"))?;
        let mut git = self.command(arguments);
        git.args(["--pathspec-file-nul", "--pathspec-from-file"]).arg(list.path());
        self.finish(git)
    }
}

fn refuse(cause: &str, remedy: &str) -> Result<(), Diagnostic> {
    Err(Diagnostic::error(code::NOT_COMMITTED, cause, remedy))
}

fn scratch(text: &str) -> Result<NamedTempFile, Diagnostic> {
    let write = |mut file: NamedTempFile| file.write_all(text.as_bytes()).map(|()| file);
    NamedTempFile::new().and_then(write).map_err(|it| code::io("written", "a temporary file", &it))
}
