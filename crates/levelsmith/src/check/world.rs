//! What is left of a level or a room graph once walking is taken out: places, and ways with terms.

use std::ops::Range;

use levelsmith_core::Groups;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::level::{Need, SwitchState};

/// The same for places, ways, items, locks and switches.
pub(super) const NONE: u32 = u32::MAX;

/// A way in one direction. `site` is the builder's own number for it.
#[derive(Clone, Debug)]
pub(crate) struct Way {
    pub from: u32,
    pub to: u32,
    pub site: u32,
    terms: Range<u32>,
}

/// One condition of a way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    /// `count` must be held. If there is a lock, `spent` are used up, and that ends all its terms.
    Item {
        item: u32,
        count: i64,
        spent: i64,
        lock: Option<u32>,
    },
    Switch {
        switch: u32,
        is: bool,
    },
}

/// An item that lies in a place, or a spot at which a switch can be flipped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fixture {
    pub place: u32,
    /// The item or the switch.
    pub kind: u32,
    pub site: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Start {
    pub place: u32,
    pub holds: Vec<u32>,
    pub site: u32,
}

pub(crate) struct World<'a> {
    pub is_goal: Vec<bool>,
    pub starts: Vec<Start>,
    pub ways: Vec<Way>,
    /// Only those of items that some way needs.
    pub pickups: Vec<Fixture>,
    pub levers: Vec<Fixture>,
    pub item_names: Vec<&'a str>,
    pub switch_names: Vec<&'a str>,
    /// For each item, whether using it up in one place can leave too few for another. All other
    /// items only ever open ways.
    pub is_contested: Vec<bool>,
    /// For each lock, its terms.
    pub locks: Vec<Terms>,
    terms: Vec<Term>,
    ways_from: Groups,
    pickups_at: Groups,
    levers_at: Groups,
}

impl World<'_> {
    pub fn places(&self) -> u32 {
        self.is_goal.len() as u32
    }

    /// The same world, which borrows nothing: its items and switches have only their numbers.
    pub fn nameless(self) -> World<'static> {
        let [item_names, switch_names] =
            [self.item_names, self.switch_names].map(|names| vec![""; names.len()]);
        World {
            item_names,
            switch_names,
            is_goal: self.is_goal,
            starts: self.starts,
            ways: self.ways,
            pickups: self.pickups,
            levers: self.levers,
            is_contested: self.is_contested,
            locks: self.locks,
            terms: self.terms,
            ways_from: self.ways_from,
            pickups_at: self.pickups_at,
            levers_at: self.levers_at,
        }
    }

    /// The work of one pass over it.
    pub fn bulk(&self) -> u64 {
        (32 + self.is_goal.len()
            + self.ways.len()
            + self.terms.len()
            + self.pickups.len()
            + self.levers.len()) as u64
    }

    #[inline]
    pub fn way(&self, way: u32) -> &Way {
        &self.ways[way as usize]
    }

    #[inline]
    pub fn terms(&self, way: u32) -> &[Term] {
        let Range { start, end } = self.way(way).terms;
        &self.terms[start as usize..end as usize]
    }

    #[inline]
    pub fn ways_from(&self, place: u32) -> &[u32] {
        self.ways_from.members(place)
    }

    #[inline]
    pub fn pickups_at(&self, place: u32) -> &[u32] {
        self.pickups_at.members(place)
    }

    #[inline]
    pub fn levers_at(&self, place: u32) -> &[u32] {
        self.levers_at.members(place)
    }

    /// The items that opening `lock` uses up, and how many of each.
    #[inline]
    pub fn price(&self, lock: u32) -> impl Iterator<Item = (u32, i64)> {
        let Range { start, end } = self.locks[lock as usize];
        self.terms[start as usize..end as usize].iter().filter_map(|term| match *term {
            Term::Item { item, spent, .. } => Some((item, spent)),
            Term::Switch { .. } => None,
        })
    }

    /// For each way, whether it lacks a way back that is open or has the same terms.
    pub fn one_way_ways(&self) -> Vec<bool> {
        let key = |way: u32| (self.way(way).from, self.way(way).to, self.terms(way));
        let all: FxHashSet<_> = (0..self.ways.len() as u32).map(key).collect();
        let is_one_way = |(from, to, terms)| {
            !all.contains(&(to, from, terms)) && !all.contains(&(to, from, &[]))
        };
        (0..self.ways.len() as u32).map(key).map(is_one_way).collect()
    }

    /// Whether spending elsewhere can shut `way` again.
    pub fn can_close(&self, way: u32) -> bool {
        self.terms(way).iter().any(|term| matches!(*term, Term::Item { item, lock: None, .. } if self.is_contested[item as usize]))
    }

    /// The lock of `term`, if opening it is a choice that could be regretted.
    #[inline]
    pub fn contested_lock(&self, term: Term) -> Option<u32> {
        let Term::Item { item, lock, .. } = term else { return None };
        lock.filter(|_| self.is_contested[item as usize])
    }
}

