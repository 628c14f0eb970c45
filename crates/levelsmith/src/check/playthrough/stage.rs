//! What all games of one level share, and the words for its doors.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::Event;
use crate::check::ground::{Ground, shut_door};
use crate::check::phrases::{noun, several};
use crate::check::player::Player;
use crate::check::world::{Builder, NONE, Term, World};
use crate::level::{EntityKind, Item, Place};
use crate::{Direction, Error, Level, Result};

/// Names with their numbers in the world, in the order of those.
type Numbers = IndexMap<String, u32, FxBuildHasher>;

pub(super) struct Stage {
    pub level: Level,
    pub ground: Ground,
    /// One place, with a way back to itself for each door.
    pub world: World<'static>,
    pub items: Numbers,
    pub switches: Numbers,
    /// For each entity its way, if it is a door.
    ways: Vec<u32>,
    fixtures: FxHashMap<Place, SmallVec<[usize; 1]>>,
}

impl Stage {
    pub fn of(level: &Level) -> Result<Self> {
        let ground = Ground::of(level).map_err(Error::input)?;
        let (mut builder, mut doors) = (Builder::new(1, 0), 0..);
        let (mut ways, mut usable) = (vec![NONE; level.entities.len()], Vec::new());
        for (number, entity) in level.entities.iter().enumerate() {
            let site = number as u32;
            match &entity.kind {
                EntityKind::Start { holds, .. } => builder.start(0, holds, site),
                EntityKind::Door(door) => {
                    let terms = builder.door(&door.needs, door.when.as_ref());
                    builder.way(0, 0, terms, site);
                    ways[number] = doors.next().unwrap_or(NONE);
                }
                EntityKind::Item { item } => {
                    builder.pickup(0, item, site);
                    usable.push((0, number));
                }
                EntityKind::Switch { switch } => {
                    builder.lever(0, switch, site);
                    usable.push((1, number));
                }
                EntityKind::Link { .. } => usable.push((2, number)),
                _ => {}
            }
        }
        usable.sort_unstable();
        let mut fixtures = FxHashMap::<_, SmallVec<_>>::default();
        for (_, number) in usable {
            fixtures.entry(level.entities[number].place()).or_default().push(number);
        }
        let world = builder.finish();
        let numbered = |names: &[&str]| names.iter().map(|&name| name.into()).zip(0..).collect();
        let (items, switches) = (numbered(&world.item_names), numbered(&world.switch_names));
        let (level, world) = (level.clone(), world.nameless());
        Ok(Self { level, ground, world, items, switches, ways, fixtures })
    }

    pub fn way(&self, entity: usize) -> Option<u32> {
        self.ways.get(entity).copied().filter(|&way| way != NONE)
    }

    pub fn fixtures_at(&self, tile: Place) -> &[usize] {
        self.fixtures.get(&tile).map_or(&[], |fixtures| fixtures)
    }

    pub fn is_goal(&self, tile: Place) -> bool {
        self.ground.threshold(tile).is_some_and(|threshold| threshold.is_goal)
    }

    /// Why `door` does not let `player` in, if it does not.
    pub fn objection(
        &self,
        player: &Player<'_>,
        door: usize,
        heading: Option<Direction>,
    ) -> Option<String> {
        let only = shut_door(&self.level.entities[door])?.only;
        if let Some(only) = only.filter(|&only| Some(only) != heading) {
            return Some(format!("the door only lets you through going {}", only.name()));
        }
        let unmet = self.world.terms(self.way(door)?).iter().filter(|&&term| !player.meets(term));
        let lacks: Vec<String> = unmet.map(|&term| self.lack(player, term)).collect();
        (!lacks.is_empty()).then(|| format!("the door {}", lacks.join(", and ")))
    }

    fn lack(&self, player: &Player<'_>, term: Term) -> String {
        match term {
            Term::Switch { switch, .. } => {
                format!("is shut by switch {}", name(&self.switches, switch).escape_debug())
            }
            Term::Item { item, count: 1, .. } => match name(&self.items, item) {
                foe if Item::is_foe(foe) => format!("stays shut until you beat the {}", noun(foe)),
                item => format!("needs {}", amount(1, item)),
            },
            Term::Item { item, count, .. } => {
                let (item, held) = (name(&self.items, item), player.held[item as usize]);
                format!("needs {}, and you hold {held}", several(count, item))
            }
        }
    }

    /// What it is for `player` to pass `way`, which they can.
    pub fn passing(&self, player: &Player<'_>, way: u32) -> (Event, String) {
        let spent = |(item, count)| amount(count, name(&self.items, item));
        let toll: Vec<String> = player.toll(way).map(spent).collect();
        if !toll.is_empty() {
            return (Event::Unlocked, format!("spend {} on the door", toll.join(" and ")));
        }
        let shown = self.world.terms(way).iter().filter_map(|term| match *term {
            Term::Item { item, count, lock: None, .. } => Some((count, name(&self.items, item))),
            _ => None,
        });
        let shown = shown.filter(|(_, item)| !Item::is_foe(item));
        let shown: Vec<String> = shown.map(|(count, item)| amount(count, item)).collect();
        let entity = &self.level.entities[self.world.way(way).site as usize];
        let says = match (shown.is_empty(), shut_door(entity).and_then(|door| door.only)) {
            (true, None) => String::new(),
            (true, Some(_)) => "go through the one-way door".into(),
            (false, None) => format!("pass the door with {}", shown.join(" and ")),
            (false, Some(_)) => format!("pass the one-way door with {}", shown.join(" and ")),
        };
        (Event::Walked, says)
    }
}

fn name(names: &Numbers, number: u32) -> &str {
    names.get_index(number as usize).expect("the world numbered it").0
}

fn amount(count: i64, item: &str) -> String {
    match (count, Item::named(item)) {
        (1, Some(Item::SmallKey | Item::Fragment)) => format!("a {}", noun(item)),
        (1, _) => format!("the {}", noun(item)),
        _ => several(count, item),
    }
}
