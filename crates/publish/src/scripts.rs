//! The simulation's scripts, minified. They give the same hashes, and errors name the same lines.

use std::collections::BTreeSet;

use trefoil_core::Diagnostic;
use trefoil_engine::Scripts;
use trefoil_engine::bridge::LineTable;

use crate::memo::Memo;
use crate::{code, minify};

pub fn minify(scripts: &mut Scripts, memo: &Memo) -> Result<(), Diagnostic> {
    if scripts.code.is_empty() {
        return Ok(());
    }
    let (code, lines): (String, Vec<u32>) =
        memo.value("scripts", &[scripts.code.as_bytes()], || {
            let small =
                minify::script(&scripts.code).map_err(|why| code::fault("A script", &why))?;
            Ok((small.code, small.lines))
        })?;
    let mut table = LineTable::default();
    for line in lines {
        table.push(origin(scripts, line as usize));
    }
    scripts.lines = table;
    scripts.code = format!("{code}\n//# sourceURL={}\n", LineTable::BUNDLE_NAME);
    Ok(())
}

/// The paths of the scripts, and of the files of packages, that are in the bundle.
pub fn files(scripts: &Scripts) -> BTreeSet<&str> {
    let lines = 1..=scripts.code.lines().count();
    lines.filter_map(|line| Some(origin(scripts, line)?.0)).collect()
}

fn origin(scripts: &Scripts, line: usize) -> Option<(&str, u32)> {
    scripts.lines.locate(&format!("{}:{line}", LineTable::BUNDLE_NAME))
}
