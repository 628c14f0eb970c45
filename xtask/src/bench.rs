//! Builds every interface for release, and has each timed.

use std::ffi::OsString;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::bindings::{js, native, python, shared};
use crate::{accept, python_with, studio, target_dir};

/// In one build, so that the libraries are compiled once.
const PACKAGES: [&str; 4] = ["bench", "levelsmith-cli", "levelsmith-c", "levelsmith-python"];

pub fn run(sh: &Shell, filter: &str) -> Result<()> {
    let packages = PACKAGES.map(|name| format!("--package={name}"));
    cmd!(sh, "cargo build --locked --release {packages...}").run()?;
    js::build(sh, "web")?;
    cmd!(sh, "npx tsc --project xtask/bench").run()?;
    let (built, ours) = (target_dir(sh)?.join("release"), python::install_tools(sh)?);
    python::stage(sh, &ours, &built.join(shared("levelsmith_python")))?;

    let set = |name, words: &[OsString]| sh.set_var(name, words.join("\n".as_ref()));
    set("LEVELSMITH_PYTHON", &[ours.clone().into(), "xtask/bench/bindings.py".into()]);
    set("LEVELSMITH_C", &[native::bench(sh, &built)?.into()]);
    set("LEVELSMITH_NODE", &["node".into(), "xtask/bench/dist/wasm.js".into()]);
    match accept::godot::command(sh, &sh.create_dir(target_dir(sh)?.join("accept/tools"))?) {
        Ok(words) => set("LEVELSMITH_GODOT", &words),
        Err(error) => eprintln!("Godot will not be timed: {error:#}"),
    }

    let peers = python_with(sh, "peers", "xtask/bench/requirements.txt")?;
    cmd!(sh, "{built}/bench {built}/levelsmith {peers} {filter}").run()?;
    if "data sets".contains(&filter.to_lowercase()) {
        cmd!(sh, "{ours} xtask/bench/datasets.py").run()?;
    }
    if "studio".contains(&filter.to_lowercase()) {
        studio::test(sh, "bench", &built.join("levelsmith"))?;
    }
    Ok(())
}
