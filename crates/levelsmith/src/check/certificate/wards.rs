//! Contracts what is freely connected.

use levelsmith_core::Groups;

use crate::check::flood::Flood;
use crate::check::player::Player;
use crate::check::world::{Term, World};
use crate::graph::strong_components;

/// Places between which the player can move at any time, each set named by one of its places.
pub(super) struct Wards<'a> {
    pub world: &'a World<'a>,
    pub start: &'a Player<'a>,
    /// Places joined by ways that need nothing, or only what was brought along.
    pub grounds: Vec<u32>,
    /// Grounds joined by barriers that have their switch on both sides.
    pub names: Vec<u32>,
    /// Each switch with each ground in which it can be flipped, sorted.
    pub levers: Vec<(u32, u32)>,
    /// For each way, whether some play might pass it.
    pub is_usable: Vec<bool>,
    members: Groups,
}

impl<'a> Wards<'a> {
    /// None if a way that was open can close again, other than by one switch.
    pub fn of(start: &'a Player<'a>, utmost: &Flood<'_>) -> Option<Self> {
        let world = start.world;
        let mut is_usable = Vec::with_capacity(world.ways.len());
        for (number, way) in (0..).zip(&world.ways) {
            let terms = world.terms(number);
            let switches = terms.iter().filter(|term| matches!(term, Term::Switch { .. })).count();
            is_usable.push(utmost.has(way.from) && terms.iter().all(|&term| utmost.meets(term)));
            if is_usable[number as usize] && (switches > 1 || world.can_close(number)) {
                return None;
            }
        }

        let join = |is_given: &dyn Fn(u32, Term) -> bool| {
            let follow = |way| {
                world.terms(way).iter().all(|&term| is_given(way, term)).then(|| world.way(way).to)
            };
            strong_components(world.places(), |place| world.ways_from(place), follow)
        };
        let grounds = join(&|_, term| is_brought(start, term));
        let reached = world.levers.iter().filter(|lever| utmost.has(lever.place));
        let mut levers: Vec<_> =
            reached.map(|lever| (lever.kind, grounds[lever.place as usize])).collect();
        levers.sort_unstable();
        let members = Groups::by(std::iter::empty(), 0);
        let mut wards =
            Self { world, start, names: grounds.clone(), grounds, levers, is_usable, members };
        if !world.switch_names.is_empty() {
            wards.names = join(&|way, term| wards.is_given(way, term));
        }
        wards.members = Groups::new(&wards.names, world.places());
        Some(wards)
    }

    pub fn has_lever(&self, switch: u32, place: u32) -> bool {
        self.levers.binary_search(&(switch, self.grounds[place as usize])).is_ok()
    }

    /// Whether a term of `way` never keeps the player back.
    pub fn is_given(&self, way: u32, term: Term) -> bool {
        let Term::Switch { switch, is } = term else { return is_brought(self.start, term) };
        let way = self.world.way(way);
        match levers_of(&self.levers, switch).next() {
            Some(_) => self.has_lever(switch, way.from) && self.has_lever(switch, way.to),
            None => !is,
        }
    }

    /// Whether the ward of `place` holds all that `term` asks for, of an item that is not contested.
    pub fn provides(&self, place: u32, term: Term) -> bool {
        let Term::Item { item, count, .. } = term else { return false };
        let pickups = self
            .members
            .members(self.names[place as usize])
            .iter()
            .flat_map(|&member| self.world.pickups_at(member));
        let mut alike = pickups.filter(|&&pickup| self.world.pickups[pickup as usize].kind == item);
        !self.world.is_contested[item as usize]
            && usize::try_from(count - 1).is_ok_and(|last| alike.nth(last).is_some())
    }

    /// The usable ways out of the ward of `place`.
    pub fn crossings_from(&self, place: u32) -> impl Iterator<Item = u32> {
        let name = self.names[place as usize];
        let ways =
            self.members.members(name).iter().flat_map(|&member| self.world.ways_from(member));
        ways.copied().filter(move |&way| {
            self.is_usable[way as usize] && self.names[self.world.way(way).to as usize] != name
        })
    }
}

pub(super) fn levers_of(levers: &[(u32, u32)], switch: u32) -> impl Iterator<Item = u32> {
    let first = levers.partition_point(|lever| lever.0 < switch);
    levers[first..].iter().take_while(move |lever| lever.0 == switch).map(|lever| lever.1)
}

fn is_brought(start: &Player<'_>, term: Term) -> bool {
    matches!(term, Term::Item { item, .. } if !start.world.is_contested[item as usize] && start.meets(term))
}
