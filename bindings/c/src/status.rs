//! Failures, and the wall that panics do not pass.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use levelsmith::{Error, ErrorKind};

use crate::memory::terminated;

/// How a call went. Only `LS_STATUS_OK` is 0.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum LsStatus {
    /// It is done.
    Ok,
    /// A parameter, a setting or a file is wrong.
    Input,
    /// The parameters are valid, but no level met them within the work budget.
    Budget,
    /// A pointer is NULL, an array too short, an index too large, or text not UTF-8.
    Argument,
    /// There was no memory for the result, or no thread.
    Resources,
    /// A fault of levelsmith. Free the objects that the call was changing.
    Internal,
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

pub struct Failure(pub LsStatus, pub Error);

impl Failure {
    pub fn argument(name: &str, fault: impl std::fmt::Display) -> Self {
        Self(LsStatus::Argument, Error::input(format!("`{name}` {fault}")).blaming(name))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let is_budget = error.kind() == ErrorKind::Budget;
        Self(if is_budget { LsStatus::Budget } else { LsStatus::Input }, error)
    }
}

thread_local! {
    /// The message, the help and the parameter.
    static LAST: RefCell<Option<[CString; 3]>> = const { RefCell::new(None) };
}

/// Runs the body of an exported function.
pub fn call(body: impl FnOnce() -> Result) -> LsStatus {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Failure(LsStatus::Internal, Error::input(format!("a fault of levelsmith: {text}"))))
    });
    let Err(Failure(status, error)) = outcome else { return LsStatus::Ok };
    let parts = [Some(error.message()), error.help(), error.param()];
    let parts = parts.map(|part| terminated(part.unwrap_or_default()));
    // A thread that is ending has nowhere to keep them, and gets the status alone.
    LAST.try_with(|last| last.replace(Some(parts))).ok();
    status
}

fn last(part: usize) -> *const c_char {
    let text = LAST.try_with(|last| last.borrow().as_ref().map(|parts| parts[part].as_ptr()));
    text.ok().flatten().unwrap_or(c"".as_ptr())
}

/// The cause of this thread's latest failure, or "". It is lent until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn ls_error_message() -> *const c_char {
    last(0)
}

/// The same for what to do about it.
#[unsafe(no_mangle)]
pub extern "C" fn ls_error_help() -> *const c_char {
    last(1)
}

/// The same for the name of the parameter or argument at fault.
#[unsafe(no_mangle)]
pub extern "C" fn ls_error_param() -> *const c_char {
    last(2)
}
