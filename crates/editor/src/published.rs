//! Hands out what the Publish panel last made, to try and to download.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use tokio::task::spawn_blocking;
use trefoil_operations::{PUBLISHED_FOLDER, PUBLISHED_ZIP};
use trefoil_workspace::{generated, inner_path};

use crate::editor::Shared;

pub async fn page(shared: State<Arc<Shared>>) -> Response {
    file(shared, Path("index.html".to_owned())).await
}

pub async fn file(State(shared): State<Arc<Shared>>, Path(path): Path<String>) -> Response {
    match inner_path(&path) {
        Some(path) => send(shared, format!("{PUBLISHED_FOLDER}/{path}")).await,
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

pub async fn archive(State(shared): State<Arc<Shared>>) -> Response {
    send(shared, PUBLISHED_ZIP.to_owned()).await
}

/// The file at `path` under `.trefoil/`.
async fn send(shared: Arc<Shared>, path: String) -> Response {
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json" | "webmanifest") => "application/json",
        Some("txt") => "text/plain; charset=utf-8",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    };
    match spawn_blocking(move || generated::read(&shared.root, &path)).await {
        Ok(Some(bytes)) => {
            ([(CONTENT_TYPE, kind), (CACHE_CONTROL, "no-store")], bytes).into_response()
        }
        _ => StatusCode::NOT_FOUND.into_response(),
    }
}
