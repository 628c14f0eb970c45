//! A proof of safety that takes about linear time, and is found from the world alone.
//!
//! It has two halves. [`Chart`]: wherever the player goes, they can get back to the start, so only
//! spending can do harm. [`ledger`]: however they spend, they never run out before the goal.

mod ledger;
mod returns;
mod wards;

use levelsmith_core::Groups;

pub(super) use self::ledger::{Balance, balance};
use self::wards::Wards;
use super::budget::Budget;
use super::flood::Flood;
use super::player::Player;
use super::world::NONE;
use crate::graph::Dominators;

/// A world in which no move but spending can be regretted.
pub(super) struct Chart {
    /// For each place, the name of the places that it is joined to by ways that need nothing.
    pub grounds: Vec<u32>,
    /// For each place, the name of its ward.
    pub wards: Vec<u32>,
    /// The ways that cannot be undone, but after which the goal is sure.
    pub last_doors: Vec<u32>,
    /// Each switch with each ground in which it can be flipped, sorted.
    levers: Vec<(u32, u32)>,
    descent: Descent,
}

impl Chart {
    /// `utmost` is the flood from the start that never halts.
    pub fn of(start: &Player<'_>, utmost: &Flood<'_>, budget: &mut Budget) -> Option<Self> {
        let wards = Wards::of(start, utmost)?;
        let descent = Descent::of(&wards, start.state.place, budget)?;
        returns::verify_switches(&wards, &descent)?;
        let last_doors = returns::last_doors(&wards, &descent, budget)?;
        Some(Self {
            grounds: wards.grounds,
            wards: wards.names,
            last_doors,
            levers: wards.levers,
            descent,
        })
    }

    /// The grounds in which `switch` can be flipped.
    pub fn levers_of(&self, switch: u32) -> impl Iterator<Item = u32> {
        wards::levers_of(&self.levers, switch)
    }
}

/// The wards that can be reached from one place, numbered so that a dominator has the lesser number.
struct Descent {
    /// For each place, its ward's number, or [`NONE`].
    numbers: Vec<u32>,
    /// For each ward, one of its places.
    seats: Vec<u32>,
    /// The usable ways between different wards, by the order of the wards that they leave.
    crossings: Vec<u32>,
    dominators: Dominators,
}

impl Descent {
    fn of(wards: &Wards<'_>, root: u32, budget: &mut Budget) -> Option<Self> {
        let world = wards.world;
        budget.spend(world.bulk()).ok()?;
        let places = world.places() as usize;
        let mut numbers = vec![NONE; places];
        let (mut seats, mut parents) = (Vec::with_capacity(places), Vec::with_capacity(places));
        let (mut crossings, mut others) =
            (Vec::with_capacity(world.ways.len()), Vec::with_capacity(world.ways.len()));
        numbers[wards.names[root as usize] as usize] = 0;
        seats.push(root);
        parents.push(0);
        let mut from = 0;
        while let Some(&seat) = seats.get(from as usize) {
            for way in wards.crossings_from(seat) {
                let head = world.way(way).to;
                let to = &mut numbers[wards.names[head as usize] as usize];
                if *to == NONE {
                    *to = seats.len() as u32;
                    seats.push(head);
                    parents.push(from);
                } else {
                    others.push([from, *to]);
                }
                crossings.push(way);
            }
            from += 1;
        }
        // A ward's name is one of its places, so the number under that name stays right.
        (0..places).for_each(|place| numbers[place] = numbers[wards.names[place] as usize]);
        let dominators = Dominators::new(parents, &others, &mut budget.0)?;
        Some(Self { numbers, seats, crossings, dominators })
    }

    #[inline]
    fn ward(&self, place: u32) -> u32 {
        self.numbers[place as usize]
    }

    #[inline]
    fn dominates(&self, above: u32, place: u32) -> bool {
        self.ward(above) != NONE && self.dominators.dominates(self.ward(above), self.ward(place))
    }

    /// For each ward, the wards that it is the last dominator of.
    fn children(&self) -> Groups {
        let count = self.seats.len() as u32;
        Groups::by((0..count).map(|ward| self.dominators.parent(ward)), count)
    }
}
