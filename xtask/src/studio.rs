//! Builds, serves and tests the studio.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::bindings::js;

#[derive(clap::Args)]
pub struct Args {
    /// Only write studio/dist, which any static host can serve from any sub-path
    #[arg(long)]
    build: bool,
    /// The port to serve on; if it is taken, the next free one is used
    #[arg(long, default_value_t = 4173, conflicts_with = "build")]
    port: u16,
    /// Cargo's profile for the WebAssembly; `dev` builds quickly and runs slowly
    #[arg(long, default_value = "web")]
    profile: String,
}

pub fn run(sh: &Shell, args: &Args) -> Result<()> {
    js::build(sh, &args.profile)?;
    build(sh)?;
    if !args.build {
        let port = args.port.to_string();
        cmd!(sh, "npx vite preview studio --host 127.0.0.1 --port {port}").run()?;
    }
    Ok(())
}

/// Writes `studio/dist`. Like all that follows, it needs the npm package to be built.
fn build(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "npx vite build studio --logLevel warn").run()?)
}

/// Builds the studio, and runs one of Playwright's projects on it in Chromium: `tests`, `shots`,
/// which writes `docs/screens`, or `bench`. Results are compared with those of `levelsmith`.
pub fn test(sh: &Shell, project: &str, levelsmith: &Path) -> Result<()> {
    build(sh)?;
    let playwright = cmd!(sh, "npx playwright test --config studio --project {project}");
    Ok(playwright.env("LEVELSMITH", levelsmith).run()?)
}
