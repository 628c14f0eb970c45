//! levelsmith for C. The comments on what is exported are those of `include/levelsmith.h`, whose
//! opening states the rules that make every call sound.
#![allow(clippy::missing_safety_doc, reason = "the header states the same rules for all")]
#![allow(unsafe_op_in_unsafe_fn, reason = "nearly every line reads a pointer under those rules")]

mod status;

mod memory;

mod threads;

mod making;

mod level;

mod judge;

mod files;

mod formats;

mod guards;
