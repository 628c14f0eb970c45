//! Tiled and pytmx.

use anyhow::{Result, bail};

use super::Trial;

pub fn run(_: &Trial) -> Result<()> {
    bail!("not written yet")
}
