//! Files that are written whole or not at all.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, Once, PoisonError};

use tempfile::{PathPersistError, TempPath};

use crate::failure::Failure;
use crate::output::BUFFER_BYTES;

/// The drafts that exist, for an interrupt to remove.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The user's art that this run has met, and for each file why it stays.
static KEPT: Mutex<BTreeMap<PathBuf, &str>> = Mutex::new(BTreeMap::new());

/// Has every output refuse to replace the file at `path`, with this reason.
pub fn keep(path: &Path, reason: &'static str) {
    locked(&KEPT).extend(fs::canonicalize(path).map(|path| (path, reason)));
}

/// A draft beside its destination, which it replaces only on [`WholeFile::commit`].
pub struct WholeFile {
    out: BufWriter<File>,
    /// As the user wrote it.
    path: PathBuf,
    /// None for a device or a pipe, which cannot be replaced.
    draft: Option<Draft>,
}

struct Draft {
    path: TempPath,
    destination: PathBuf,
    _listed: Listed,
}

/// A path's place in `DRAFTS`.
struct Listed(PathBuf);

impl WholeFile {
    pub fn create(path: &Path) -> Result<Self, Failure> {
        let (file, draft) = open(path).map_err(|error| Failure::writing(path.display(), error))?;
        Ok(Self { out: BufWriter::with_capacity(BUFFER_BYTES, file), path: path.into(), draft })
    }

    pub fn write(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        write(&mut self.out).map_err(|error| Failure::writing(self.path.display(), error))
    }

    /// Where it will lie, unless it is a device or a pipe.
    pub fn place(&self) -> Option<&Path> {
        self.draft.as_ref().map(|_| self.path.as_path())
    }

    pub fn commit(self) -> Result<(), Failure> {
        self.settle(TempPath::persist)
    }

    /// Gives way to a file that has appeared in its place meanwhile.
    pub fn commit_if_absent(self) -> Result<(), Failure> {
        self.settle(|draft, destination| match draft.persist_noclobber(destination) {
            Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
            other => other,
        })
    }

    fn settle(
        mut self,
        persist: fn(TempPath, PathBuf) -> Result<(), PathPersistError>,
    ) -> Result<(), Failure> {
        self.write(|out| out.flush())?;
        drop(self.out);
        let Some(Draft { path, destination, _listed }) = self.draft else { return Ok(()) };
        persist(path, destination)
            .map_err(|failure| Failure::writing(self.path.display(), failure.error))
    }
}

fn open(path: &Path) -> io::Result<(File, Option<Draft>)> {
    let existing = fs::symlink_metadata(path).ok().map(|_| fs::metadata(path)).transpose()?;
    let destination = match &existing {
        Some(other) if !other.is_file() => {
            return Ok((File::options().write(true).open(path)?, None));
        }
        // Renaming over a file needs no right to write to it, but the user means that to count.
        Some(file) if file.permissions().readonly() => {
            return Err(io::Error::other("the file is read-only"));
        }
        Some(_) => fs::canonicalize(path)?,
        None => path.into(),
    };
    if let Some(reason) = locked(&KEPT).get(&destination) {
        return Err(io::Error::other(format!("{reason}; give the output another name")));
    }

    static WATCH: Once = Once::new();
    WATCH.call_once(watch_for_interrupts);
    let mut drafts = locked(&DRAFTS);
    let folder = destination.parent().unwrap_or(&destination);
    // A batch uses one name again and again, which the file system finds faster than new ones.
    static TOKEN: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(()));
    let mut names = (0..).map(|number| folder.join(format!(".levelsmith-{:x}-{number}", *TOKEN)));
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

fn watch_for_interrupts() {
    // This fails in a background job, which ignores Ctrl-C, and then that stands.
    let _ = ctrlc::try_set_handler(remove_drafts_and_exit);
    #[cfg(unix)]
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM]) {
        std::thread::spawn(move || signals.forever().for_each(|_| remove_drafts_and_exit()));
    }
}

fn remove_drafts_and_exit() {
    // The lock is held to the end, so that no new draft appears.
    let drafts = locked(&DRAFTS);
    for path in drafts.iter() {
        let _ = fs::remove_file(path);
    }
    std::process::exit(130);
}
