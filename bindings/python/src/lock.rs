//! Keeps two runs out of one data set. The system frees the lock of a process that dies.

use std::fs::{File, TryLockError};
use std::path::PathBuf;

use pyo3::prelude::*;

#[pyclass(frozen, module = "levelsmith._native")]
pub struct Lock(Option<File>);

#[pymethods]
impl Lock {
    /// None if another has it. Where nothing can be written, or locked, nobody is kept out.
    #[staticmethod]
    fn take(path: PathBuf) -> Option<Self> {
        let file = File::options().write(true).create(true).truncate(false).open(path).ok();
        match file.as_ref().map(File::try_lock) {
            Some(Err(TryLockError::WouldBlock)) => None,
            _ => Some(Self(file)),
        }
    }

    /// To close the file would not do, since a child that was forked meanwhile has it open too.
    fn release(&self) {
        let _ = self.0.as_ref().map(File::unlock);
    }
}
