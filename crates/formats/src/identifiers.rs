//! Names for editors that take only ASCII letters, digits and `_`.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

pub(crate) fn is_identifier(name: &str) -> bool {
    identifier(name) == name
}

/// The nearest to `name`.
pub(crate) fn identifier(name: &str) -> String {
    let words =
        name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    match words.collect::<Vec<_>>().join("_") {
        joined if joined.starts_with(|first: char| first.is_ascii_alphabetic()) => joined,
        joined if joined.is_empty() => "unnamed".into(),
        joined => format!("n{joined}"),
    }
}

/// Gives out identifiers that differ in more than case: `door`, `door_2`.
#[derive(Default)]
pub(crate) struct Identifiers(HashMap<String, u32>);

impl Identifiers {
    pub fn claim(&mut self, name: &str) -> String {
        let stem = identifier(name);
        loop {
            let count = self.0.entry(stem.to_lowercase()).or_default();
            *count += 1;
            if *count == 1 {
                return stem;
            }
            let numbered = format!("{stem}_{count}");
            if let Entry::Vacant(free) = self.0.entry(numbered.to_lowercase()) {
                free.insert(1);
                return numbered;
            }
        }
    }
}
