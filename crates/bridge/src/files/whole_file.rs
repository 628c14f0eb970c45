//! Files that are written whole or not at all.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use tempfile::{PathPersistError, TempPath};

use super::{Fault, Files};

/// The bytes that are gathered for one write.
pub const BUFFER_BYTES: usize = 1 << 16;

/// The drafts that exist, for an interrupt to remove.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A draft beside its destination, which it replaces only on [`WholeFile::commit`].
#[derive(Debug)]
pub struct WholeFile {
    out: BufWriter<File>,
    /// As the user wrote it.
    path: PathBuf,
    /// None for a device or a pipe, which cannot be replaced.
    draft: Option<Draft>,
}

#[derive(Debug)]
struct Draft {
    path: TempPath,
    destination: PathBuf,
    _listed: Listed,
}

/// A path's place in `DRAFTS`.
#[derive(Debug)]
struct Listed(PathBuf);

impl Files {
    /// Begins the file at `path`, unless it is one that this job must keep.
    pub fn create(&self, path: &Path) -> Result<WholeFile, Fault> {
        let (file, draft) =
            open(self, path).map_err(|error| Fault::writing(path.display(), error))?;
        Ok(WholeFile {
            out: BufWriter::with_capacity(BUFFER_BYTES, file),
            path: path.into(),
            draft,
        })
    }
}

impl WholeFile {
    /// Adds what `write` writes. Errors name the file.
    pub fn write(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Fault> {
        write(&mut self.out).map_err(|error| Fault::writing(self.path.display(), error))
    }

    /// Where it will lie, unless it is a device or a pipe.
    pub fn place(&self) -> Option<&Path> {
        self.draft.as_ref().map(|_| self.path.as_path())
    }

    /// Puts it in its place.
    pub fn commit(self) -> Result<(), Fault> {
        self.settle(TempPath::persist)
    }

    /// Gives way to a file that has appeared in its place meanwhile.
    pub(super) fn commit_if_absent(self) -> Result<(), Fault> {
        self.settle(|draft, destination| match draft.persist_noclobber(destination) {
            Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
            other => other,
        })
    }

    fn settle(
        mut self,
        persist: fn(TempPath, PathBuf) -> Result<(), PathPersistError>,
    ) -> Result<(), Fault> {
        self.write(|out| out.flush())?;
        drop(self.out);
        let Some(Draft { path, destination, _listed }) = self.draft else { return Ok(()) };
        persist(path, destination)
            .map_err(|failure| Fault::writing(self.path.display(), failure.error))
    }
}

fn open(files: &Files, path: &Path) -> io::Result<(File, Option<Draft>)> {
    let existing = fs::symlink_metadata(path).ok().map(|_| fs::metadata(path)).transpose()?;
    let destination = match &existing {
        Some(other) if !other.is_file() => {
            return Ok((File::options().write(true).open(path)?, None));
        }
        // Renaming over a file needs no right to write to it, but the user means that to count.
        Some(file) if file.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Some(_) => fs::canonicalize(path)?,
        None => path.into(),
    };
    if let Some(reason) = files.kept.get(&destination) {
        return Err(io::Error::other(format!("{reason}; give the output another name")));
    }

    files.before_draft.iter().for_each(|call| call());
    let mut drafts = locked(&DRAFTS);
    let folder = destination.parent().unwrap_or(&destination);
    // A batch uses one name again and again, which the file system finds faster than new ones.
    static TOKEN: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(()));
    // A forked process inherits the token.
    let token = *TOKEN ^ u64::from(std::process::id());
    let mut names = (0..).map(|number| folder.join(format!(".levelsmith-{token:x}-{number}")));
    let is_free = |path: &PathBuf| drafts.iter().all(|draft| draft.file_name() != path.file_name());
    let path = names.find(is_free).expect("there are more names than drafts");
    let (file, path) = (File::create_new(&path)?, TempPath::try_from_path(path)?);
    if let Some(existing) = existing {
        file.set_permissions(existing.permissions())?;
    }
    drafts.push(path.to_path_buf());
    Ok((file, Some(Draft { _listed: Listed(path.to_path_buf()), path, destination })))
}

fn locked<T>(list: &Mutex<T>) -> MutexGuard<'_, T> {
    list.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Drop for Listed {
    fn drop(&mut self) {
        locked(&DRAFTS).retain(|path| *path != self.0);
    }
}

/// Removes every draft of this process, and lets no new one appear until `exit` is over.
pub fn remove_drafts_and(exit: impl FnOnce()) {
    let drafts = locked(&DRAFTS);
    for path in drafts.iter() {
        let _ = fs::remove_file(path);
    }
    exit();
}
