//! How the files that any page of Trefoil's needs are handed out.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use trefoil_script::Views;

use crate::Bundle;
use crate::addons::Addons;

const JAVASCRIPT: &str = "text/javascript; charset=utf-8";

/// The routes of the web bundle and of Three.js's addons, with the bundle's `page` at `/`.
pub fn routes<S: Clone + Send + Sync + 'static>(bundle: Bundle, page: &'static str) -> Router<S> {
    let addons = Arc::new(Addons::default());
    Router::new()
        .route("/", get(move || bundled(bundle, page.to_owned())))
        .route(
            "/addons/{*path}",
            get(move |Path(path): Path<String>| async move { module(addons.get(bundle, &path)) }),
        )
        // Browsers ask unprompted, and would log a 404 among the game's own errors.
        .route("/favicon.ico", get(StatusCode::NO_CONTENT))
        .route("/{name}", get(move |Path(name)| bundled(bundle, name)))
}

/// The answer to `/view/EDITION/PATH`. A browser runs a module once for each address, so a page
/// counts up the edition to load it anew.
pub fn view(views: &Views, path: &str) -> Response {
    module(views.modules.get(path).map(|code| code.clone().into()))
}

/// The answer to `/cooked/NAME`, where `find` gives a cooked file by its hash.
pub fn cooked(name: &str, find: impl FnOnce(u64) -> Option<Arc<[u8]>>) -> Response {
    let (hex, kind) = match name.split_once('.') {
        Some((hex, "glb")) => (hex, "model/gltf-binary"),
        Some((hex, "png")) => (hex, "image/png"),
        Some((hex, "jpeg")) => (hex, "image/jpeg"),
        Some((hex, "webp")) => (hex, "image/webp"),
        Some((hex, "avif")) => (hex, "image/avif"),
        Some((hex, "ktx2")) => (hex, "image/ktx2"),
        Some((hex, "bin")) => (hex, "application/octet-stream"),
        _ => return StatusCode::NOT_FOUND.into_response(),
    };
    let Some(bytes) = u64::from_str_radix(hex, 16).ok().and_then(find) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    // The name is the hash of the content.
    let forever = "private, max-age=31536000, immutable";
    ([(CONTENT_TYPE, kind), (CACHE_CONTROL, forever)], Bytes::from_owner(bytes)).into_response()
}

async fn bundled(bundle: Bundle, name: String) -> Response {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => JAVASCRIPT,
        Some("css") => "text/css; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("woff2") => "font/woff2",
        _ => return StatusCode::NOT_FOUND.into_response(),
    };
    match bundle(&name) {
        Some(bytes) => ([(CONTENT_TYPE, kind), (CACHE_CONTROL, "no-store")], bytes).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

fn module(code: Option<Bytes>) -> Response {
    match code {
        Some(code) => {
            ([(CONTENT_TYPE, JAVASCRIPT), (CACHE_CONTROL, "no-store")], code).into_response()
        }
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
