//! What the binary's build script does: find the web bundle and the templates, to embed them.
//!
//! It only locates what `cargo xtask` built, with one exception. A release build that was handed
//! no bundle, which is what `cargo install` is, makes its own, and writes only under `OUT_DIR`.

use std::env;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::{cargo, files, root, run};

/// Writes `bundle.rs` in `OUT_DIR`: a table of the web bundle, empty if none is built yet.
pub fn bundle() -> Result<()> {
    let folder = match prebuilt() {
        Some(folder) => {
            watch(&folder);
            folder
        }
        None => build_bundle(&out_dir()?)?,
    };
    table(&folder, "bundle.rs")
}

/// Writes `templates.rs` in `OUT_DIR`: a table of the project templates.
pub fn templates() -> Result<()> {
    let folder = root().join("templates");
    watch(&folder);
    table(&folder, "templates.rs")
}

/// Writes an expression of type `&[(&str, &[u8])]`: each file's relative path, and its bytes.
fn table(folder: &Path, file: &str) -> Result<()> {
    let names = if folder.is_dir() { files::list(folder)? } else { Vec::new() };
    let mut code = String::from("&[\n");
    for name in names.iter().filter(|name| !name.ends_with(".partial")) {
        let path = folder.join(name);
        let path = path.to_str().context("the checkout's path is not Unicode")?;
        writeln!(code, "    ({name:?}, include_bytes!({path:?})),")?;
    }
    code.push_str("]\n");
    files::write(&out_dir()?.join(file), code.as_bytes())
}

/// Where `cargo xtask` left the bundle, or `None` if this build has to make one.
fn prebuilt() -> Option<PathBuf> {
    // Clippy and rust-analyzer, which want no more than types, announce themselves.
    const ANALYSERS: [&str; 2] = ["CLIPPY_ARGS", "RA_RUSTC_WRAPPER"];
    println!("cargo::rerun-if-env-changed=TREFOIL_BUNDLE");
    if let Some(folder) = env::var_os("TREFOIL_BUNDLE") {
        return Some(root().join(folder));
    }
    let quick = Some(root().join("target").join("web"));
    if env::var("PROFILE").as_deref() != Ok("release") {
        return quick;
    }
    for name in ANALYSERS {
        println!("cargo::rerun-if-env-changed={name}");
    }
    quick.filter(|_| ANALYSERS.iter().any(|name| env::var_os(name).is_some()))
}

/// Runs `cargo xtask bundle --release` with everything that it writes moved under `out`.
fn build_bundle(out: &Path) -> Result<PathBuf> {
    for source in ["crates", "web", "Cargo.toml", "Cargo.lock", "package-lock.json"] {
        watch(&root().join(source));
    }
    let bundle = out.join("bundle");
    let mut command = cargo();
    // These describe the outer build, whose target may not even be this machine.
    for name in
        ["CARGO_BUILD_TARGET", "CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER"]
    {
        command.env_remove(name);
    }
    for (name, _) in env::vars_os() {
        if name.to_string_lossy().starts_with("CARGO_CFG_") {
            command.env_remove(name);
        }
    }
    // The outer Cargo holds the lock on its own folders.
    command.env("CARGO_TARGET_DIR", out.join("target"));
    command.env("CARGO_BUILD_BUILD_DIR", out.join("target"));
    command.args(["run", "--locked", "--package", "xtask", "--", "bundle", "--release"]);
    run(command.arg("--out").arg(&bundle).arg("--stage").arg(out.join("stage")))?;
    Ok(bundle)
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

fn out_dir() -> Result<PathBuf> {
    env::var_os("OUT_DIR").map(PathBuf::from).context("only a build script can embed files")
}
