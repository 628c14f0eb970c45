//! The driver: the one place where a level is tried again.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::level::{Properties, Recipe};
use crate::{Attempt, Blueprint, Error, Generator, Level, Rejection, Result, Seed, Size};

/// What the attempts at one level may [charge](Attempt::charge).
const WORK: u64 = 1 << 32;

/// Checked parameters of any generator, ready to make levels.
pub struct Plan {
    generator: &'static str,
    revision: u32,
    params: Arc<Properties>,
    blueprint: Box<dyn Blueprint>,
}

impl Plan {
    pub(crate) fn new<G: Generator>(params: &G) -> Result<Self> {
        let recipe = Arc::new(params.to_recipe()?);
        Ok(Self {
            generator: G::NAME,
            revision: G::REVISION,
            params: recipe,
            blueprint: params.blueprint()?,
        })
    }

    /// The size of its levels.
    pub fn size(&self) -> Size {
        self.blueprint.size()
    }

    /// The level of `seed`: a number, or any text.
    ///
    /// # Errors
    /// [`ErrorKind::Budget`](crate::ErrorKind::Budget) if no attempt met the parameters, with
    /// the constraint that failed most.
    pub fn generate(&self, seed: impl Into<Seed>) -> Result<Level> {
        self.drive(seed.into(), |attempt| self.blueprint.attempt(attempt))
    }

    /// The same, with each attempt made by `make`, which may watch it.
    pub(crate) fn drive(
        &self,
        origin: Seed,
        mut make: impl FnMut(Attempt) -> Result<Level, Rejection>,
    ) -> Result<Level> {
        let (work, mut attempts) = (AtomicU64::new(WORK), 0);
        let mut rejections: Vec<(Rejection, u64)> = Vec::new();
        for number in (0..self.blueprint.attempts()).take_while(|_| work.load(Relaxed) > 0) {
            attempts += 1;
            let seed = if number == 0 { origin } else { origin.fork("retry").at(number as i64) };
            match make(Attempt { seed, origin, number, work: &work }) {
                Ok(mut level) => {
                    level.recipe = Some(self.recipe(origin));
                    return Ok(level);
                }
                Err(rejection) => match rejections.iter_mut().find(|seen| seen.0 == rejection) {
                    Some((_, times)) => *times += 1,
                    None => rejections.push((rejection, 1)),
                },
            }
        }
        let (Rejection { cause, help, param }, times) =
            rejections.into_iter().max_by_key(|&(_, times)| times).expect("there was an attempt");
        let message = format!(
            "no {} for seed {origin}: in {times} of {attempts} attempts, {cause}",
            self.generator
        );
        Err(Error::budget(message).with_help(help).blaming(param))
    }

    /// The recipe of the level of `seed`.
    pub fn recipe(&self, seed: Seed) -> Recipe {
        Recipe {
            generator: self.generator.into(),
            revision: self.revision,
            seed,
            params: self.params.clone(),
        }
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan")
            .field("generator", &self.generator)
            .field("params", &self.params)
            .finish()
    }
}
