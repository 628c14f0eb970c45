//! Shows that the player cannot run out of small keys.
//!
//! Give each lock a key of its own that the player can surely get once they have been at both its
//! ends. Then opened locks never outnumber the keys in reach, and to be left with none the player
//! must have opened the very lock of each of those keys. Follow that from the start: if it leads to
//! the goal, or to a key that no lock owns, nobody is ever stuck.
//!
//! Keys flow down the tree of dominators to their locks, so no pairs need be listed.

use levelsmith_core::Groups;

use super::{Chart, Descent};
use crate::check::budget::Budget;
use crate::check::flood::{Flood, Halt};
use crate::check::player::Player;
use crate::check::world::{NONE, Term};

pub(in crate::check) enum Balance {
    /// Every play can still be won. If it is thorough, it can also still reach all that any can.
    Sound { is_thorough: bool },
    /// No proof. A trap, if there is one, is likely to spend its keys among these places.
    Doubtful(Vec<bool>),
}

/// A lock between two wards. It draws its key at the first.
type Ends = [u32; 2];

struct Ledger<'a> {
    descent: &'a Descent,
    locks: Vec<Ends>,
    /// For each ward, the keys that it is sure of and no lock owns.
    spare: Vec<u32>,
    /// For each ward, the keys that it draws from the wards that dominate it.
    drawn: Vec<u32>,
}

pub(in crate::check) fn balance(
    chart: &Chart,
    start: &Player<'_>,
    utmost: &Flood<'_>,
    budget: &mut Budget,
) -> Balance {
    let Some((key, locks)) = list_locks(&chart.descent, utmost) else {
        return Balance::Doubtful(Vec::new());
    };
    let Some(key) = key else { return Balance::Sound { is_thorough: true } };
    let Some(spare) = count_keys(&chart.descent, key, start, utmost, budget) else {
        return Balance::Doubtful(Vec::new());
    };
    let mut ledger = Ledger { descent: &chart.descent, drawn: vec![0; spare.len()], spare, locks };
    let ends = Groups::new(ledger.locks.as_flattened(), ledger.spare.len() as u32);
    let children = chart.descent.children();
    let keyless = ledger.match_keys(&ends, &children, budget).err();

    let mut flood = Flood::new(start.clone(), Halt::AtSpending);
    let seat = |ward: u32| chart.descent.seats[ward as usize];
    keyless.into_iter().flatten().for_each(|ward| flood.reach(seat(ward), 0));
    let mut has_spare = false;
    while let Some(place) = flood.search_next() {
        let ward = chart.descent.ward(place);
        if place == seat(ward) {
            has_spare |= ledger.spare[ward as usize] > 0;
            ledger
                .debtors(ward, &ends, &children)
                .for_each(|(other, _)| flood.reach(seat(other), 0));
        }
    }
    match keyless {
        None if has_spare || flood.goal.is_some() => {
            Balance::Sound { is_thorough: has_spare || flood.order.len() == utmost.order.len() }
        }
        _ => Balance::Doubtful((0..start.world.places()).map(|place| flood.has(place)).collect()),
    }
}

/// The one contested item, and its locks. None unless each takes one of it and joins two wards.
fn list_locks(descent: &Descent, utmost: &Flood<'_>) -> Option<(Option<u32>, Vec<Ends>)> {
    let world = utmost.player.world;
    let (mut key, mut locks) = (None, vec![[NONE; 2]; world.locks.len()]);
    // Opening a door and stepping back leaves the way through it free.
    let is_step_back = |way: u32| {
        let (from, to) = (world.way(way).from, world.way(way).to);
        from == to
            && way > 0
            && world.way(way - 1).from == from
            && world.terms(way - 1) == world.terms(way)
    };
    for (number, way) in (0..).zip(&world.ways) {
        let terms = world.terms(number);
        let mut contested = terms.iter().filter(|&&term| world.contested_lock(term).is_some());
        if let Some(&Term::Item { item, count, spent, lock }) = contested.next()
            && utmost.has(way.from)
            && !is_step_back(number)
            && terms.iter().all(|&term| utmost.meets(term))
        {
            let [a, b] = [way.from, way.to].map(|place| descent.ward(place));
            let (ends, before) = ([a.max(b), a.min(b)], &mut locks[lock? as usize]);
            let is_plain = (count, spent) == (1, 1)
                && *key.get_or_insert(item) == item
                && contested.next().is_none();
            (is_plain && [[NONE; 2], ends].contains(before)).then(|| *before = ends)?;
        }
    }
    locks.retain(|ends| ends[0] != NONE);
    Some((key, locks))
}

