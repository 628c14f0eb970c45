//! Failures in Godot's way: an error in the debugger, and an empty result or an error code.

use std::cell::RefCell;

use godot::global::{Error as Code, push_error};
use godot::prelude::*;
use levelsmith::{Error, ErrorKind, Result};
use serde_json::{Value, json};

thread_local! {
    static LAST: RefCell<Option<Error>> = const { RefCell::new(None) };
}

/// The result of `job`, or else null, zero or an empty one.
pub fn attempt<T: Default>(job: impl FnOnce() -> Result<T>) -> T {
    let result = job();
    if let Err(error) = &result {
        push_error(&[format!("levelsmith: {error}").to_variant()]);
    }
    LAST.set(result.as_ref().err().cloned());
    result.unwrap_or_default()
}

/// `OK`, or else `failure`.
pub fn code(failure: Code, job: impl FnOnce() -> Result<()>) -> Code {
    if attempt(|| job().map(|()| true)) { Code::OK } else { failure }
}

/// Why this thread's latest call failed. It has no fields if that went well.
pub fn last() -> Value {
    LAST.with_borrow(|last| match last {
        None => json!({}),
        Some(error) => json!({
            "kind": if error.kind() == ErrorKind::Budget { "budget" } else { "input" },
            "message": error.message(),
            "help": error.help().unwrap_or_default(),
            "param": error.param().unwrap_or_default(),
        }),
    })
}
