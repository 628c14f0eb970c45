//! Chooses templates whose door marks meet.
//!
//! Each side of a room keeps the marks that are still possible, and a change spreads to the
//! neighbours (arc consistency). Where the rooms form a tree, every choice that is left then leads
//! to a solution. Only a ring of rooms can make the search go back.

use levelsmith_core::Stream;
use levelsmith_core::template::Tag;

use super::{Entry, Pose};
use crate::dungeon::interiors::floorplan::Floorplan;
use crate::dungeon::interiors::things::{Part, Things};
use crate::{Direction, Rejection, Seed};

/// The choices that may be tried, for each room and besides.
const TRIES_A_ROOM: usize = 16;
const SPARE_TRIES: usize = 200;

/// The tag that a room wants, in the order of [`Part`].
const TAGS: [(Part, Tag); 4] = [
    (Part::Boss, Tag::Boss),
    (Part::Goal, Tag::Exit),
    (Part::Start, Tag::Start),
    (Part::Treasure, Tag::Treasure),
];

/// What is known of a room so far.
#[derive(Clone, Copy)]
struct Slot {
    /// The tag of its template. None is a plain one.
    tag: Option<Tag>,
    /// Whether a `treasure` template will do in place of a plain one.
    may_be_vault: bool,
    holds_goal: bool,
    /// For each side, where a door may still be.
    marks: [u64; 4],
    /// Its entry and pose, once they are chosen.
    choice: Option<(usize, usize)>,
}

struct Solver<'a, 'b> {
    entries: &'a [Entry],
    plan: &'b Floorplan,
    slots: Vec<Slot>,
    /// Slots as they were before each change.
    trail: Vec<(usize, Slot)>,
    /// How often each entry is chosen so far.
    uses: Vec<u32>,
}

/// A pose for each room.
pub(super) fn solve<'a>(
    entries: &'a [Entry],
    plan: &Floorplan,
    things: &Things,
    stream: &mut Stream,
) -> Result<Vec<&'a Pose>, Rejection> {
    let tags = TAGS
        .map(|(part, tag)| entries.iter().any(|it| it.tags.contains(&tag)).then_some((part, tag)));
    let slot = |room| {
        let holds = |part| things.of(room).iter().any(|thing| thing.part == part);
        let tag = tags.into_iter().flatten().find(|&(part, _)| holds(part)).map(|(_, tag)| tag);
        // Treasure lies in rooms of any shape, so its tag is only a wish.
        let may_be_vault = tag == Some(Tag::Treasure);
        let (tag, holds_goal) = (tag.filter(|_| !may_be_vault), holds(Part::Goal));
        Slot { tag, may_be_vault, holds_goal, marks: [u64::MAX; 4], choice: None }
    };
    let rooms = 0..plan.rooms.len();
    let (slots, uses) = (rooms.clone().map(slot).collect(), vec![0; entries.len()]);
    let mut solver = Solver { entries, plan, slots, trail: Vec::new(), uses };

    if let Some(room) = rooms.clone().find(|&room| solver.options(room).next().is_none()) {
        return Err(solver.explain(room, false));
    }
    for room in rooms {
        solver.spread(room).map_err(|room| solver.explain(room, true))?;
    }
    solver.trail.clear();
    solver.search(stream).map_err(|room| solver.explain(room, true))?;
    let pose = |slot: &Slot| slot.choice.map(|(entry, pose)| &entries[entry].poses[pose]);
    Ok(solver.slots.iter().filter_map(pose).collect())
}

impl Solver<'_, '_> {
    /// The entries and poses that a room can still have.
    fn options(&self, room: usize) -> impl Iterator<Item = (usize, usize)> {
        let (slot, openings) = (self.slots[room], self.plan.rooms[room].openings());
        let numbers = slot.choice.map_or(0..self.entries.len(), |(entry, _)| entry..entry + 1);
        let suits = move |&entry: &usize| {
            let Entry { tags, has_space_for_goal, .. } = &self.entries[entry];
            let has_tag = slot.tag.map_or(tags.is_empty(), |tag| tags.contains(&tag));
            (has_tag || (slot.may_be_vault && tags.contains(&Tag::Treasure)))
                && (*has_space_for_goal || !slot.holds_goal)
        };
        let fits = move |&(entry, pose): &(usize, usize)| {
            slot.choice.is_none_or(|choice| choice.1 == pose)
                && openings.clone().all(|(side, opening)| {
                    let marks = self.entries[entry].poses[pose].marks[side as usize];
                    marks & slot.marks[side as usize] != 0 && marks & opening.gap == opening.gap
                })
        };
        let poses =
            |entry: usize| (0..self.entries[entry].poses.len()).map(move |pose| (entry, pose));
        numbers.filter(suits).flat_map(poses).filter(fits)
    }

    fn change(&mut self, room: usize) -> &mut Slot {
        self.trail.push((room, self.slots[room]));
        &mut self.slots[room]
    }

