//! Spreads through a world as if nothing were ever lost: every item seen is held, every place seen
//! can be returned to, and every switch seen is in both states. It takes linear time.

use super::player::{Move, Player};
use super::world::{NONE, Term};

/// The ways before which a flood waits for its owner's word.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Halt {
    /// None, and nothing is used up. No play gets further than this.
    Never,
    /// Those that would use up a contested item.
    AtSpending,
    /// All that need an item.
    AtLocks,
}

/// The way by which a place was reached, for one that was reached without any.
pub(super) const GIVEN: u32 = NONE - 1;

pub(super) struct Flood<'a> {
    pub player: Player<'a>,
    /// The places reached, in order.
    pub order: Vec<u32>,
    /// For each place, the way by which it was reached, or [`NONE`].
    pub via: Vec<u32>,
    /// The ways at which it has halted. All their terms but the contested ones are met.
    pub halted: Vec<u32>,
    /// The first goal reached.
    pub goal: Option<u32>,
    halt: Halt,
    /// How many of `order` have been searched.
    searched: usize,
    /// For each item and then each switch, a chain of the ways that wait for it.
    waiting: Vec<u32>,
    next_waiting: Vec<u32>,
    has_lever: Vec<bool>,
}

impl<'a> Flood<'a> {
    /// It has reached the player's place, and searched nothing yet.
    pub fn new(player: Player<'a>, halt: Halt) -> Self {
        let (world, place) = (player.world, player.state.place);
        let mut flood = Self {
            player,
            order: Vec::with_capacity(world.places() as usize),
            via: vec![NONE; world.places() as usize],
            halted: Vec::new(),
            goal: None,
            halt,
            searched: 0,
            waiting: vec![NONE; world.item_names.len() + world.switch_names.len()],
            next_waiting: vec![NONE; world.ways.len()],
            has_lever: vec![false; world.switch_names.len()],
        };
        flood.reach(place, GIVEN);
        flood
    }

    /// A flood that has gone as far as it can.
    pub fn full(player: Player<'a>, halt: Halt) -> Self {
        let mut flood = Self::new(player, halt);
        while flood.search_next().is_some() {}
        flood
    }

    #[inline]
    pub fn has(&self, place: u32) -> bool {
        self.via[place as usize] != NONE
    }

    #[inline]
    pub fn reach(&mut self, place: u32, via: u32) {
        if !self.has(place) {
            self.via[place as usize] = via;
            self.order.push(place);
            self.goal = self.goal.or(self.player.world.is_goal[place as usize].then_some(place));
        }
    }

    /// Searches one more of the places reached, and says which.
    pub fn search_next(&mut self) -> Option<u32> {
        let (world, &place) = (self.player.world, self.order.get(self.searched)?);
        self.searched += 1;
        for &pickup in world.pickups_at(place) {
            if !self.player.state.taken.has(pickup) {
                self.player.make(Move::Take(pickup));
                self.wake(world.pickups[pickup as usize].kind as usize);
            }
        }
        for &lever in world.levers_at(place) {
            let switch = world.levers[lever as usize].kind as usize;
            self.has_lever[switch] = true;
            self.wake(world.item_names.len() + switch);
        }
        world.ways_from(place).iter().for_each(|&way| self.try_way(way));
        Some(place)
    }

    /// Whether the flood has what `term` asks for.
    #[inline]
    pub fn meets(&self, term: Term) -> bool {
        self.player.meets(term)
            || matches!(term, Term::Switch { switch, .. } if self.has_lever[switch as usize])
    }

    #[inline]
    fn try_way(&mut self, way: u32) {
        let world = self.player.world;
        let mut halts = false;
        for &term in world.terms(way) {
            let is_choice =
                world.contested_lock(term).is_some_and(|lock| !self.player.state.opened.has(lock));
            if is_choice && self.halt != Halt::Never {
                halts = true;
            } else if self.meets(term) {
                halts |= self.halt == Halt::AtLocks && matches!(term, Term::Item { .. });
            } else {
                let chain = match term {
                    Term::Item { item, .. } => item as usize,
                    Term::Switch { switch, .. } => world.item_names.len() + switch as usize,
                };
                self.next_waiting[way as usize] = std::mem::replace(&mut self.waiting[chain], way);
                return;
            }
        }
        if halts { self.halted.push(way) } else { self.reach(world.way(way).to, way) }
    }

    fn wake(&mut self, chain: usize) {
        let mut way = std::mem::replace(&mut self.waiting[chain], NONE);
        while way != NONE {
            let next = self.next_waiting[way as usize];
            self.try_way(way);
            way = next;
        }
    }
}
