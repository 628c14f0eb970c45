//! Builds, serves and tests the studio.

use anyhow::{Result, bail};
use xshell::Shell;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_sh: &Shell, _args: &Args) -> Result<()> {
    bail!("not written yet")
}
