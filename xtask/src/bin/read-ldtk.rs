//! Reads LDtk projects with `ldtk2`, and checks them against LDtk's schema.
//!
//! It is a program apart, so that no other task waits for these two to compile.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use serde_json::Value;

#[derive(Parser)]
struct Args {
    #[arg(long)]
    schema: Option<String>,
    projects: Vec<PathBuf>,
}

fn main() -> Result<()> {
    let (args, mut schemas) = (Args::parse(), boon::Schemas::new());
    let schema = args.schema.map(|path| boon::Compiler::new().compile(&path, &mut schemas));
    let schema = schema.transpose().map_err(|error| anyhow!("{error:#}"))?;
    for path in args.projects {
        let text = std::fs::read_to_string(&path)?;
        serde_json::from_str::<ldtk2::Ldtk>(&text).with_context(|| path.display().to_string())?;
        if let Some(schema) = schema {
            let json: Value = serde_json::from_str(&text)?;
            schemas
                .validate(&json, schema)
                .map_err(|error| anyhow!("{}: {:.2000}", path.display(), format!("{error:#}")))?;
        }
    }
    Ok(())
}
