//! Fetches a model and what its URIs name. Never asks for a path outside the project.

use base64::Engine as _;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;

use crate::problem::{Problem, Result};

/// The most that a model and its neighbours may hold together, in MiB.
const MAX_MEBIBYTES: usize = 512;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The files of one model.
pub(crate) struct Source<'a> {
    model_path: &'a str,
    read: &'a mut dyn FnMut(&str) -> std::io::Result<Vec<u8>>,
    bytes_read: usize,
}

impl<'a> Source<'a> {
    pub fn new(
        model_path: &'a str,
        read: &'a mut dyn FnMut(&str) -> std::io::Result<Vec<u8>>,
    ) -> Self {
        Self { model_path, read, bytes_read: 0 }
    }

    /// The bytes of the model's own file.
    pub fn model(&mut self) -> Result<Vec<u8>> {
        self.file(self.model_path)
    }

    /// The bytes behind the URI of a buffer or an image.
    pub fn uri(&mut self, uri: &str) -> Result<Vec<u8>> {
        match uri.strip_prefix("data:") {
            Some(data) => decode_data(data),
            None => self.file(&resolve(self.model_path, uri)?),
        }
    }

    /// The bytes of any file, by its path in the project.
    pub fn file(&mut self, path: &str) -> Result<Vec<u8>> {
        let bytes = (self.read)(path).map_err(|error| Problem::unreadable(path, &error))?;
        self.admit(path, bytes)
    }

    /// The bytes of a file that may not be there, by its path in the project.
    pub fn probe(&mut self, path: &str) -> Result<Option<Vec<u8>>> {
        (self.read)(path).ok().map(|bytes| self.admit(path, bytes)).transpose()
    }

    fn admit(&mut self, path: &str, bytes: Vec<u8>) -> Result<Vec<u8>> {
        if bytes.starts_with(b"version https://git-lfs.") {
            return Err(Problem::lfs_pointer(path));
        }
        self.bytes_read += bytes.len();
        if self.bytes_read > MAX_MEBIBYTES << 20 {
            return Err(Problem::too_large("MiB of files", MAX_MEBIBYTES));
        }
        Ok(bytes)
    }
}

fn decode_data(data: &str) -> Result<Vec<u8>> {
    match data.split_once(',') {
        Some((kind, payload)) if kind.ends_with(";base64") => BASE64
            .decode(payload)
            .map_err(|error| Problem::corrupt(format!("a data URI is not base64: {error}"))),
        Some((_, payload)) => Ok(percent_decode_str(payload).collect()),
        None => Err(Problem::corrupt("a data URI holds no data")),
    }
}

/// Turns a URI, relative to the model, into a path relative to the project.
fn resolve(model_path: &str, uri: &str) -> Result<String> {
    // Exporters on Windows write backslashes, against the specification.
    let relative = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    beside(model_path, &relative).ok_or_else(|| Problem::outside_project(uri))
}

/// The project's path of what is `relative` to the model, unless that is outside the project.
pub(crate) fn beside(model_path: &str, relative: &str) -> Option<String> {
    // A colon marks a scheme or a drive, and no portable file name has one.
    if relative.starts_with('/') || relative.contains(':') {
        return None;
    }
    let mut parts: Vec<&str> = model_path.split('/').collect();
    parts.pop();
    for part in relative.split('/') {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}
