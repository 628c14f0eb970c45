//! A design that is ready to be played.

use levelsmith::wording::counted;
use levelsmith::{Error, Level, Result};
use twox_hash::XxHash3_128;

use super::invitation::{self, Task};
use super::order::{cycle, order};
use super::tells::tells;
use super::{Design, blind};

/// A finished design, with its levels as the players get them.
#[derive(Clone, Debug)]
pub struct Study {
    design: Design,
    id: String,
    pub(super) tutorials: Vec<Task>,
    /// In the design's order.
    pub(super) levels: Vec<Task>,
    /// Places in `levels`, by their ids: an order that owes nothing to origins or to the designer's list.
    lot: Vec<usize>,
}

/// The first hexadecimal digits of a hash.
fn id_of(text: &str, digits: usize) -> String {
    format!("{:032x}", XxHash3_128::oneshot(text.as_bytes()))[..digits].into()
}

impl Study {
    /// Refuses a design with fewer than two test levels, one level twice, or one that cannot be played.
    pub fn new(design: Design) -> Result<Self> {
        design.verify(2)?;
        let mut known: Vec<(String, &str)> = Vec::new();
        let mut task = |list: &str, name, advice: &str, level: &Level| {
            let fault = |error: Error| error.at(format!("{name:?}")).blaming(list);
            let level = blind(level).map_err(fault)?;
            let id = id_of(&format!("{} {}", design.seed, level.fingerprint()), 10);
            if let Some((_, twin)) = known.iter().find(|(other, _)| *other == id) {
                return Err(fault(Error::input(format!("it is the same level as {twin:?}"))));
            }
            known.push((id.clone(), name));
            Ok(Task { id, advice: advice.into(), level })
        };
        let tutorials = (design.tutorials.iter())
            .map(|one| task("tutorials", &one.name, &one.advice, &one.level))
            .collect::<Result<Vec<_>>>()?;
        let levels = (design.levels.iter())
            .map(|one| task("levels", &one.name, "", &one.level))
            .collect::<Result<Vec<_>>>()?;
        let mut lot: Vec<usize> = (0..levels.len()).collect();
        lot.sort_by_key(|&level| &levels[level].id);

        // Origins must stay out of it: there are so few ways to mark levels that a player could try all.
        let tasks = tutorials.iter().chain(lot.iter().map(|&level| &levels[level]));
        let ids: String = tasks.map(|task| &*task.id).collect();
        let id = id_of(&format!("{} {} {ids}", design.cap, tutorials.len()), 16);
        Ok(Self { design, id, tutorials, levels, lot })
    }

    /// Reads a study file.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        Self::new(Design::read(bytes)?)
    }

    /// What it was made from.
    pub fn design(&self) -> &Design {
        &self.design
    }

    /// What results call it. That follows from the seed, the cap and the levels, so the title,
    /// names, advice, origins and number of players may change while it is being played.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The places in the design's `levels`, in the order of play of each player.
    pub fn orders(&self) -> Vec<Vec<usize>> {
        (1..=self.design.players).map(|player| self.order(player)).collect()
    }

    pub(super) fn order(&self, player: u32) -> Vec<usize> {
        order(self.lot.len(), player).into_iter().map(|place| self.lot[place]).collect()
    }

    /// For each player, text for [`Invitation::open`](super::Invitation::open) that is safe in an address.
    pub fn invitations(&self) -> Result<Vec<String>> {
        let levels = self.lot.iter().map(|&level| self.levels[level].clone()).collect();
        invitation::codes(
            &self.id,
            self.design.cap,
            self.tutorials.clone(),
            levels,
            self.design.players,
        )
    }

    /// What would weaken the study, though it can be run.
    pub fn warnings(&self) -> Vec<String> {
        let (players, count) = (self.design.players as usize, self.levels.len());
        let uneven = (players % count != 0).then(|| {
            let (players, cycle) = (counted(players as u64, "player"), cycle(count));
            format!("With {players}, some levels come first more often than others. Invite a multiple of {cycle}.")
        });
        uneven.into_iter().chain(tells(self)).collect()
    }
}
