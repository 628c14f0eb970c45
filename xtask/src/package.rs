//! Installs the command and the wheel as users do, outside the checkout.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::bindings::python;

const LIBRARIES: [&str; 6] = [
    "levelsmith-core",
    "levelsmith-formats",
    "levelsmith-stealth",
    "levelsmith",
    "levelsmith-bridge",
    "levelsmith-lab",
];
const COMMAND: &str = "levelsmith-cli";

pub fn run(sh: &Shell, is_thorough: bool) -> Result<()> {
    // An install shows that nothing is missing, and needs no optimising.
    command(sh, is_thorough)?;
    python::package(sh, "dev")?;
    if is_thorough {
        python::install_from_git(sh, "dev")?;
        python::install_from_sdist(sh, "dev")?;
    }
    Ok(())
}

fn command(sh: &Shell, also_from_git: bool) -> Result<()> {
    let (checkout, target, outside) =
        (sh.current_dir(), crate::target_dir(sh)?, sh.create_temp_dir()?);
    cmd!(sh, "cargo package --locked --no-verify --allow-dirty").run()?;
    let id = cmd!(sh, "cargo pkgid {COMMAND}").read()?;
    let version = id.rsplit('@').next().unwrap_or_default();

    let _outside = sh.push_dir(outside.path());
    let _builds = sh.push_env("CARGO_TARGET_DIR", target.join("install"));
    for name in LIBRARIES.into_iter().chain([COMMAND]) {
        cmd!(sh, "tar --extract --file {target}/package/{name}-{version}.crate").run()?;
    }
    // The packages ask the registry for each other, so they are pointed at these copies.
    let patches = LIBRARIES.map(|name| {
        format!(
            "--config=patch.crates-io.{name}.path='{}/{name}-{version}'",
            outside.path().display()
        )
    });
    cmd!(
        sh,
        "cargo install --quiet --debug --root from-packages --path {COMMAND}-{version} {patches...}"
    )
    .run()?;
    try_out(sh, &outside.path().join("from-packages"))?;
    if !also_from_git {
        return Ok(());
    }
    cmd!(
        sh,
        "cargo install --quiet --debug --locked --root from-git --git file://{checkout} {COMMAND}"
    )
    .run()?;
    try_out(sh, &outside.path().join("from-git"))
}

fn try_out(sh: &Shell, root: &Path) -> Result<()> {
    let levelsmith = root.join("bin/levelsmith");
    cmd!(sh, "{levelsmith} cave --seed 7 -o {root}/cave.json -o {root}/cave.png").run()?;
    cmd!(sh, "{levelsmith} dungeon --seed 7 -o {root}/dungeon.json -o {root}/dungeon.png").run()?;
    for file in ["cave.json", "cave.png", "dungeon.json"] {
        let verdict = cmd!(sh, "{levelsmith} check {root}/{file}").read()?;
        ensure!(verdict.starts_with("proved"), "{file}: {verdict}");
    }
    Ok(())
}
