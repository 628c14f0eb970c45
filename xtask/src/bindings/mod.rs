//! Builds and tests the bindings.

pub mod js;
pub mod native;
pub mod python;
mod typescript;

use anyhow::Result;
use xshell::Shell;

pub fn test(sh: &Shell, filter: &str) -> Result<()> {
    match filter {
        "js" => js::test(sh),
        "python" => python::test(sh, filter),
        _ => native::test(sh, filter),
    }
}
