//! Deals out the keys, and makes a layout of the draft.
//!
//! A key that is kept, or fits one door, may lie anywhere earlier in the order of play. A small key
//! could be spent elsewhere, so it lies where whoever stands at its lock can surely get it.

use std::num::NonZeroU32;

use levelsmith_core::Stream;

use super::draft::{Draft, Gate, Wards, branches_between};
use super::quota::Quota;
use crate::dungeon::rewards::{self, Stock};
use crate::dungeon::{Layout, Win};
use crate::level::atlas::{Connection, Purpose, Role};
use crate::level::{Door, EntityKind, Item, Need, SwitchState};

/// A key lies in one of this many areas before its door, in the order of play.
const WINDOW: u32 = 12;

struct Dealer<'a> {
    layout: Layout,
    stock: Stock,
    wards: &'a Wards,
    /// For each ward, one from which it can be reached without a small key. That one dominates it.
    sureties: Vec<u32>,
    /// The number of branches that a key should lie from its door.
    distance: u32,
    stream: Stream,
}

pub(super) fn deal(draft: Draft, wards: &Wards, quota: &Quota, stream: Stream) -> (Layout, Stock) {
    let Draft { areas, ways, gates, levers, .. } = draft;
    let doors = ways.iter().zip(&gates).map(|(way, gate)| door(way, gate, quota)).collect();
    let layout = Layout::new(quota.grid, quota.floors, areas, ways, doors);
    let mut dealer = Dealer {
        stock: Stock::of(&layout),
        layout,
        wards,
        sureties: (0..wards.entries.len() as u32).collect(),
        distance: (quota.params.detours * 6.0).round() as u32,
        stream,
    };
    dealer.cast(quota);
    let (boss_key, pieces) = quota.boss_key();
    let boss_keys = std::iter::repeat_n(boss_key, pieces as usize);
    dealer.stock.hide_halfway(&mut dealer.layout, boss_keys, true, &mut dealer.stream);
    for (switch, area) in levers {
        dealer.put(EntityKind::Switch { switch: switch_name(switch) }, area);
    }

    // Where the keys of the colours and the tools lie, once they have been dealt.
    let mut kept = [vec![], vec![0; quota.params.brought_tools as usize]];
    for (index, gate) in gates.iter().enumerate() {
        let way = dealer.layout.atlas.connections[index];
        let key = match gate.lock {
            None => Some(way.areas[0]),
            Some(Item::BossKey | Item::Fragment | Item::Boss) => None,
            Some(Item::SmallKey) => {
                dealer.hide(Item::SmallKey, &way);
                None
            }
            Some(item @ Item::Enemies(_)) => {
                let area = way.areas[usize::from(way.purpose == Purpose::Loop)];
                dealer.put(EntityKind::Item { item: item.name() }, area);
                Some(area)
            }
            Some(item @ (Item::ColouredKey(number) | Item::Tool(number))) => {
                let dealt = &mut kept[usize::from(matches!(item, Item::Tool(_)))];
                dealt.resize(dealt.len().max(number as usize + 1), u32::MAX);
                if dealt[number as usize] == u32::MAX {
                    dealt[number as usize] = dealer.hide(item, &way);
                }
                Some(dealt[number as usize])
            }
            Some(item) => Some(dealer.hide(item, &way)),
        };
        if let Some(key) = key.filter(|_| way.purpose == Purpose::Branch) {
            dealer.vouch(way.areas, key);
        }
    }
    (dealer.layout, dealer.stock)
}

impl Dealer<'_> {
    fn put(&mut self, kind: EntityKind, area: u32) {
        self.stock.put(&mut self.layout, kind, area);
    }

    /// The starts, the boss and the goal.
    fn cast(&mut self, quota: &Quota) {
        let last = self.layout.atlas.areas.len() as u32 - 1;
        for area in 0..=last {
            match self.layout.atlas.areas[area as usize].role {
                Role::Start => {
                    let holds = (0..quota.params.brought_tools)
                        .map(|tool| Item::Tool(tool).name())
                        .collect();
                    self.put(EntityKind::Start { facing: None, holds }, area);
                }
                Role::Boss => self.put(EntityKind::Item { item: Item::Boss.name() }, area),
                Role::Exit if quota.params.win == Win::Treasure => {
                    let prize = self.stock.put(&mut self.layout, rewards::treasure(), area);
                    prize.properties.insert("value".into(), 1000.into());
                }
                Role::Exit | Role::Plain => {}
            }
        }
        self.put(EntityKind::Goal {}, last);
    }

    /// Lays the key of `way`, and says in which area.
    fn hide(&mut self, key: Item, way: &Connection) -> u32 {
        let ([before, behind], Wards { of_area, dominators, .. }) = (way.areas, self.wards);
        let is_sure = |&area: &u32| {
            let surety = self.sureties[of_area[area as usize] as usize];
            key != Item::SmallKey || dominators.dominates(surety, of_area[before as usize])
        };
        let cost = |&area: &u32| {
            let areas = &self.layout.atlas.areas;
            let away = branches_between(areas, [area, before], self.distance + 3);
            // The areas by which it lies off the way to its door.
            let aside = (away + areas[area as usize].depth)
                .saturating_sub(areas[before as usize].depth)
                / 2;
            let is_passed = self.distance > 0 && aside == 0;
            let is_nook = self.distance > 0 && self.stock.is_dead_end[area as usize];
            3 * away.abs_diff(self.distance)
                + 8 * self.stock.counts[area as usize]
                + 10 * u32::from(is_passed)
                + 3 * u32::from(!is_nook)
                + self.stream.below(5)
        };
        let near =
            (behind.saturating_sub(WINDOW)..behind).filter(|&area| area != before).chain([before]);
        let area = near.filter(is_sure).min_by_key(cost).expect("the area before a lock is sure");
        self.put(EntityKind::Item { item: key.name() }, area);
        area
    }

    /// If a branch is the only way into a ward, and needs no small key, then whoever can reach
    /// both its door and its key can reach the ward.
    fn vouch(&mut self, [before, behind]: [u32; 2], key: u32) {
        let Wards { of_area, dominators, entries } = self.wards;
        let [before, behind, key] = [before, behind, key].map(|area| of_area[area as usize]);
        let surety = dominators.later(self.sureties[before as usize], self.sureties[key as usize]);
        if before < behind && entries[behind as usize] == 1 {
            self.sureties[behind as usize] =
                surety.filter(|&surety| dominators.dominates(surety, behind)).unwrap_or(behind);
        }
    }
}

fn door(way: &Connection, gate: &Gate, quota: &Quota) -> Door {
    let (boss_key, pieces) = quota.boss_key();
    let need = |item: Item| {
        let count =
            NonZeroU32::new(if item == boss_key { pieces } else { 1 }).expect("a key has a piece");
        Need { item: item.name(), count, spends: item.is_spent() }
    };
    let is_one_way =
        way.purpose == Purpose::OneWay || gate.lock == Some(boss_key) && quota.params.boss_shuts;
    Door {
        needs: gate.lock.map(need).into_iter().collect(),
        only: is_one_way.then(|| way.direction()).flatten(),
        when: gate.barrier.map(|barrier| SwitchState {
            switch: switch_name(barrier.switch),
            is: barrier.opens_on,
        }),
        ..Door::default()
    }
}

/// `a` to `z`, then `a2` and so on.
fn switch_name(number: u32) -> String {
    let letter = char::from(b'a' + (number % 26) as u8);
    if number < 26 { letter.into() } else { format!("{letter}{}", number / 26 + 1) }
}
