//! Builds the npm package.

use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::typescript;
use crate::cross::{self, WASM};

/// Leaves the package in `bindings/js`, with its code in `dist`.
pub fn build(sh: &Shell, profile: &str) -> Result<()> {
    install_tools(sh)?;
    let (package, target) = (Path::new("bindings/js"), crate::target_dir(sh)?);
    {
        let _toolchain = cross::toolchain(sh)?;
        cmd!(
            sh,
            "cargo build --locked --package levelsmith-wasm --target {WASM} --profile {profile}"
        )
        .run()?;
    }
    let folder = if matches!(profile, "dev" | "test") { "debug" } else { profile };
    let (wasm, dist) =
        (target.join(WASM).join(folder).join("levelsmith_wasm.wasm"), package.join("dist"));
    sh.remove_path(&dist)?;
    cmd!(sh, "cargo run --quiet --locked --package bindgen-wasm -- {wasm} {dist}").run()?;
    sh.copy_file(dist.join("raw.d.ts"), package.join("ts"))?;
    sh.write_file(package.join("ts/declared.ts"), typescript::declarations())?;
    Ok(cmd!(sh, "npx tsc --project {package}").run()?)
}

pub fn test(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "node --test bindings/js/tests").run()?)
}

/// Installs what the lock file lists, unless that is done.
pub fn install_tools(sh: &Shell) -> Result<()> {
    let (wanted, installed) = (sh.read_file("package-lock.json")?, "node_modules/.installed");
    if sh.read_file(installed).ok().as_ref() != Some(&wanted) {
        cmd!(sh, "npm ci --no-audit --no-fund")
            .run()
            .context("this task needs Node 20 or later")?;
        sh.write_file(installed, wanted)?;
    }
    Ok(())
}
