//! Files by Godot's paths, also inside an exported game.

use std::path::PathBuf;

use godot::classes::file_access::ModeFlags;
use godot::classes::{Engine, FileAccess};
use godot::global::push_warning;
use godot::prelude::*;
use levelsmith::formats::{Folder, Format};
use levelsmith::{Error, Level, Result};
use levelsmith_bridge::files::{Fault, Files};
use levelsmith_bridge::{Export, NEVER};

/// The folder of a file that is being read.
pub struct Beside<'a>(&'a GString);

impl Beside<'_> {
    /// Where a path in that file leads.
    pub fn locate(&self, path: &str) -> GString {
        let path = GString::from(path);
        let from_here = self.0.get_base_dir().path_join(&path).simplify_path();
        if path.is_absolute_path() { path } else { from_here }
    }
}

impl Folder for Beside<'_> {
    fn load(&mut self, path: &str) -> Result<Vec<u8>> {
        bytes(&self.locate(path))
    }

    fn note(&mut self, remark: &str) {
        warn(remark);
    }
}

pub fn warn(remark: &str) {
    push_warning(&[format!("levelsmith: {remark}").to_variant()]);
}

/// What `interpret` makes of a file.
pub fn read<T>(
    path: &GString,
    interpret: impl FnOnce(&[u8], &mut Beside) -> Result<T>,
) -> Result<T> {
    interpret(&bytes(path)?, &mut Beside(path)).map_err(|error| error.at(path))
}

fn bytes(path: &GString) -> Result<Vec<u8>> {
    let file = FileAccess::open(path, ModeFlags::READ).ok_or_else(|| {
        let cause = godot::global::error_string(FileAccess::get_open_error().ord().into());
        Error::input(format!("cannot read {path}: {cause}"))
    })?;
    Ok(file.get_buffer(file.get_length() as i64).to_vec())
}

/// Writes a level's file whole, and those of its companions that are not there yet.
pub fn save(level: &Level, path: &GString, choices: &Export) -> Result<(), Fault> {
    let mut project = Engine::singleton().get_singleton("ProjectSettings").expect("it is built in");
    let file = PathBuf::from(project.call("globalize_path", vslice![path]).to_string());
    let mut files = Files::default();
    files.save(level, (&file, Format::of_path(&file)?), choices, None, NEVER)?;
    files.notes.iter().for_each(|remark| warn(remark));
    Ok(())
}
