//! Keys that tell when two levels are one level in disguise.
//!
//! A duplicate that slips from a training set into a test set spoils a result, while a level that
//! is dropped in error costs only one more seed. So where there is doubt, two levels are the same.
//!
//! ```
//! use levelsmith::formats::read;
//! use levelsmith_lab::canonical::key;
//!
//! let corner = key(&read(b"S..\n##G")?);
//! assert_eq!(corner, key(&read(b"#G.\n##.\n##S\n###")?));
//! assert_ne!(corner, key(&read(b"S..\n#G#")?));
//! # Ok::<(), levelsmith::Error>(())
//! ```

mod cast;
mod terrain;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};

use levelsmith::Level;
use levelsmith::params::Setting;
use levelsmith::puzzle::Brief;
use levelsmith::stealth::Rules;
use serde_json::{Value, json};
use twox_hash::XxHash3_128;

use self::cast::Cast;
use self::terrain::Terrain;

/// A 128-bit hash, the same on every machine, all of whose bits are evenly spread. Like a
/// fingerprint it is no defence against a forger, and it prints as 32 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(pub u128);

/// Both keys of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keys {
    /// Its [`key`].
    pub level: Key,
    /// Its [`terrain`].
    pub terrain: Key,
}

/// The key by which to drop duplicates.
///
/// It covers what each tile does, heights, the floors in their order, the rules, and the entities
/// with all their fields. It is the same for two levels that differ only in:
///
/// - a turn or a mirror, of all floors together;
/// - the margin of plain wall or void, and so a shift on the board;
/// - where start, goal and open doors lie, **unless** it is a puzzle or has guards, links or a door
///   that can be shut;
/// - what is derived: a puzzle's par and solution, the period of the patrols;
/// - adornments, and all that a fingerprint leaves out;
/// - how a thing is written: a default left out, a route by its corners, a power line from its
///   other end, a whole puzzle raised by some cubes.
pub fn key(level: &Level) -> Key {
    keys(level).level
}

/// The key by which to split a data set: that of the tiles and heights alone.
///
/// Levels of one [`key`] share it, and so does one map with other keys, guards, goals or rules.
pub fn terrain(level: &Level) -> Key {
    Key(Terrain::of(level).hash)
}

/// Both keys, for the work of one.
pub fn keys(level: &Level) -> Keys {
    let (terrain, cast) = (Terrain::of(level), Cast::of(level));
    let entities = terrain.turns.iter().map(|&turn| cast.hash(terrain.frame, turn)).min();
    let rules = rules(level).map_or(0, |rules| hash(&sorted_json(rules)));
    let parts = [terrain.hash, entities.expect("one turn is the least"), rules];
    Keys { level: Key(hash(&parts)), terrain: Key(terrain.hash) }
}

/// The rules in full, less what is derived. A block that cannot be read counts as it is written.
fn rules(level: &Level) -> Option<Value> {
    let written = |name| level.blocks.get(name).cloned().unwrap_or_default();
    let puzzle = level.is_puzzle().then(|| match Brief::of(level) {
        Ok(Brief { rules, void, slots, .. }) => {
            json!([rules.to_value(), void.to_value(), slots.to_value()])
        }
        Err(_) => written(Brief::BLOCK),
    });
    let stealth = levelsmith::is_guarded(level).then(|| match Rules::of(level) {
        Ok(rules) => json!(Rules { period: None, ..rules }),
        Err(_) => written(Rules::BLOCK),
    });
    (puzzle.is_some() || stealth.is_some()).then(|| json!([puzzle, stealth]))
}

fn sorted_json(mut value: Value) -> Vec<u8> {
    value.sort_all_objects();
    value.to_string().into_bytes()
}

fn hash<T: bytemuck::Pod>(numbers: &[T]) -> u128 {
    XxHash3_128::oneshot(bytemuck::cast_slice(numbers))
}

impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}
