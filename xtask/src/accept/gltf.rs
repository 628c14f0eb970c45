//! The Khronos Group's glTF validator, from npm.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::cmd;

use super::Trial;

const VALIDATOR: &str = "gltf-validator@2.0.0-dev.3.10";

/// Prints a line with the issues of each file.
const SCRIPT: &str = "
    const files = process.argv.slice(1).map((path) => new Uint8Array(fs.readFileSync(path)));
    Promise.all(files.map((bytes) => require('gltf-validator').validateBytes(bytes, { maxIssues: 0 })))
        .then((reports) => reports.forEach((report) => console.log(JSON.stringify(report.issues))));";

pub fn run(trial: &Trial) -> Result<()> {
    let (sh, home) = (trial.sh, &trial.sh.create_dir(trial.tools.join(VALIDATOR))?);
    if !home.join("node_modules/gltf-validator").exists() {
        cmd!(sh, "npm install --prefix {home} --no-audit --no-fund --ignore-scripts {VALIDATOR}")
            .run()?;
    }
    let export = |sample: &_| trial.export(sample, &format!("{}.glb", sample.name), &[]);
    let files = trial.samples.iter().map(export).collect::<Result<Vec<_>>>()?;

    // The validator must be able to object: here, to a length that no longer fits.
    let (spoilt, mut bytes) = (trial.folder.join("spoilt.glb"), sh.read_binary_file(&files[0])?);
    bytes.extend([0; 4]);
    sh.write_file(&spoilt, bytes)?;

    let (_home, paths) = (sh.push_dir(home), &files);
    let printed = cmd!(sh, "node -e {SCRIPT} {paths...} {spoilt}").quiet().read()?;
    let mut reports =
        printed.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?;
    let is_clean = |report: &Value| report["numErrors"] == 0 && report["numWarnings"] == 0;
    ensure!(!is_clean(&reports.pop().context("there is no report")?), "a spoilt file passed");
    ensure!(reports.len() == files.len(), "not every file has a report");
    for (file, report) in files.iter().zip(&reports) {
        ensure!(is_clean(report), "{}: {report:#}", file.display());
    }
    Ok(())
}
