//! The files of this run. Remarks on them go to stderr, and an interrupt leaves no draft behind.

use std::path::Path;
use std::sync::{LazyLock, Mutex, Once, PoisonError};

use levelsmith::{Level, Result};
pub use levelsmith_bridge::files::{BUFFER_BYTES, WholeFile, name, read};
use levelsmith_bridge::files::{Files, remove_drafts_and};

use crate::failure::{Failure, note};

static FILES: LazyLock<Mutex<Files>> = LazyLock::new(|| {
    let mut files = Files::default();
    files.before_draft = Some(watch_for_interrupts);
    Mutex::new(files)
});

pub fn with<T>(work: impl FnOnce(&mut Files) -> T) -> T {
    let mut files = FILES.lock().unwrap_or_else(PoisonError::into_inner);
    let result = work(&mut files);
    files.notes.drain(..).for_each(|remark| note(format_args!("note: {remark}")));
    result
}

/// The levels in `bytes`, which are those of the file at `path`.
pub fn levels(path: &Path, bytes: &[u8]) -> Result<Vec<Level>> {
    with(|files| files.levels(path, bytes))
}

pub fn create(path: &Path) -> Result<WholeFile, Failure> {
    Ok(with(|files| files.create(path))?)
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let mut file = create(path)?;
    file.write(|out| out.write_all(bytes))?;
    Ok(file.commit()?)
}

fn watch_for_interrupts() {
    static WATCH: Once = Once::new();
    WATCH.call_once(|| {
        let exit = || remove_drafts_and(|| std::process::exit(130));
        // This fails in a background job, which ignores Ctrl-C, and then that stands.
        let _ = ctrlc::try_set_handler(exit);
        #[cfg(unix)]
        if let Ok(mut signals) = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM])
        {
            std::thread::spawn(move || signals.forever().for_each(|_| exit()));
        }
    });
}
