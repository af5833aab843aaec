//! What `cargo xtask kit` runs: writes the kit into the template.

use std::{fs, io};

fn main() -> io::Result<()> {
    for (path, bytes) in trefoil_kit::files() {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&path, &bytes)?;
        println!("{:>7} bytes  {}", bytes.len(), path.file_name().unwrap_or_default().display());
    }
    Ok(())
}
