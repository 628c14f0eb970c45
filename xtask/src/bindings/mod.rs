//! Builds and tests the bindings.

pub mod js;
pub mod native;
pub mod python;
mod typescript;

use anyhow::Result;
use xshell::{Shell, cmd};

/// The name of a shared library on this system.
pub fn shared(name: &str) -> String {
    format!("{}{name}{}", std::env::consts::DLL_PREFIX, std::env::consts::DLL_SUFFIX)
}

/// Tests the native library of the language called `filter`, or with "" of each.
pub fn test(sh: &Shell, filter: &str) -> Result<()> {
    // With a test among the targets, features are those of `cargo test`, whose build then serves.
    let (tested, built) = (crate::TESTED, crate::target_dir(sh)?.join("debug"));
    cmd!(sh, "cargo build {tested...} --profile test --lib --test command").run()?;
    if ["", "python"].contains(&filter) {
        python::test(sh, built.join(shared("levelsmith_python")))?;
    }
    if filter != "python" {
        native::test(sh, &built, filter)?;
    }
    Ok(())
}
