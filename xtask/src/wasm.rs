//! Compiles the engine to WebAssembly and generates its JavaScript bindings.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use trefoil_driver::{cargo, files, output, root, run, which};
use wasm_bindgen_cli_support::Bindgen;

use crate::build::target_dir;

/// The name of the module that the bindings load.
pub const BOUND_MODULE: &str = "trefoil_wasm_bg.wasm";

const TARGET: &str = "wasm32-unknown-unknown";

/// The Cargo profiles of the two players.
const FAST: &str = "fast";
const SMALL: &str = "small";

/// conda-forge has no wasm standard library for Rust 1.95.
const CONDA_PACKAGES: [&str; 2] = ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];

/// Which of the two builds of the module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    /// What a game needs.
    Player,
    /// That, with documents and the editor's tools.
    Editor,
}

/// Compiles `trefoil-wasm` and returns the module's path, which is the same for both flavours.
pub fn compile(flavour: Flavour, release: bool) -> Result<PathBuf> {
    let optimised = if flavour == Flavour::Player { FAST } else { "release" };
    compile_in(flavour, if release { optimised } else { "dev" })
}

/// Compiles and binds the player for size, and returns the module's path. It has the bindings of the
/// release's player.
pub fn small() -> Result<PathBuf> {
    let module = compile_in(Flavour::Player, SMALL)?;
    Ok(bind(&module, Flavour::Player, true)?.join(BOUND_MODULE))
}

fn compile_in(flavour: Flavour, profile: &str) -> Result<PathBuf> {
    let mut command = cargo_for_wasm()?;
    command.args(["build", "--package", "trefoil-wasm", "--target", TARGET, "--profile", profile]);
    command.args((flavour == Flavour::Player).then_some("--no-default-features"));
    command.args((profile == SMALL).then_some("--features=play-only"));
    // Either variable would replace the `+simd128` in .cargo/config.toml.
    run(command.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS"))?;
    let folder = if profile == "dev" { "debug" } else { profile };
    Ok(target_dir()?.join(TARGET).join(folder).join("trefoil_wasm.wasm"))
}

/// Generates the bindings for `module`, unless they are up to date, and returns their folder.
pub fn bind(module: &Path, flavour: Flavour, release: bool) -> Result<PathBuf> {
    // A profile needs the names of functions, which a player need not download.
    let named = !release || env::var_os("TREFOIL_WASM_NAMES").is_some();
    let kind = if release && named { "named-bindings" } else { "bindings" };
    let folder = module.with_file_name(format!("{flavour:?}-{kind}").to_lowercase());
    // Holds the module that the bindings were made from. Written last, so an interrupted run
    // starts again.
    let bound = folder.with_extension("bound");
    let bytes = files::read(module)?;
    let same = files::read(&bound).is_ok_and(|old| old == bytes);
    if same && folder.join(BOUND_MODULE).is_file() {
        return Ok(folder);
    }
    eprintln!("Generating the wasm bindings");
    Bindgen::new()
        .input_bytes("trefoil_wasm", bytes.clone())
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(!named)
        .remove_producers_section(release)
        .generate(&folder)?;
    files::write(&bound, &bytes)?;
    Ok(folder)
}

/// A Cargo that can compile for the wasm target: the usual one if at all possible.
fn cargo_for_wasm() -> Result<Command> {
    let conda = target_dir()?.join("conda-rust");
    if has_target() {
        return Ok(cargo());
    }
    if !conda_tools(&conda).join(format!("cargo{EXE_SUFFIX}")).is_file() {
        eprintln!("Installing the {TARGET} target");
        if run(Command::new("rustup").args(["target", "add", TARGET])).is_ok() && has_target() {
            return Ok(cargo());
        }
        let micromamba = which("micromamba").with_context(|| {
            format!("Rust's {TARGET} target is missing; run `rustup target add {TARGET}`")
        })?;
        eprintln!("rustup could not; installing conda-forge's Rust for the wasm alone");
        let create = ["create", "--yes", "--channel", "conda-forge", "--prefix"];
        run(Command::new(micromamba).args(create).arg(&conda).args(CONDA_PACKAGES))?;
    }
    let tools = conda_tools(&conda);
    let tool = |name: &str| tools.join(format!("{name}{EXE_SUFFIX}"));
    let inherited = env::var_os("PATH").unwrap_or_default();
    // Last, so that build scripts keep the system's linker.
    let path = env::join_paths(env::split_paths(&inherited).chain([tools.clone()]))?;
    let mut command = Command::new(tool("cargo"));
    command.current_dir(root()).env("RUSTC", tool("rustc")).env("PATH", path);
    Ok(command)
}

fn conda_tools(prefix: &Path) -> PathBuf {
    prefix.join(if cfg!(windows) { "Library/bin" } else { "bin" })
}

fn has_target() -> bool {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    rustc.args(["--print", "target-libdir", "--target", TARGET]).current_dir(root());
    output(&mut rustc).is_ok_and(|path| Path::new(String::from_utf8_lossy(&path).trim()).is_dir())
}
