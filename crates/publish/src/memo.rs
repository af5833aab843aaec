//! Keeps the results of slow steps in `.trefoil/publish-cache`, by the hash of all that they depend
//! on. Each is checked when read, so a torn or deleted cache costs only time.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{LazyLock, Mutex};
use std::time::SystemTime;
use std::{env, fs};

use serde::Serialize;
use serde::de::DeserializeOwned;
use trefoil_core::{Diagnostic, Digest, content_hash};
use trefoil_workspace::generated;

const FOLDER: &str = "publish-cache";

/// Tells this build of the program from any other, whose steps may give something else. One that
/// cannot find its own file trusts only what it has made in this run.
static BUILD: LazyLock<String> = LazyLock::new(|| {
    let program = env::current_exe().unwrap_or_default();
    let stamp = fs::metadata(&program).and_then(|it| Ok((it.len(), it.modified()?)));
    format!("{program:?} {:?}", stamp.unwrap_or((0, SystemTime::now())))
});

/// The cache of one project, for the length of one publication.
pub struct Memo<'a> {
    root: &'a Path,
    /// Each topic and file that has been asked for.
    used: Mutex<BTreeSet<(&'static str, String)>>,
}

impl<'a> Memo<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self { root, used: Mutex::default() }
    }

    /// What `step` gives for these `inputs`. It runs only if that is not known.
    pub fn bytes(
        &self,
        topic: &'static str,
        inputs: &[&[u8]],
        step: impl FnOnce() -> Result<Vec<u8>, Diagnostic>,
    ) -> Result<Vec<u8>, Diagnostic> {
        let mut key = Digest::default();
        key.text(&BUILD);
        for input in inputs {
            key.add(content_hash(input));
        }
        let name = format!("{:016x}.{topic}", key.finish());
        let path = format!("{FOLDER}/{name}");
        self.used.lock().expect("nothing panics under this lock").insert((topic, name));

        let kept = generated::read(self.root, &path).unwrap_or_default();
        if let Some((body, checksum)) = kept.split_last_chunk()
            && content_hash(body) == u64::from_le_bytes(*checksum)
        {
            return Ok(body.to_vec());
        }
        let body = step()?;
        let checksum = content_hash(&body).to_le_bytes();
        generated::write(self.root, &path, &[&body[..], &checksum].concat());
        Ok(body)
    }

    /// The same, for a result that is plain data.
    pub fn value<T: Serialize + DeserializeOwned>(
        &self,
        topic: &'static str,
        inputs: &[&[u8]],
        step: impl FnOnce() -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let write = || Ok(serde_json::to_vec(&step()?).expect("a step's result is plain data"));
        serde_json::from_slice(&self.bytes(topic, inputs, write)?)
            .map_err(|error| crate::code::fault(topic, &error.to_string()))
    }

    /// Of the topics that were asked about, deletes the results that were not asked for.
    pub fn sweep(self) {
        let used = self.used.into_inner().expect("nothing panics under this lock");
        let (topics, names): (BTreeSet<_>, BTreeSet<_>) = used.into_iter().unzip();
        for (name, file) in generated::list(self.root, FOLDER) {
            let is_ours = name.split_once('.').is_some_and(|(_, topic)| topics.contains(topic));
            if is_ours && !names.contains(&name) {
                _ = fs::remove_file(file);
            }
        }
    }
}
