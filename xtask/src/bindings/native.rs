//! Builds and tests the native bindings.

use anyhow::{Result, bail};
use xshell::Shell;

pub fn test(_sh: &Shell, _filter: &str) -> Result<()> {
    bail!("not written yet")
}
