//! Writes the files that belong beside a level's file. One that is there already is never replaced.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use levelsmith::Error;
use levelsmith::formats::Companion;

use super::sinks::Notes;
use super::{Outputs, Target, absolute};
use crate::failure::Failure;
use crate::whole_file::WholeFile;

pub struct Companions<'a> {
    outputs: &'a Outputs,
    seen: HashSet<PathBuf>,
    drafts: Vec<WholeFile>,
}

impl<'a> Companions<'a> {
    pub fn new(outputs: &'a Outputs) -> Self {
        Self { outputs, seen: HashSet::new(), drafts: Vec::new() }
    }

    /// `main` is the level's file, unless that is a stream.
    pub fn draft(
        &mut self,
        companions: Vec<Companion>,
        main: Option<&Path>,
        notes: &mut Notes,
    ) -> Result<(), Failure> {
        for Companion { name, bytes, .. } in companions {
            let Some(path) = main.map(|main| main.with_file_name(&name)) else {
                notes.say(format!(
                    "this refers to {name}, which is written only beside a file; use -o"
                ));
                continue;
            };
            if !self.seen.insert(path.clone()) {
                continue;
            }
            let is_it = |target: &Target| matches!(target, Target::File(other) if absolute(other) == absolute(&path));
            if self.outputs.all.iter().any(|output| is_it(&output.target)) {
                let error = Error::input("this name is needed for a file that the map refers to");
                return Err(error
                    .with_help("give the output another name")
                    .at(path.display())
                    .into());
            }
            if fs::symlink_metadata(&path).is_err() {
                let mut file = WholeFile::create(&path)?;
                file.write(|out| out.write_all(&bytes).and_then(|()| out.flush()))?;
                self.drafts.push(file);
            } else if !holds(&path, &bytes) {
                let path = path.display();
                notes.say(format!("{path} differs from levelsmith's own and is kept; delete it to get the original"));
            }
        }
        Ok(())
    }

    pub fn commit(&mut self) -> Result<(), Failure> {
        self.drafts.drain(..).try_for_each(WholeFile::commit_if_absent)
    }
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|saved| saved == bytes)
}
