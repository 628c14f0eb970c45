//! Files by their paths or by their bytes. Each function also gives its remarks on them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use levelsmith::formats::{self, Format};
use levelsmith_bridge::files::{self, Files};
use levelsmith_bridge::{self as bridge, Export, Stop};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;

use crate::crossing::{Result, to_json};
use crate::level::Level;
use crate::plan::Plan;
use crate::work;

/// A file. The files that bytes name are looked for in the working directory.
pub enum Source {
    Bytes(Vec<u8>),
    Path(PathBuf),
}

impl FromPyObject<'_, '_> for Source {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(match given.cast::<PyBytes>() {
            Ok(bytes) => Self::Bytes(bytes.as_bytes().into()),
            Err(_) => Self::Path(file(given.extract()?)),
        })
    }
}

/// Only the command means a stream by `-`.
fn file(path: PathBuf) -> PathBuf {
    if path == Path::new("-") { "./-".into() } else { path }
}

type Noted<T> = Result<(T, Vec<String>)>;

impl Source {
    fn read<T: Send + 'static>(
        self,
        py: Python<'_>,
        parse: impl FnOnce(&mut Files, &Path, &[u8]) -> levelsmith::Result<T> + Send + 'static,
    ) -> Noted<T> {
        work::run(py, move |_| {
            let mut met = Files::default();
            let parsed = match self {
                Self::Bytes(bytes) => parse(&mut met, Path::new("the data"), &bytes)?,
                Self::Path(path) => files::read(&path, |bytes| parse(&mut met, &path, bytes))?,
            };
            Ok((parsed, met.notes))
        })
    }
}

#[pyfunction]
pub fn load(py: Python<'_>, source: Source) -> Noted<Vec<Level>> {
    source.read(py, |files, path, bytes| {
        let (levels, mut origin) = (files.levels(path, bytes)?, files.clone());
        origin.notes.clear();
        let origin = Some(Arc::new(origin));
        let adopt = |level| Level { level: Arc::new(level), origin: origin.clone() };
        Ok(levels.into_iter().map(adopt).collect())
    })
}

#[pyfunction]
pub fn check_file(py: Python<'_>, source: Source, walk_past: bool) -> Noted<String> {
    source.read(py, move |files, path, bytes| {
        Ok(to_json(&match (formats::is_graph(bytes), walk_past) {
            (true, true) => vec![levelsmith::check_layable(&formats::read_graph(bytes)?)],
            (true, false) => bridge::check_file(bytes, &mut files.beside(path))?,
            (false, _) => {
                let levels = files.levels(path, bytes)?;
                levels.iter().map(bridge::check).collect::<levelsmith::Result<_>>()?
            }
        }))
    })
}

/// The value that a file gives a generator's parameter.
#[pyfunction]
pub fn content(py: Python<'_>, generator: String, key: String, source: Source) -> Noted<String> {
    source.read(py, move |files, path, bytes| {
        Ok(bridge::content_of(&generator, &key, bytes, &mut files.beside(path))?.to_string())
    })
}

#[pyfunction]
pub fn read_recipe(
    py: Python<'_>,
    source: Source,
    any_revision: bool,
) -> Noted<(Plan, Option<u64>)> {
    work::run(py, move |_| {
        let mut files = Files::default();
        let (plan, seed) = match source {
            Source::Bytes(bytes) => bridge::recipe(&bytes, any_revision)?,
            Source::Path(path) => files.recipe(&path, any_revision)?,
        };
        Ok(((plan.into(), seed.map(|seed| seed.0)), files.notes))
    })
}

/// A path, a format, the path of a tileset, and its terrains for kinds of tile.
#[derive(FromPyObject)]
pub struct Destination(PathBuf, Option<String>, Option<PathBuf>, Vec<(String, String)>);

pub fn save(
    Level { level, origin }: &Level,
    Destination(path, format, tileset, terrains): Destination,
    choices: &Export,
    stop: Stop,
) -> Result<Vec<String>> {
    let format = format.map_or_else(|| Format::of_path(&path), |name| bridge::format(&name))?;
    let mut files = origin.as_deref().cloned().unwrap_or_default();
    let mut tileset = tileset.map(|path| files.tileset(&file(path))).transpose()?;
    bridge::assign_terrains(tileset.as_mut(), terrains)?;
    files.save(level, (&path, format), choices, tileset.as_ref(), stop)?;
    Ok(files.notes)
}

#[pyfunction]
pub fn write_whole(py: Python<'_>, path: PathBuf, bytes: PyBackedBytes) -> Result<()> {
    py.detach(|| {
        let mut file = Files::default().create(&path)?;
        file.write(|out| out.write_all(&bytes))?;
        Ok(file.commit()?)
    })
}
