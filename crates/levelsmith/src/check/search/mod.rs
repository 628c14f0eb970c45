//! For worlds that have no certificate: searches of their states, within a budget.

mod classes;
mod oracle;
mod shortest;

use std::hash::Hash;

use rustc_hash::FxHashMap;

pub(super) use self::classes::{Classes, Ending};
pub(super) use self::oracle::Oracle;
pub(super) use self::shortest::shortest_trap;
use super::budget::Spent;

/// What is known of each state of a search that never comes back to one.
struct Memo<S>(FxHashMap<S, Known<S>>);

enum Known<S> {
    Hopeless,
    Found,
    /// What is sought can be found from this next state.
    Via(Box<S>),
}

impl<S: Clone + Eq + Hash> Memo<S> {
    fn new() -> Self {
        Self(FxHashMap::default())
    }

    /// Whether what is sought lies at or after `start`. `expand` gives None if it lies at a state,
    /// and else the next states, of which the last is tried first.
    fn leads(
        &mut self,
        start: &S,
        mut expand: impl FnMut(&S) -> Result<Option<Vec<S>>, Spent>,
    ) -> Result<bool, Spent> {
        let (mut path, mut state) = (Vec::<(S, Vec<S>)>::new(), start.clone());
        loop {
            match self.0.get(&state) {
                Some(Known::Hopeless) => {}
                Some(_) => break,
                None => match expand(&state)? {
                    Some(next) => path.push((state, next)),
                    None => {
                        self.0.insert(state.clone(), Known::Found);
                        break;
                    }
                },
            }
            state = loop {
                let Some((_, next)) = path.last_mut() else { return Ok(false) };
                match next.pop() {
                    Some(state) => break state,
                    None => self.0.extend(path.pop().map(|(state, _)| (state, Known::Hopeless))),
                }
            };
        }
        for (before, _) in path.into_iter().rev() {
            self.0.insert(
                before.clone(),
                Known::Via(Box::new(std::mem::replace(&mut state, before))),
            );
        }
        Ok(true)
    }

    /// The states after `start` on the way that `leads` found.
    fn chain<'a>(&'a self, start: &'a S) -> impl Iterator<Item = &'a S> {
        let next = |state: &&S| match self.0.get(*state) {
            Some(Known::Via(next)) => Some(&**next),
            _ => None,
        };
        std::iter::successors(Some(start), next).skip(1)
    }
}
