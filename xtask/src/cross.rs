//! Shows that a seed gives one level on every processor.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

const ARM: &str = "aarch64-unknown-linux-gnu";
pub const WASM: &str = "wasm32-unknown-unknown";

/// The compiler that conda-forge has both targets for.
const CONDA_RUST: &str = "1.94.0";

const KERNEL: &[&str] = &["--package", "levelsmith-core", "--lib"];
const CATALOG: &[&str] = &["--package", "levelsmith", "--test", "catalog", "every_seed"];

/// The kernel beside a plain automaton, and the catalog of seeds. In wasm, the npm package's tests have the catalog.
const SUITES: [(&str, &[&str]); 3] = [(ARM, KERNEL), (ARM, CATALOG), (WASM, KERNEL)];

/// These save minutes of compiling. No test here writes a file.
const QUICK: [&str; 2] = [
    "--config=profile.test.opt-level=1",
    "--config=profile.test.package.levelsmith-formats.opt-level=0",
];

pub fn run(sh: &Shell) -> Result<()> {
    cmd!(sh, "qemu-aarch64 --version")
        .ignore_stdout()
        .run()
        .context("install qemu-user and gcc-aarch64-linux-gnu")?;
    other_targets(sh)?;
    if cfg!(target_arch = "x86_64") {
        // One has AVX2, the next SSE4.2, and the last only SSE2.
        for processor in ["Haswell-v4", "Nehalem", "qemu64"] {
            let tested = crate::TESTED;
            let runner = format!("qemu-x86_64 -cpu {processor},check=off");
            cmd!(sh, "cargo test {tested...} --test catalog every_seed")
                .env(setting("x86_64-unknown-linux-gnu", "RUNNER"), runner)
                .run()?;
        }
    }
    Ok(())
}

/// Where other targets are built, so that they and the tests need not wait for each other.
pub fn builds(sh: &Shell) -> Result<PathBuf> {
    Ok(crate::target_dir(sh)?.join("cross"))
}

fn other_targets(sh: &Shell) -> Result<()> {
    let _toolchain = toolchain(sh)?;
    let _builds = sh.push_env("CARGO_TARGET_DIR", builds(sh)?);
    sh.set_var(setting(ARM, "LINKER"), "aarch64-linux-gnu-gcc");
    sh.set_var(setting(ARM, "RUNNER"), "qemu-aarch64 -L /usr/aarch64-linux-gnu");
    // In wasm the harness prints nothing, but a failed test traps, and Node then exits with 1.
    let script = "process.exit(new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(process.argv[1]))).exports.main())";
    let wasm_runner = format!("target.{WASM}.runner=['node', '--eval', '{script}']");
    for (target, suite) in SUITES {
        cmd!(
            sh,
            "cargo --config {wasm_runner} {QUICK...} test --locked --target {target} {suite...}"
        )
        .run()?;
    }
    Ok(())
}

fn setting(target: &str, name: &str) -> String {
    format!("CARGO_TARGET_{}_{name}", target.to_uppercase().replace('-', "_"))
}

/// Makes `cargo` one that has the other targets, for as long as the result lives.
pub fn toolchain(sh: &Shell) -> Result<Option<xshell::PushEnv<'_>>> {
    borrowed_toolchain(sh)?.map(|bin| crate::first_on_path(sh, &bin)).transpose()
}

/// The programs of a compiler from conda-forge, where rustup cannot add the targets to ours.
fn borrowed_toolchain(sh: &Shell) -> Result<Option<PathBuf>> {
    let prefix = crate::target_dir(sh)?.join("conda-rust");
    if !prefix.join("bin/cargo").exists() {
        if cmd!(sh, "rustup target add {ARM} {WASM}").ignore_stderr().run().is_ok() {
            return Ok(None);
        }
        let packages = ["rust".into(), format!("rust-std-{ARM}"), format!("rust-std-{WASM}")]
            .map(|name| format!("{name}={CONDA_RUST}"));
        cmd!(
            sh,
            "micromamba create --yes --quiet --prefix {prefix} --channel conda-forge {packages...}"
        )
        .run()
        .context("neither rustup nor micromamba could provide the ARM and wasm targets")?;
    }
    Ok(Some(prefix.join("bin")))
}
