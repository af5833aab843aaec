//! The order of the build: wasm, bindings, web bundle, binary.

use std::env::consts::EXE_SUFFIX;
use std::fs::File;
use std::path::{self, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use trefoil_driver::{Web, cargo, files, root, run};

use crate::wasm::{self, Flavour};

/// What `cargo xtask bundle` is asked for.
#[derive(Default)]
pub struct Bundle {
    release: bool,
    sdk_only: bool,
    editor_only: bool,
    out: Option<PathBuf>,
    stage: Option<PathBuf>,
}

impl Bundle {
    /// Reads the command's options.
    pub fn parse(args: &[String]) -> Result<Self> {
        let mut bundle = Self::default();
        let mut args = args.iter();
        while let Some(option) = args.next() {
            let mut folder = || -> Result<PathBuf> {
                let path = args.next().with_context(|| format!("{option} needs a folder"))?;
                Ok(path::absolute(path)?)
            };
            match option.as_str() {
                "--release" => bundle.release = true,
                "--sdk" => bundle.sdk_only = true,
                "--editor" => bundle.editor_only = true,
                "--out" => bundle.out = Some(folder()?),
                "--stage" => bundle.stage = Some(folder()?),
                _ => bail!("unknown option {option}; see `cargo xtask help`"),
            }
        }
        Ok(bundle)
    }

    /// Builds the bundle and returns its folder.
    pub fn build(self) -> Result<PathBuf> {
        let usual = if self.release { "web-release" } else { "web" };
        let out = self.out.unwrap_or_else(|| root().join("target").join(usual));
        // Node comes first: a missing one should not be found out after minutes of compiling.
        let web = self.stage.as_deref().map_or_else(Web::checkout, Web::staged)?;
        if self.sdk_only {
            web.bundle_sdk(&out)?;
            return Ok(out);
        }
        if self.editor_only {
            web.bundle_editor(&out, self.release)?;
            return Ok(out);
        }

        let _turn = take_turn()?;
        web.bundle_sdk(&out)?;
        web.bundle_notices(&out)?;
        let install = |flavour: Flavour, name: &str| {
            files::copy(&install_bindings(&web, flavour, self.release)?, &out.join(name))
        };
        // The quick build spares a compilation by giving the player the editor's module too.
        install(if self.release { Flavour::Player } else { Flavour::Editor }, wasm::BOUND_MODULE)?;
        web.bundle_page(&out, self.release)?;
        web.bundle_player(&out, self.release)?;
        let small =
            out.join(if self.release { "trefoil_small_bg.wasm" } else { wasm::BOUND_MODULE });
        if self.release {
            files::copy(&wasm::small()?, &small)?;
        }
        web.bundle_library(&out.join(wasm::BOUND_MODULE), &small)?;
        install(Flavour::Editor, "trefoil_editor_bg.wasm")?;
        web.bundle_editor(&out, self.release)?;
        Ok(out)
    }
}

/// Every build puts its bindings where the TypeScript imports them. This waits until no other is
/// doing so, and keeps them waiting for as long as the file is open.
pub fn take_turn() -> Result<File> {
    let turn = File::create(target_dir()?.join("bundle.lock"))?;
    turn.lock()?;
    Ok(turn)
}

/// Builds the wasm, puts its bindings where the TypeScript imports them, and returns its path.
pub fn install_bindings(web: &Web, flavour: Flavour, release: bool) -> Result<PathBuf> {
    let bindings = wasm::bind(&wasm::compile(flavour, release)?, flavour, release)?;
    files::copy_folder(&bindings, &web.folder().join("web/runtime/generated"))?;
    Ok(bindings.join(wasm::BOUND_MODULE))
}

/// Builds the optimised bundle and returns its folder, which `TREFOIL_BUNDLE` can name.
pub fn release_bundle() -> Result<PathBuf> {
    Bundle { release: true, ..Bundle::default() }.build()
}

/// Builds the bundle and the binary in the quick profile, and returns the binary's path.
pub fn quick_binary() -> Result<PathBuf> {
    Bundle::default().build()?;
    run(workspace_cargo("build").args(["--bin", "trefoil"]))?;
    binary("debug")
}

/// Builds the release binary and prints its path.
pub fn dist() -> Result<()> {
    let bundle = release_bundle()?;
    let arguments = ["build", "--locked", "--release", "--package", "trefoil"];
    run(cargo().args(arguments).env("TREFOIL_BUNDLE", bundle))?;
    println!("{}", binary("release")?.display());
    Ok(())
}

/// Writes the starter kit.
pub fn kit() -> Result<()> {
    run(&mut Command::new(generator("trefoil-kit")?))
}

/// Builds the generator of the kit or of the town, and returns its path. Each is a program of its
/// own, so that no other command waits for the importer to compile.
pub fn generator(name: &str) -> Result<PathBuf> {
    run(workspace_cargo("build").args(["--bin", name]))?;
    Ok(target_dir()?.join("debug").join(format!("{name}{EXE_SUFFIX}")))
}

/// A Cargo command in the quick profile. Selecting the whole workspace every time keeps the
/// libraries' features the same, so that playing and testing share one build.
pub fn workspace_cargo(subcommand: &str) -> Command {
    let mut command = cargo();
    command.args([subcommand, "--workspace"]).env_remove("TREFOIL_BUNDLE");
    command
}

/// Cargo's target folder, wherever the user's settings put it: this program runs from inside it.
pub fn target_dir() -> Result<PathBuf> {
    let program = std::env::current_exe()?;
    let folder = program.ancestors().nth(2).context("run this as `cargo xtask`")?;
    Ok(folder.to_owned())
}

fn binary(profile: &str) -> Result<PathBuf> {
    Ok(target_dir()?.join(profile).join(format!("trefoil{EXE_SUFFIX}")))
}
