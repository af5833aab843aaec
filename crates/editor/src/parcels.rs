//! Hands out small cooked files many at a time. A request costs a browser more than such a file does.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};

use crate::editor::Shared;

const MAX_FILES: usize = 128;
const MAX_FILE_BYTES: usize = 256 << 10;

/// The answer to `/parcel/HASH-HASH-…`: each file after its length, as four bytes with the lowest
/// first. A file that is large or not there is given as empty.
pub async fn send(State(shared): State<Arc<Shared>>, Path(hashes): Path<String>) -> Response {
    if hashes.split('-').count() > MAX_FILES {
        let refusal = format!("A parcel holds at most {MAX_FILES} files.\n");
        return (StatusCode::BAD_REQUEST, refusal).into_response();
    }
    let mut parcel = Vec::new();
    for hex in hashes.split('-') {
        let file = u64::from_str_radix(hex, 16).ok().and_then(|hash| shared.shelf.get(hash));
        let bytes = file.as_deref().filter(|it| it.len() <= MAX_FILE_BYTES).unwrap_or_default();
        parcel.extend((bytes.len() as u32).to_le_bytes());
        parcel.extend_from_slice(bytes);
    }
    let headers = [(CONTENT_TYPE, "application/octet-stream"), (CACHE_CONTROL, "no-store")];
    (headers, parcel).into_response()
}
