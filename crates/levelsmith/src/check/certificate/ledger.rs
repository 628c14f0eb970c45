//! Shows that the player cannot run out of small keys.
//!
//! Give each lock a key of its own that the player can surely get once they have been at both its
//! ends. Then opened locks never outnumber the keys in reach, and to be left with none the player
//! must have opened the very lock of each of those keys. Follow that from the start: if it leads to
//! the goal, or to a key that no lock owns, nobody is ever stuck.
//!
//! With several kinds of key, a player who is stuck has run out of some, and has opened every lock in
//! reach of the others. Each such case is followed.
//!
//! Keys flow down the tree of dominators to their locks, so no pairs need be listed.

use levelsmith_core::Groups;
use smallvec::SmallVec;

use super::{Chart, Descent};
use crate::check::budget::Budget;
use crate::check::flood::{Flood, GIVEN, Halt};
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

/// The most kinds of contested item.
const MAX_KINDS: usize = 4;

/// The keys and locks of one kind.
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
    let (world, descent) = (start.world, &chart.descent);
    let Some(kinds) = list_locks(descent, utmost).filter(|kinds| kinds.len() <= MAX_KINDS) else {
        return Balance::Doubtful(Vec::new());
    };
    if kinds.is_empty() {
        return Balance::Sound { is_thorough: true };
    }
    let children = descent.children();
    let open = |(key, locks): (u32, Vec<Ends>)| {
        let spare = count_keys(descent, key, start, utmost);
        let ends = Groups::new(locks.as_flattened(), spare.len() as u32);
        let mut ledger = Ledger { descent, drawn: vec![0; spare.len()], spare, locks };
        let keyless = ledger.match_keys(&ends, &children, budget).err();
        (key, ledger, ends, keyless)
    };
    let ledgers: SmallVec<[_; 1]> = kinds.into_iter().map(open).collect();

    let (seat, mut is_thorough) = (|ward: u32| descent.seats[ward as usize], true);
    for case in (1..1u32 << ledgers.len()).rev() {
        let run_out = || {
            ledgers
                .iter()
                .enumerate()
                .filter(|(kind, _)| case >> kind & 1 == 1)
                .map(|(_, ledger)| ledger)
        };
        let mut flood = Flood::new(start.clone(), Halt::AtSpending);
        let mut keyless = run_out().filter_map(|ledger| ledger.3).flatten().peekable();
        let is_matched = keyless.peek().is_none();
        keyless.for_each(|ward| flood.reach(seat(ward), GIVEN));
        let mut has_spare = false;
        while let Some(place) = flood.search_next() {
            let ward = descent.ward(place);
            for (_, ledger, ends, _) in run_out().filter(|_| place == seat(ward)) {
                has_spare |= ledger.spare[ward as usize] > 0;
                ledger
                    .debtors(ward, ends, &children)
                    .for_each(|(other, _)| flood.reach(seat(other), GIVEN));
            }
            while let Some(way) = flood.halted.pop() {
                let is_key_left = |term: &Term| !matches!(*term, Term::Item { item, .. } if run_out().any(|ledger| ledger.0 == item));
                if world.terms(way).iter().all(|term| is_key_left(term) && utmost.meets(*term)) {
                    flood.reach(world.way(way).to, way);
                }
            }
        }
        if !is_matched || !has_spare && flood.goal.is_none() {
            return Balance::Doubtful((0..world.places()).map(|place| flood.has(place)).collect());
        }
        is_thorough &= has_spare || flood.order.len() == utmost.order.len();
    }
    Balance::Sound { is_thorough }
}

/// Each contested item with its locks. None unless each lock takes one item and joins two wards.
fn list_locks(descent: &Descent, utmost: &Flood<'_>) -> Option<Vec<(u32, Vec<Ends>)>> {
    let world = utmost.player.world;
    let (mut kinds, mut known) = (Vec::<(u32, Vec<Ends>)>::new(), vec![None; world.locks.len()]);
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
            let (ends, before) =
                ([a.max(b), a.min(b)], known[lock? as usize].replace([a.max(b), a.min(b)]));
            let is_plain =
                (count, spent) == (1, 1) && contested.next().is_none() && kinds.len() <= MAX_KINDS;
            (is_plain && before.is_none_or(|before| before == ends)).then_some(())?;
            match kinds.iter_mut().find(|kind| kind.0 == item) {
                Some((_, locks)) => locks.extend(before.is_none().then_some(ends)),
                None => kinds.push((item, vec![ends])),
            }
        }
    }
    Some(kinds)
}

/// For each ward, the keys that the player can get from there without spending any. Each is counted
/// at the highest such ward that is known.
fn count_keys(descent: &Descent, key: u32, start: &Player<'_>, utmost: &Flood<'_>) -> Vec<u32> {
    let (world, dominators) = (start.world, &descent.dominators);
    let mut sureties = vec![NONE; descent.seats.len()];
    let mut keys = vec![0; sureties.len()];
    // For each item, a ward from which all that has been found of it so far is sure.
    let mut sources = vec![Some(0); world.item_names.len()];
    (sureties[0], keys[0]) = (0, start.held[key as usize] as u32);
    for &place in &utmost.order {
        let ward = descent.ward(place);
        if sureties[ward as usize] == NONE {
            let way = utmost.via[place as usize];
            let before = sureties[descent.ward(world.way(way).from) as usize];
            let surety = world.terms(way).iter().try_fold(before, |surety, term| match *term {
                Term::Item { item, .. } if world.is_contested[item as usize] => None,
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
    keys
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
