//! Runs the Rust examples of the manual as doctests.
#![doc = include_str!("../../README.md")]
#![doc = include_str!("../../docs/library.md")]
#![doc = include_str!("../../docs/paths.md")]
#![doc = include_str!("../../docs/colliders.md")]
#![doc = include_str!("../../docs/own-dungeons.md")]
#![doc = include_str!("../../docs/stealth.md")]
#![doc = include_str!("../../docs/checking.md")]
#![doc = include_str!("../../docs/studio-caves.md")]
