//! The WebAssembly of the npm package. Only `../ts` calls it, with arguments of the right types.
//!
//! Plain data crosses as JSON, which engines parse faster than they can be asked to build objects.

mod caves;
mod cities;
mod crossing;
mod faults;
mod files;
mod guards;
mod level;
mod making;
mod puzzles;
mod quests;
mod studies;
