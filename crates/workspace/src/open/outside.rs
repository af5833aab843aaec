//! Changes that the workspace did not make itself. They are written into the journal as they are
//! found, and the files are left as they are.

use trefoil_core::Diagnostic;

use super::commit::bytes;
use super::draft::Content;
use super::journal::Patch;
use super::survey::{Difference, Known};
use super::{Author, Caller, Deed, Entry, Touch, Workspace, now};

impl Workspace {
    /// Takes in what has changed outside `assets/`. Do this before each operation.
    pub fn refresh(&mut self) {
        // Packages are not surveyed, and one that was missing may have been installed.
        let lacks_package =
            |problem: &Diagnostic| *problem.code == *"T0305" || problem.code.starts_with("T034");
        self.declared.take_if(|declared| declared.problems.iter().any(lacks_package));
        self.take_in(Author::Outside, "Edit the files", false);
    }

    /// Takes in all that has changed. Do this when the watcher reports.
    pub fn refresh_all(&mut self) {
        self.take_in(Author::Outside, "Edit the files", true);
    }

    /// Takes in all that has changed as one edit of `caller`, who has had the project to themselves
    /// since [`Workspace::refresh_all`].
    pub fn credit(&mut self, caller: &Caller, name: &str) {
        self.take_in(caller.author(), name, true);
    }

    fn take_in(&mut self, author: Author, name: &str, is_thorough: bool) {
        let differences = self.survey.update(&self.root, is_thorough);
        if differences.is_empty() {
            return;
        }
        differences.iter().for_each(|difference| self.outdate(&difference.path));
        // What comes from outside is never undone, so its models and images need not be read.
        let hashes = Vec::from_iter(
            differences
                .iter()
                .map(|it| (author != Author::Outside).then(|| self.new_hash(it)).flatten()),
        );
        let (mut files, mut patches) = (Vec::new(), Vec::new());
        for (Difference { path, before, after }, hash) in differences.iter().zip(&hashes) {
            let text = |it: &Option<Known>| {
                it.as_ref().map_or(Some(None), |it| it.content.clone().map(Some))
            };
            let (versions, patch) = match (text(before), text(after)) {
                (Some(before), Some(after)) => {
                    let delta = self.delta(path, before.as_ref(), after.as_ref());
                    let patch = Patch::between(bytes(&before), bytes(&after), delta);
                    ([before, after].map(|it| it.map(|it| it.hash)), patch)
                }
                _ => {
                    let old = before
                        .as_ref()
                        .map(|known| moved(known, &differences, &hashes).unwrap_or(0));
                    ([old, after.as_ref().map(|_| hash.unwrap_or(0))], Patch::default())
                }
            };
            files.push(Touch::new(path, versions, patch.delta.as_ref()));
            patches.push(patch);
        }
        let (name, call) = (name.to_owned(), Default::default());
        let mut entry = Entry {
            number: 0,
            time: now(),
            author,
            name,
            deed: Deed::Edit,
            files,
            held_because: None,
            call,
        };
        // With no entry, an undo still finds by the hashes that these files have changed.
        if self.journal.begin(&mut entry, &patches).is_ok() {
            self.journal.finish(entry);
            self.announce(Some(&patches));
            self.journal.trim();
        }
    }

    /// The hash of a file that is there now and whose text is not kept.
    fn new_hash(&self, difference: &Difference) -> Option<u64> {
        difference.after.as_ref().filter(|known| known.content.is_none())?;
        Some(Content::new(self.folder().read(&difference.path).ok()?).hash)
    }
}

/// The hash of the new file that `old` has become. A move keeps the size and the time.
fn moved(old: &Known, differences: &[Difference], hashes: &[Option<u64>]) -> Option<u64> {
    let looks = |known: &Known| (known.stamp.bytes, known.stamp.modified);
    let is_it =
        |it: &Difference| it.before.is_none() && it.after.as_ref().map(looks) == Some(looks(old));
    let mut alike =
        differences.iter().zip(hashes).filter(|(it, _)| is_it(it)).map(|(_, hash)| *hash);
    // Files that were unpacked together share a time, and two of them may share a size.
    alike.next()?.filter(|&first| alike.all(|other| other == Some(first)))
}