/// Numbers for names, in the order in which they come.
#[derive(Default)]
struct Names<'a> {
    list: Vec<&'a str>,
    numbers: FxHashMap<&'a str, u32>,
}

impl<'a> Names<'a> {
    fn number(&mut self, name: &'a str) -> u32 {
        *self.numbers.entry(name).or_insert_with(|| {
            self.list.push(name);
            self.list.len() as u32 - 1
        })
    }
}

/// Terms that a [`Builder`] has taken down.
pub(crate) type Terms = Range<u32>;

#[derive(Default)]
pub(crate) struct Builder<'a> {
    is_goal: Vec<bool>,
    starts: Vec<Start>,
    ways: Vec<Way>,
    terms: Vec<Term>,
    pickups: Vec<Fixture>,
    levers: Vec<Fixture>,
    items: Names<'a>,
    switches: Names<'a>,
    locks: Vec<Terms>,
}

impl<'a> Builder<'a> {
    /// It expects about `doors` doors.
    pub fn new(places: u32, doors: usize) -> Self {
        let mut builder = Self { is_goal: vec![false; places as usize], ..Self::default() };
        builder.ways.reserve(2 * doors + 2);
        builder.terms.reserve(doors);
        builder.pickups.reserve(doors);
        builder.items.list.reserve(16);
        builder.items.numbers.reserve(16);
        builder
    }

    pub fn goal(&mut self, place: u32) {
        self.is_goal[place as usize] = true;
    }

    pub fn start(&mut self, place: u32, holds: &'a [String], site: u32) {
        let holds = holds.iter().map(|name| self.items.number(name)).collect();
        self.starts.push(Start { place, holds, site });
    }

    pub fn pickup(&mut self, place: u32, item: &'a str, site: u32) {
        self.pickups.push(Fixture { place, kind: self.items.number(item), site });
    }

    pub fn lever(&mut self, place: u32, switch: &'a str, site: u32) {
        self.levers.push(Fixture { place, kind: self.switches.number(switch), site });
    }

    /// The terms of one door. If it spends anything it is a new lock, which then waives all `needs`.
    pub fn door(
        &mut self,
        needs: impl IntoIterator<Item = &'a Need>,
        when: Option<&'a SwitchState>,
    ) -> Terms {
        let first = self.terms.len();
        let mut wanted: smallvec::SmallVec<[_; 2]> =
            needs.into_iter().map(|need| (self.items.number(&need.item), need)).collect();
        wanted.sort_by_key(|&(item, _)| item);
        let lock = wanted.iter().any(|(_, need)| need.spends).then_some(self.locks.len() as u32);
        for same in wanted.chunk_by(|a, b| a.0 == b.0) {
            let counts = |spends| {
                same.iter()
                    .filter(move |(_, need)| need.spends == spends)
                    .map(|(_, need)| i64::from(need.count.get()))
            };
            let spent = counts(true).sum();
            self.terms.push(Term::Item {
                item: same[0].0,
                count: counts(false).fold(spent, i64::max),
                spent,
                lock,
            });
        }
        self.locks.extend(lock.map(|_| first as u32..self.terms.len() as u32));
        if let Some(SwitchState { switch, is }) = when {
            self.terms.push(Term::Switch { switch: self.switches.number(switch), is: *is });
        }
        first as u32..self.terms.len() as u32
    }

    /// The terms of several doors that are passed in one step.
    pub fn all_of(&mut self, doors: impl IntoIterator<Item = Terms>) -> Terms {
        let first = self.terms.len() as u32;
        doors.into_iter().for_each(|terms| {
            self.terms.extend_from_within(terms.start as usize..terms.end as usize)
        });
        first..self.terms.len() as u32
    }

    pub fn way(&mut self, from: u32, to: u32, terms: Terms, site: u32) {
        self.ways.push(Way { from, to, terms, site });
    }

    pub fn finish(self) -> World<'a> {
        let Self { is_goal, starts, mut ways, terms, mut pickups, levers, items, switches, locks } =
            self;
        ways.retain(|way| !is_goal[way.from as usize]);

        // For each item: the lock of its first term, whether others differ, and whether any spends.
        let mut uses = vec![None; items.list.len()];
        for term in &terms {
            if let Term::Item { item, spent, lock, .. } = *term {
                let (first, is_shared, is_spent) =
                    uses[item as usize].unwrap_or((lock, false, false));
                uses[item as usize] =
                    Some((first, is_shared || first != lock, is_spent || spent > 0));
            }
        }
        pickups.retain(|pickup| uses[pickup.kind as usize].is_some());

        let places = is_goal.len() as u32;
        let by_place =
            |fixtures: &[Fixture]| Groups::by(fixtures.iter().map(|fixture| fixture.place), places);
        World {
            ways_from: Groups::by(ways.iter().map(|way| way.from), places),
            pickups_at: by_place(&pickups),
            levers_at: by_place(&levers),
            is_contested: uses.iter().map(|uses| matches!(uses, Some((_, true, true)))).collect(),
            item_names: items.list,
            switch_names: switches.list,
            is_goal,
            starts,
            ways,
            terms,
            pickups,
            levers,
            locks,
        }
    }
}