    /// Tells the neighbours of `room` which marks it can still offer, and so on outward. The
    /// error is a room that has no option left.
    fn spread(&mut self, room: usize) -> Result<(), usize> {
        let mut changed = vec![room];
        while let Some(room) = changed.pop() {
            let openings = self.plan.rooms[room].openings();
            let (mut offered, mut has_option) = ([0; 4], false);
            let lost = |offered: &[u64; 4], to: &Slot, side: Direction| {
                to.marks[side.opposite() as usize] & !offered[side as usize]
            };
            for (entry, pose) in self.options(room) {
                let marks = self.entries[entry].poses[pose].marks;
                (offered, has_option) =
                    (std::array::from_fn(|side| offered[side] | marks[side]), true);
                if openings.clone().all(|(side, it)| lost(&offered, &self.slots[it.to], side) == 0)
                {
                    break;
                }
            }
            if !has_option {
                return Err(room);
            }
            for (side, opening) in openings {
                if lost(&offered, &self.slots[opening.to], side) != 0 {
                    self.change(opening.to).marks[side.opposite() as usize] &=
                        offered[side as usize];
                    changed.push(opening.to);
                }
            }
        }
        Ok(())
    }

    /// Chooses room by room, and goes back when one has nothing left to try.
    fn search(&mut self, stream: &mut Stream) -> Result<(), usize> {
        // For each room up to the current one: the trail's length before it, and what it has tried.
        let mut steps = vec![(0, Vec::new())];
        let mut stuck = 0;
        for _ in 0..TRIES_A_ROOM * self.slots.len() + SPARE_TRIES {
            let Some(room) = steps.len().checked_sub(1) else { break };
            let (mark, tried) = &mut steps[room];
            for (changed, slot) in self.trail.drain(*mark..).rev() {
                if let (Some((entry, _)), None) = (self.slots[changed].choice, slot.choice) {
                    self.uses[entry] -= 1;
                }
                self.slots[changed] = slot;
            }
            let Some((entry, pose)) = self.best(room, tried, stream) else {
                steps.pop();
                continue;
            };
            tried.push(self.marks_in_use(room, (entry, pose)));
            self.change(room).choice = Some((entry, pose));
            self.uses[entry] += 1;
            match self.spread(room) {
                Ok(()) if steps.len() == self.slots.len() => return Ok(()),
                Ok(()) => steps.push((self.trail.len(), Vec::new())),
                Err(room) => stuck = room,
            }
        }
        Err(stuck)
    }

    /// All of a choice that matters to other rooms. If one has failed, so do its like.
    fn marks_in_use(&self, room: usize, (entry, pose): (usize, usize)) -> [u64; 4] {
        let (marks, sides) = (self.entries[entry].poses[pose].marks, self.plan.rooms[room].sides);
        std::array::from_fn(|side| {
            sides[side].map_or(0, |_| marks[side] & self.slots[room].marks[side])
        })
    }

    /// The entry that is most overdue for its weight, in any pose that fits. One that a neighbour
    /// has must wait longer.
    fn best(&self, room: usize, tried: &[[u64; 4]], stream: &mut Stream) -> Option<(usize, usize)> {
        let sides = self.plan.rooms[room].sides;
        let next_door = sides.map(|opening| Some(self.slots[opening?.to].choice?.0));
        let dice = Seed(stream.bits());
        let rank = |&(entry, pose): &(usize, usize)| {
            let (Entry { tags, weight, .. }, roll) = (&self.entries[entry], dice.at(entry as i64));
            let uses = self.uses[entry] + if next_door.contains(&Some(entry)) { 3 } else { 0 };
            let due = ((u64::from(uses) << 24) + (roll.0 >> 39)) / u64::from(*weight);
            (tags.is_empty(), due, roll.at(pose as i64).0)
        };
        let is_new = |&choice: &_| !tried.contains(&self.marks_in_use(room, choice));
        self.options(room).filter(is_new).min_by_key(rank)
    }

    /// Names the template that `room` lacks.
    fn explain(&self, room: usize, is_mismatch: bool) -> Rejection {
        // Of two rooms that cannot meet, the one with a tag has fewer templates.
        let beside = self.plan.rooms[room].openings().map(|(_, opening)| opening.to);
        let mut suspects = [room].into_iter().chain(beside.filter(|_| is_mismatch));
        let room = suspects.find(|&room| self.slots[room].tag.is_some()).unwrap_or(room);
        let slot = self.slots[room];
        if slot.tag.is_none() && self.entries.iter().all(|entry| !entry.tags.is_empty()) {
            let help = "draw a room without a tag, for all the other parts of the dungeon";
            return Rejection {
                cause: "every template is kept for a tag".into(),
                help,
                param: "templates",
            };
        }
        let kind = slot.tag.map_or("untagged".into(), |tag| format!("`{}`", tag.name()));
        let sides: Vec<_> = self.plan.rooms[room].openings().map(|(side, _)| side.name()).collect();
        let mut doors = sides.split_last().map(|sides| match sides {
            (only, []) => format!("a door to the {only}"),
            (last, others) => format!("doors to the {} and {last}", others.join(", ")),
        });
        let mut help = "draw such a room, or put `+` on more sides of those that you have";
        if is_mismatch || self.plan.rooms[room].openings().any(|(_, opening)| opening.is_fixed) {
            doors = doors.map(|doors| doors + " where the rooms beside it can have theirs");
            help = "put `+` in the same rows and columns of all rooms, such as the middle of each side";
        }
        let is_cramped = slot.holds_goal && self.entries.iter().any(|it| !it.has_space_for_goal);
        let space = is_cramped.then(|| "floor where the goal is in nobody's way".into());
        let wants = doors.into_iter().chain(space).collect::<Vec<_>>().join(", and ");
        Rejection {
            cause: format!("no {kind} template has {wants}").into(),
            help,
            param: "templates",
        }
    }
}
