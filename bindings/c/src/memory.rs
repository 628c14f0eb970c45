//! Pointers that are taken from C, and memory that is handed to it.

use std::ffi::{CStr, CString, c_char, c_void};
use std::mem::ManuallyDrop;
use std::slice;

use levelsmith::Error;
use levelsmith::params::Params;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::status::{Failure, LsStatus, Result, call};

unsafe extern "C" {
    safe fn calloc(count: usize, size: usize) -> *mut c_void;
    fn free(memory: *mut c_void);
}

fn verify<T>(name: &str, pointer: *const T) -> Result {
    match pointer {
        _ if pointer.is_null() => Err(Failure::argument(name, "is a null pointer")),
        _ if !pointer.is_aligned() => Err(Failure::argument(name, "is not aligned")),
        _ => Ok(()),
    }
}

/// The header lets threads share it, and `object_mut` and `release` let them pass it on.
pub unsafe fn object<'a, T: Sync>(name: &str, pointer: *const T) -> Result<&'a T> {
    verify(name, pointer).map(|()| &*pointer)
}

pub unsafe fn object_mut<'a, T: Send>(name: &str, pointer: *mut T) -> Result<&'a mut T> {
    verify(name, pointer).map(|()| &mut *pointer)
}

pub unsafe fn array<'a, T>(name: &str, pointer: *const T, length: usize) -> Result<&'a [T]> {
    match length {
        0 => Ok(&[]),
        _ if length > isize::MAX as usize / size_of::<T>() => {
            Err(Failure::argument(name, format!("cannot have a length of {length}")))
        }
        _ => verify(name, pointer).map(|()| slice::from_raw_parts(pointer, length)),
    }
}

/// The first `needed` elements of the caller's array, zeroed. Zero must be a value of `T`.
pub unsafe fn room<'a, T>(
    name: &str,
    pointer: *mut T,
    capacity: usize,
    needed: usize,
) -> Result<&'a mut [T]> {
    if capacity < needed {
        return Err(Failure::argument(
            name,
            format!("has room for {capacity}, but needs {needed}"),
        ));
    }
    if needed == 0 {
        return Ok(&mut []);
    }
    verify(name, pointer)?;
    pointer.write_bytes(0, needed);
    Ok(slice::from_raw_parts_mut(pointer, needed))
}

pub unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Result<&'a str> {
    verify(name, pointer)?;
    let refusal = |error| Failure::argument(name, format!("is not UTF-8: {error}"));
    CStr::from_ptr(pointer).to_str().map_err(refusal)
}

pub unsafe fn from_json<T: DeserializeOwned>(name: &str, pointer: *const c_char) -> Result<T> {
    let refusal = |error| Error::input(format!("`{name}`: {error}")).blaming(name);
    Ok(serde_json::from_str(text(name, pointer)?).map_err(refusal)?)
}

pub unsafe fn settings<P: Params>(pointer: *const c_char) -> Result<P> {
    Ok(levelsmith_bridge::settings(&from_json("settings", pointer)?)?)
}

pub fn nth<'a, T>(all: &'a [T], index: usize, what: &str) -> Result<&'a T> {
    let refusal = || format!("is {index}, but the number of {what} is {}", all.len());
    all.get(index).ok_or_else(|| Failure::argument("index", refusal()))
}

/// A place for a result, zeroed, so that it holds no stale pointer after a failure.
pub unsafe fn place<'a, T>(name: &str, pointer: *mut T) -> Result<&'a mut T> {
    Ok(&mut room(name, pointer, 1, 1)?[0])
}

/// The body of a function with one result.
pub unsafe fn give<T>(name: &str, out: *mut T, make: impl FnOnce() -> Result<T>) -> LsStatus {
    call(|| {
        let out = place(name, out)?;
        make().map(|value| *out = value)
    })
}

pub unsafe fn give_object<T>(
    name: &str,
    out: *mut *mut T,
    make: impl FnOnce() -> Result<T>,
) -> LsStatus {
    give(name, out, || make().map(|object| Box::into_raw(object.into())))
}

pub unsafe fn give_json<T: Serialize>(
    json: *mut *mut c_char,
    make: impl FnOnce() -> Result<T>,
) -> LsStatus {
    give("json", json, || to_json(&make()?))
}

pub unsafe fn release<T: Send>(object: *mut T) {
    if !object.is_null() {
        drop(Box::from_raw(object));
    }
}

pub fn to_json(data: &impl Serialize) -> Result<*mut c_char> {
    to_text(&serde_json::to_string(data).expect("it is plain data"))
}

pub fn to_text(text: &str) -> Result<*mut c_char> {
    let mut copy = Gift::<u8>::zeros(text.len())?;
    copy.cells().copy_from_slice(text.as_bytes());
    Ok(copy.hand_out().cast())
}

/// An array of whole numbers on its way to C, with a 0 after it.
pub struct Gift<T>(*mut T, usize);

impl<T: Copy + Into<i64>> Gift<T> {
    pub fn zeros(length: usize) -> Result<Self> {
        let memory = calloc(length + 1, size_of::<T>());
        if memory.is_null() {
            let refusal =
                Error::input(format!("an array of {length} cells does not fit in memory"));
            return Err(Failure(LsStatus::Resources, refusal));
        }
        #[cfg(target_os = "linux")]
        ask_for_huge_pages(memory, length * size_of::<T>());
        Ok(Self(memory.cast(), length))
    }

    pub fn cells(&mut self) -> &mut [T] {
        // SAFETY: that many were allocated and zeroed, and nobody else has them yet.
        unsafe { slice::from_raw_parts_mut(self.0, self.1) }
    }

    pub fn hand_out(self) -> *mut T {
        ManuallyDrop::new(self).0
    }
}

impl<T> Drop for Gift<T> {
    fn drop(&mut self) {
        // SAFETY: it is from `calloc`.
        unsafe { free(self.0.cast()) }
    }
}

/// Faults of small pages would take longer than making the levels that fill them.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages(memory: *mut c_void, bytes: usize) {
    const HUGE: usize = 2 << 20;
    let margin = memory.align_offset(HUGE);
    if let whole @ 1.. = bytes.saturating_sub(margin) / HUGE * HUGE {
        // SAFETY: these pages lie within the allocation, and advice changes no byte of them.
        unsafe { libc::madvise(memory.byte_add(margin), whole, libc::MADV_HUGEPAGE) };
    }
}

/// C would take a 0 within the text for its end.
pub fn terminated(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).expect("no 0 is left")
}

/// Frees text or an array that the library handed out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ls_free(memory: *mut c_void) {
    free(memory);
}
