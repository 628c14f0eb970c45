//! Files by Godot's paths, also inside an exported game.

use std::fs;
use std::path::{Path, PathBuf};

use godot::classes::file_access::ModeFlags;
use godot::classes::{Engine, FileAccess};
use godot::global::push_warning;
use godot::prelude::*;
use levelsmith::formats::Folder;
use levelsmith::{Error, Result};
use levelsmith_bridge::Exported;

/// The folder of a file that is being read.
pub struct Beside<'a>(&'a GString);

impl Folder for Beside<'_> {
    fn load(&mut self, path: &str) -> Result<Vec<u8>> {
        let path = GString::from(path);
        let from_here = self.0.get_base_dir().path_join(&path).simplify_path();
        bytes(if path.is_absolute_path() { &path } else { &from_here })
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

/// Writes a level's file, and those of its companions that are not there yet.
pub fn write(path: &GString, exported: &Exported) -> Result<()> {
    let mut project = Engine::singleton().get_singleton("ProjectSettings").expect("it is built in");
    let file = PathBuf::from(project.call("globalize_path", vslice![path]).to_string());
    let companions = exported.companions.iter();
    let companions = companions.map(|other| (file.with_file_name(&other.name), &*other.bytes));
    let written = (companions.filter(|(file, _)| !file.exists()))
        .try_for_each(|(file, bytes)| write_whole(&file, bytes))
        .and_then(|()| write_whole(&file, &exported.bytes));
    written.map_err(|error| Error::input(format!("cannot write {path}: {error}")))
}

fn write_whole(file: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let mut draft = file.as_os_str().to_owned();
    draft.push(format!(".{:?}.part", std::thread::current().id()));
    fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, file)).inspect_err(|_| {
        fs::remove_file(&draft).ok();
    })
}
