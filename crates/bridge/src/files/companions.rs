//! Writes the files that belong beside a level's file. One that is there already is never replaced.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use levelsmith::Error;
use levelsmith::formats::Companion;

use super::{Fault, Files, WholeFile, absolute};

/// The companions of one job's outputs. Those that are dropped before they are committed leave no trace.
#[derive(Debug)]
pub struct Companions {
    outputs: Vec<PathBuf>,
    seen: HashSet<PathBuf>,
    drafts: Vec<WholeFile>,
}

impl Companions {
    /// None yet. None may have the name of one of the `outputs`.
    pub fn beside<'a>(outputs: impl IntoIterator<Item = &'a Path>) -> Self {
        let outputs = outputs.into_iter().map(PathBuf::from).collect();
        Self { outputs, seen: HashSet::new(), drafts: Vec::new() }
    }

    /// Drafts those that are missing, and remarks on others. `main` is the level's file, unless that is a stream.
    pub fn draft(
        &mut self,
        files: &Files,
        companions: Vec<Companion>,
        main: Option<&Path>,
    ) -> Result<Vec<String>, Fault> {
        let mut notes = Vec::new();
        for Companion { name, bytes, .. } in companions {
            let Some(path) = main.map(|main| main.with_file_name(&name)) else {
                notes.push(format!(
                    "this refers to {name}, which is written only beside a file; use -o"
                ));
                continue;
            };
            if !self.seen.insert(path.clone()) {
                continue;
            }
            if self.outputs.iter().any(|output| absolute(output) == absolute(&path)) {
                let error = Error::input("this name is needed for a file that the map refers to");
                return Err(error
                    .with_help("give the output another name")
                    .at(path.display())
                    .into());
            }
            if fs::symlink_metadata(&path).is_err() {
                let mut file = files.create(&path)?;
                file.write(|out| out.write_all(&bytes).and_then(|()| out.flush()))?;
                self.drafts.push(file);
            } else if !holds(&path, &bytes) {
                let path = path.display();
                notes.push(format!("{path} differs from levelsmith's own and is kept; delete it to get the original"));
            }
        }
        Ok(notes)
    }

    /// Puts the drafts in their places.
    pub fn commit(&mut self) -> Result<(), Fault> {
        self.drafts.drain(..).try_for_each(WholeFile::commit_if_absent)
    }
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|saved| saved == bytes)
}
