//! Tests the Python package, and installs it as users do.

mod stubs;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

pub use self::stubs::stubs;

const PACKAGE: &str = "bindings/python";

/// The interpreter that has the linters, maturin, and all that the tests import.
pub fn install_tools(sh: &Shell) -> Result<PathBuf> {
    crate::python_with(sh, "lint", "xtask/requirements.txt")
}

/// Puts the package among those of `python`, with the cdylib `library` as its native module.
pub fn stage(sh: &Shell, python: &Path, library: &Path) -> Result<()> {
    let script = "import sysconfig; print(sysconfig.get_path('platlib'))";
    let package = Path::new(&cmd!(sh, "{python} -c {script}").read()?).join("levelsmith");
    sh.remove_path(&package)?;
    cmd!(sh, "cp -RL {PACKAGE}/python/levelsmith {package}").quiet().run()?;
    Ok(sh.copy_file(library, package.join("_native.abi3.so"))?)
}

/// Runs the tests and the manual's examples on the cdylib `library`.
pub fn test(sh: &Shell, library: impl AsRef<Path>) -> Result<()> {
    let python = install_tools(sh)?;
    stage(sh, &python, library.as_ref())?;
    Ok(cmd!(sh, "{python} -m pytest --quiet -p no:cacheprovider {PACKAGE}").run()?)
}

/// Builds the wheel, and tries it outside the checkout.
pub fn package(sh: &Shell, profile: &str) -> Result<()> {
    let (python, wheels) = (install_tools(sh)?, sh.create_temp_dir()?);
    let (out, builds) = (wheels.path(), builds(sh)?);
    cmd!(sh, "{python} -m maturin build --locked --profile {profile} --interpreter {python}")
        .args(["--manifest-path", &format!("{PACKAGE}/Cargo.toml"), "--out"])
        .arg(out)
        .run()?;
    drop(builds);
    try_out(sh, &file_url(sh, out)?, profile)
}

/// Has pip build the last commit from its git URL, and tries that.
pub fn install_from_git(sh: &Shell, profile: &str) -> Result<()> {
    let url = format!("git+file://{}#subdirectory={PACKAGE}", sh.current_dir().display());
    try_out(sh, &url, profile)
}

/// Has pip build the source distribution, and tries that.
pub fn install_from_sdist(sh: &Shell, profile: &str) -> Result<()> {
    let (python, archives) = (install_tools(sh)?, sh.create_temp_dir()?);
    let out = archives.path();
    cmd!(sh, "{python} -m maturin sdist --manifest-path {PACKAGE}/Cargo.toml --out {out}").run()?;
    try_out(sh, &file_url(sh, out)?, profile)
}

fn file_url(sh: &Shell, folder: &Path) -> Result<String> {
    let file = sh.read_dir(folder)?.pop().context("maturin wrote nothing")?;
    Ok(format!("file://{}", file.display()))
}

/// Installs share their dependencies' builds, and leave those of the tests alone.
fn builds(sh: &Shell) -> Result<xshell::PushEnv<'_>> {
    Ok(sh.push_env("CARGO_TARGET_DIR", crate::target_dir(sh)?.join("install")))
}

/// Installs from `url` into an empty environment, and runs the README's examples there.
fn try_out(sh: &Shell, url: &str, profile: &str) -> Result<()> {
    let (package, outside) = (sh.current_dir().join(PACKAGE), sh.create_temp_dir()?);
    let (_builds, _outside) = (builds(sh)?, sh.push_dir(outside.path()));
    cmd!(sh, "python3 -m venv environment").run()?;
    let python = outside.path().join("environment/bin/python");
    cmd!(sh, "{python} -m pip install --quiet --no-compile {url} gymnasium")
        .env("MATURIN_PEP517_ARGS", format!("--profile {profile}"))
        .run()?;
    Ok(cmd!(sh, "{python} {package}/tests/examples.py {package}/README.md").run()?)
}
