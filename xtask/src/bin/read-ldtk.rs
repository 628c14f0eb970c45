//! Reads LDtk projects with `ldtk2`. It is a program apart, so that no other task waits for that
//! crate to compile.

use anyhow::{Context, Result};

fn main() -> Result<()> {
    for path in std::env::args().skip(1) {
        serde_json::from_str::<ldtk2::Ldtk>(&std::fs::read_to_string(&path)?).context(path)?;
    }
    Ok(())
}