/// For each ward, the keys that the player can get from there without spending any. Each is counted
/// at the highest such ward that is known.
fn count_keys(
    descent: &Descent,
    key: u32,
    start: &Player<'_>,
    utmost: &Flood<'_>,
    budget: &mut Budget,
) -> Option<Vec<u32>> {
    let (world, dominators) = (start.world, &descent.dominators);
    let mut sureties = vec![NONE; descent.seats.len()];
    let mut keys = vec![0; sureties.len()];
    // For each item, a ward from which all that has been found of it so far is sure.
    let mut sources = vec![Some(0); world.item_names.len()];
    (sureties[0], keys[0]) = (0, start.held[key as usize] as u32);
    budget.spend(world.bulk()).ok()?;
    for &place in &utmost.order {
        let ward = descent.ward(place);
        if sureties[ward as usize] == NONE {
            let way = utmost.via[place as usize];
            let before = sureties[descent.ward(world.way(way).from) as usize];
            let surety = world.terms(way).iter().try_fold(before, |surety, term| match *term {
                Term::Item { item, .. } if item == key => None,
                Term::Item { item, .. } => dominators.later(surety, sources[item as usize]?),
                Term::Switch { .. } => Some(surety),
            });
            sureties[ward as usize] =
                surety.filter(|&surety| dominators.dominates(surety, ward)).unwrap_or(ward);
        }
        let surety = sureties[ward as usize];
        for item in
            world.pickups_at(place).iter().map(|&pickup| world.pickups[pickup as usize].kind)
        {
            keys[surety as usize] += u32::from(item == key);
            sources[item as usize] =
                sources[item as usize].and_then(|source| dominators.later(source, surety));
        }
    }
    Some(keys)
}

/// How one ward can let another have a key that it has been counting on.
#[derive(Clone, Copy)]
enum Shift {
    /// It draws one more from above.
    Up,
    /// A ward below draws one less.
    Down,
    /// This lock draws at its other end.
    Across(u32),
}

impl Ledger<'_> {
    /// Finds every lock a key, or gives the ends of one that has none.
    fn match_keys(
        &mut self,
        ends: &Groups,
        children: &Groups,
        budget: &mut Budget,
    ) -> Result<(), Ends> {
        let dominators = &self.descent.dominators;
        // A lock of which one end dominates the other loses nothing by drawing at the later one.
        let mut undecided = Vec::new();
        for (number, lock) in self.locks.iter_mut().enumerate() {
            match dominators.dominates(lock[1], lock[0]) {
                true => self.drawn[lock[0] as usize] += 1,
                false => undecided.push((number, std::mem::replace(lock, [NONE; 2]))),
            }
        }
        for ward in (0..self.spare.len()).rev() {
            let own = self.spare[ward].min(self.drawn[ward]);
            (self.spare[ward], self.drawn[ward]) = (self.spare[ward] - own, self.drawn[ward] - own);
            if ward > 0 {
                self.drawn[dominators.parent(ward as u32) as usize] += self.drawn[ward];
            }
        }
        if self.drawn[0] > 0 {
            return Err([0, 0]);
        }

        let mut marks = vec![usize::MAX; if undecided.is_empty() { 0 } else { self.spare.len() }];
        for (number, [a, b]) in undecided {
            // Each entry: a ward, the entry that it came from, and how.
            let mut queue = vec![(a, None), (b, None)];
            let mut index = 0;
            while self.spare[queue.get(index).ok_or([a, b])?.0 as usize] == 0 {
                let (ward, mut tried) = (queue[index].0, 4);
                for (next, shift) in self.debtors(ward, ends, children) {
                    if std::mem::replace(&mut marks[next as usize], number) != number
                        && next != a
                        && next != b
                    {
                        queue.push((next, Some((index, shift))));
                    }
                }
                tried += ends.members(ward).len() + children.members(ward).len();
                budget.spend(tried as u64).map_err(|_| [a, b])?;
                index += 1;
            }
            self.spare[queue[index].0 as usize] -= 1;
            while let (ward, Some((before, shift))) = queue[index] {
                match shift {
                    Shift::Up => self.drawn[queue[before].0 as usize] += 1,
                    Shift::Down => self.drawn[ward as usize] -= 1,
                    Shift::Across(lock) => self.locks[lock as usize].reverse(),
                }
                index = before;
            }
            self.locks[number] = if index == 0 { [a, b] } else { [b, a] };
        }
        Ok(())
    }

    /// The wards that must have been reached too, if `ward` has and no key is left.
    fn debtors(
        &self,
        ward: u32,
        ends: &Groups,
        children: &Groups,
    ) -> impl Iterator<Item = (u32, Shift)> {
        let below = children.members(ward).iter().filter(|&&child| self.drawn[child as usize] > 0);
        let own = ends
            .members(ward)
            .iter()
            .map(|end| end / 2)
            .filter(move |&lock| self.locks[lock as usize][0] == ward);
        [(self.descent.dominators.parent(ward), Shift::Up)]
            .into_iter()
            .chain(below.map(|&child| (child, Shift::Down)))
            .chain(own.map(|lock| (self.locks[lock as usize][1], Shift::Across(lock))))
    }
}
