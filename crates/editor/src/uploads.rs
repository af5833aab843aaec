//! Files that a tab sends to be imported. They go to `TAB/BATCH/PATH` in a scratch folder, which is
//! in the project's part of the state folder and never in the project.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use axum::body::{Body, BodyDataStream};
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use serde::Deserialize;
use tokio::task::spawn_blocking;
use trefoil_core::Diagnostic;
use trefoil_workspace::{MAX_SOURCE_BYTES, inner_path};

use crate::code;
use crate::editor::Shared;
use crate::protocol::to_json;
use crate::tabs::Tabs;

/// The most bytes that the scratch folder holds.
const MAX_BYTES: u64 = 8 << 30;
/// How many of a tab's latest batches are kept.
const KEPT_BATCHES: u32 = 16;
/// How long a tab's files wait for it to connect again.
const GRACE: Duration = Duration::from_secs(60);
/// When the files of a server on another port are taken for left behind.
const ABANDONED: Duration = Duration::from_secs(24 * 60 * 60);

pub struct Uploads {
    dir: PathBuf,
    bytes: AtomicU64,
}

#[derive(Deserialize)]
pub struct Upload {
    key: String,
    tab: String,
    batch: u32,
    path: String,
    /// Declared, so that too large a file is refused before any of it is stored.
    size: u64,
}

/// Whether a tab's name is fit to be a folder's.
pub fn is_name(name: &str) -> bool {
    (8..=64).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Takes one file, and answers with the path of its batch's folder.
pub async fn receive(
    State(shared): State<Arc<Shared>>,
    Query(upload): Query<Upload>,
    body: Body,
) -> Response {
    let mut body = body.into_data_stream();
    let stored = if upload.key == shared.key {
        shared.uploads.store(upload, &mut body).await
    } else {
        let cause = "Another project is served at this address now.";
        Err(Diagnostic::error(code::OTHER_PROJECT, cause, "Reload the page to edit that one."))
    };
    // A browser does not read the answer until it has sent all.
    while let Some(Ok(_)) = body.next().await {}
    match stored {
        Ok(folder) => folder.to_string_lossy().into_owned().into_response(),
        Err(error) => (StatusCode::UNPROCESSABLE_ENTITY, to_json(&[error])).into_response(),
    }
}

impl Uploads {
    /// The scratch folder of the server on `port`. A tab finds its files again after a restart.
    pub fn open(all: &Path, port: u16) -> Self {
        let dir = all.join(port.to_string());
        let age = |folder: &Path| folder.metadata().ok()?.modified().ok()?.elapsed().ok();
        for folder in entries(all).filter(|it| *it != dir && age(it) > Some(ABANDONED)) {
            _ = fs::remove_dir_all(folder);
        }
        Self { bytes: size_of(&dir).into(), dir }
    }

    /// The tabs that have files here.
    pub fn tabs(&self) -> Vec<String> {
        entries(&self.dir).filter_map(|it| Some(it.file_name()?.to_str()?.to_owned())).collect()
    }

    /// Deletes a tab's files, unless it is soon back.
    pub async fn forget_later(&self, tab: &str, tabs: &Tabs) {
        tokio::time::sleep(GRACE).await;
        if !tabs.has(tab) {
            self.remove(self.dir.join(tab)).await;
        }
    }

    async fn store(
        &self,
        upload: Upload,
        body: &mut BodyDataStream,
    ) -> Result<PathBuf, Diagnostic> {
        let Upload { tab, batch, path, size, .. } = upload;
        let Some(way) = inner_path(&path).filter(|_| is_name(&tab)) else {
            let cause = format!("{path:?} leads out of its folder, or is no name for a file here.");
            return Err(Diagnostic::error(code::UPLOAD, cause, "Rename the file."));
        };
        if let Some(old) = batch.checked_sub(KEPT_BATCHES) {
            self.remove(self.dir.join(&tab).join(old.to_string())).await;
        }
        let folder = self.dir.join(&tab).join(batch.to_string());
        let place = way.split('/').fold(folder.clone(), |place, name| place.join(name));
        // A file is sent again if its answer was lost.
        self.remove(place.clone()).await;
        let fits =
            |held: u64| (size <= MAX_SOURCE_BYTES && held + size <= MAX_BYTES).then(|| held + size);
        if self.bytes.fetch_update(Ordering::Relaxed, Ordering::Relaxed, fits).is_err() {
            let (each, all) = (MAX_SOURCE_BYTES >> 20, MAX_BYTES >> 30);
            let cause =
                format!("{path:?} is over the limit: {each} MiB a file, and {all} GiB at a time.");
            let remedy = "Simplify or split the file, or use `trefoil assets import`.";
            return Err(Diagnostic::error(code::TOO_LARGE, cause, remedy));
        }
        write(&place, size, body).await.map(|()| folder).map_err(|error| {
            _ = fs::remove_file(&place);
            self.release(size);
            let cause = format!("{path:?} could not be taken in: {error}.");
            Diagnostic::error(code::UPLOAD, cause, "See that the disk has room, and try again.")
        })
    }

    async fn remove(&self, place: PathBuf) {
        let remove = move || {
            let size = size_of(&place);
            fs::remove_dir_all(&place).or_else(|_| fs::remove_file(&place)).map_or(0, |()| size)
        };
        self.release(spawn_blocking(remove).await.unwrap_or(0));
    }

    fn release(&self, size: u64) {
        let less = |held: u64| Some(held.saturating_sub(size));
        _ = self.bytes.fetch_update(Ordering::Relaxed, Ordering::Relaxed, less);
    }
}

async fn write(place: &Path, size: u64, body: &mut BodyDataStream) -> io::Result<()> {
    let wrong_size = || io::Error::other("it is not of the size that was declared");
    fs::create_dir_all(place.parent().unwrap_or(place))?;
    let (mut file, mut left) = (File::create(place)?, size);
    // If the request is dropped half way, deleting the file still gives back all that was reserved.
    file.set_len(size)?;
    while let Some(chunk) = body.next().await {
        let chunk = chunk.map_err(io::Error::other)?;
        left = left.checked_sub(chunk.len() as u64).ok_or_else(wrong_size)?;
        file = spawn_blocking(move || file.write_all(&chunk).map(|()| file)).await??;
    }
    if left == 0 { Ok(()) } else { Err(wrong_size()) }
}

fn entries(dir: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(dir).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn size_of(place: &Path) -> u64 {
    match place.symlink_metadata() {
        Ok(facts) if facts.is_dir() => entries(place).map(|it| size_of(&it)).sum(),
        Ok(facts) => facts.len(),
        Err(_) => 0,
    }
}
