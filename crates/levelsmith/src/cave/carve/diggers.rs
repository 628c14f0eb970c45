//! Walkers that carve floor until a target is met exactly.

use fearless_simd::{Level as Isa, dispatch};
use levelsmith_core::{Cell, Stream};

use super::Quarry;
use crate::cave::stages::Watcher;
use crate::cave::{Cave, Directions, Spawn};
use crate::{BitGrid, Error, Point, Result, Seed};

/// Diggers take turns of this many steps.
const TURN: u32 = 60;

/// Each step throws a die of this many faces, and a random word has this many dice.
const FACES: usize = 1024;
const DICE: u32 = 6;

/// Steps without finding rock after which a digger appears elsewhere.
const PATIENCE: u32 = 4 * TURN;

/// The chance, after each turn, that one more digger joins while there is room for one.
const JOINING: f64 = 0.25;

/// The most cells that are remembered as perhaps having rock beside them.
const TRAIL: usize = 1 << 16;

pub(in crate::cave) struct Diggers {
    quarry: Quarry,
    at_start: u32,
    most: u32,
    lifespan: u32,
    spawn: Spawn,
    /// For each face, how many eighths of a circle a digger turns.
    turns: [u8; FACES],
    /// The headings that a new digger may have, as a mask of their bits.
    headings: u8,
    /// For each heading, what a step adds to a cell.
    steps: [Cell; 8],
}

struct Digger {
    cell: Cell,
    heading: u8,
    /// Cells that it may still carve.
    life: u32,
    idle: u32,
}

impl Diggers {
    pub(super) fn new(cave: &Cave, quarry: Quarry) -> Result<Self> {
        let (at_start, most) = (cave.diggers, cave.max_diggers.unwrap_or(cave.diggers));
        if most < at_start {
            return Err(Error::input(format!(
                "`max_diggers` is {most}, but {at_start} `diggers` start"
            ))
            .with_help("use fewer --diggers")
            .blaming("max_diggers"));
        }
        let is_alone = most == 1;
        let pitch = quarry.free.pitch() as i32;
        Ok(Self {
            at_start,
            most,
            lifespan: cave.lifespan.unwrap_or(if is_alone {
                u32::MAX
            } else {
                (quarry.target / 100).clamp(40, 400)
            }),
            spawn: cave.spawn.unwrap_or(if is_alone { Spawn::Centre } else { Spawn::Anywhere }),
            turns: turns(cave),
            headings: if cave.directions == Directions::Four { 0b110 } else { 0b111 },
            steps: Point::COMPASS.map(|step| (step.y * pitch + step.x) as Cell),
            quarry,
        })
    }

    pub fn dig(&self, seed: Seed, watcher: &mut impl Watcher) -> BitGrid {
        self.quarry.to_map(dispatch!(Isa::new(), _ => self.dig_inline(seed, watcher)))
    }

    #[inline(always)]
    fn dig_inline(&self, seed: Seed, watcher: &mut impl Watcher) -> BitGrid {
        let Quarry { free, target, .. } = &self.quarry;
        let floor = BitGrid::new(free.size());
        let mut site =
            Site { free, floor, left: *target, trail: Vec::new(), stream: seed.stream("diggers") };
        let mut crew = Vec::with_capacity(self.most as usize);
        while site.left > 0 && crew.len() < self.at_start as usize {
            crew.push(self.hire(&mut site));
        }
        let mut next = 0;
        while site.left > 0 {
            watcher.growth(target - site.left, *target, || self.sight(&site, &crew));
            let digger = &mut crew[next];
            // Not looking for an edge halves the memory that a digger touches.
            let is_stuck = match self.may_meet_edge(digger.cell) {
                true => self.take_turn::<true>(digger, &mut site),
                false => self.take_turn::<false>(digger, &mut site),
            };
            if site.left == 0 {
                break;
            } else if digger.life == 0 {
                *digger = self.hire(&mut site);
            } else if is_stuck {
                let cell =
                    if self.spawn == Spawn::Anywhere { site.anywhere() } else { site.shore() };
                *digger = self.place(cell, digger.life, &mut site);
            }
            if crew.len() < self.most as usize && site.left > 0 && site.stream.chance(JOINING) {
                crew.push(self.hire(&mut site));
            }
            next = if next + 1 == crew.len() { 0 } else { next + 1 };
        }
        watcher.growth(*target, *target, || self.sight(&site, &crew));
        site.floor
    }

    /// The map as it is now, and where the diggers stand on it.
    fn sight(&self, site: &Site<'_>, crew: &[Digger]) -> (BitGrid, Vec<Point>) {
        let standing = crew.iter().map(|digger| self.quarry.on_map(site.free.point(digger.cell)));
        (self.quarry.to_map(site.floor.clone()), standing.collect())
    }

    #[inline(always)]
    fn hire(&self, site: &mut Site<'_>) -> Digger {
        let is_first = site.left == self.quarry.target;
        let cell = match self.spawn {
            Spawn::Anywhere => site.anywhere(),
            Spawn::Mixed if site.stream.chance(0.5) => site.anywhere(),
            Spawn::Floor if !is_first => site.shore(),
            Spawn::Centre | Spawn::Mixed | Spawn::Floor => site.free.cell(self.quarry.centre),
        };
        self.place(cell, self.lifespan, site)
    }

    #[inline(always)]
    fn place(&self, cell: Cell, life: u32, site: &mut Site<'_>) -> Digger {
        let carved = u32::from(site.is_rock(cell));
        site.floor.words_mut()[cell as usize / 64] |= 1 << (cell % 64);
        site.left -= carved;
        self.remember(cell, site);
        Digger {
            cell,
            heading: site.stream.bits() as u8 & self.headings,
            life: life - carved,
            idle: 0,
        }
    }

    #[inline(always)]
    fn may_meet_edge(&self, cell: Cell) -> bool {
        let Quarry { free, is_plain, .. } = &self.quarry;
        let is_far_from_ends = |place: i32, side: u32| {
            (TURN + 1..side.saturating_sub(TURN + 1)).contains(&(place as u32))
        };
        let at = free.point(cell);
        !(*is_plain
            && is_far_from_ends(at.x, free.size().width)
            && is_far_from_ends(at.y, free.size().height))
    }

    /// Walks for one turn, and says whether the digger met the edge or ran out of patience.
    #[inline(always)]
    fn take_turn<const MAY_MEET_EDGE: bool>(
        &self,
        digger: &mut Digger,
        site: &mut Site<'_>,
    ) -> bool {
        let free = site.free.words();
        let floor = &mut site.floor.words_mut()[..free.len()];
        let allowance = digger.life.min(site.left);
        let (mut cell, mut heading, mut left) = (digger.cell, digger.heading, allowance);
        let mut met_edge = false;
        'turn: for _ in 0..TURN / DICE {
            let dice = site.stream.bits();
            for die in 0..DICE {
                if left == 0 {
                    break 'turn;
                }
                heading = heading
                    .wrapping_add(self.turns[(dice >> (die * FACES.ilog2())) as usize % FACES]);
                let to = cell.wrapping_add(self.steps[usize::from(heading % 8)]);
                let (word, bit) = (to as usize / 64, 1 << (to % 64));
                if MAY_MEET_EDGE && free[word] & bit == 0 {
                    met_edge = true;
                    break 'turn;
                }
                left -= u32::from(floor[word] & bit == 0);
                floor[word] |= bit;
                cell = to;
            }
        }
        let carved = allowance - left;
        site.left -= carved;
        *digger = Digger {
            cell,
            heading,
            life: digger.life - carved,
            idle: if carved > 0 { 0 } else { digger.idle + TURN },
        };
        if carved > 0 {
            self.remember(cell, site);
        }
        met_edge || digger.idle >= PATIENCE
    }

    #[inline(always)]
    fn remember(&self, cell: Cell, site: &mut Site<'_>) {
        match self.spawn {
            Spawn::Anywhere => {}
            _ if site.trail.len() < TRAIL => site.trail.push(cell),
            _ => site.trail[site.stream.below(TRAIL as u32) as usize] = cell,
        }
    }
}

/// Each allowed turn gets as many faces as the others, so that left and right stay even. The rest
/// go straight on.
fn turns(cave: &Cave) -> [u8; FACES] {
    let eighths = if cave.directions == Directions::Four { 2 } else { 1 };
    let allowed: Vec<u8> =
        (1..8).filter(|&turn| turn % eighths == 0 && (turn != 4 || cave.turn_back)).collect();
    let share = (1.0 - cave.momentum) * FACES as f64 / (allowed.len() + 1) as f64;
    let faces = (share.round() as usize).max((cave.momentum < 1.0).into());
    let mut turns = [0; FACES];
    for (index, turn) in allowed.into_iter().enumerate() {
        turns[index * faces..][..faces].fill(turn);
    }
    turns
}

/// The map while it is dug. Its methods need some rock to be left.
struct Site<'a> {
    free: &'a BitGrid,
    floor: BitGrid,
    /// Cells still to carve.
    left: u32,
    trail: Vec<Cell>,
    stream: Stream,
}

impl Site<'_> {
    #[inline(always)]
    fn is_rock(&self, cell: Cell) -> bool {
        self.free.holds(cell) & !self.floor.holds(cell)
    }

    /// Any cell of rock.
    #[inline(always)]
    fn anywhere(&mut self) -> Cell {
        for _ in 0..16 {
            let cell = self.free.cell(self.stream.point(self.free.size()));
            if self.is_rock(cell) {
                return cell;
            }
        }
        self.scan(|_, _| u64::MAX).expect("the target is no more than the free cells")
    }

    /// A cell of rock beside floor, so that what is dug from there stays joined to it.
    #[inline(always)]
    fn shore(&mut self) -> Cell {
        let pitch = self.free.pitch();
        while !self.trail.is_empty() {
            let index = self.stream.below(self.trail.len() as u32) as usize;
            let (cell, first) = (self.trail[index], self.stream.bits() as usize % 4);
            let sides = [cell - pitch, cell + 1, cell + pitch, cell - 1];
            if let Some(rock) =
                (0..4).map(|side| sides[(first + side) % 4]).find(|&side| self.is_rock(side))
            {
                return rock;
            }
            self.trail.swap_remove(index);
        }
        let stride = self.free.stride();
        let beside = |floor: &[u64], index: usize| {
            let across = floor[index] << 1
                | floor[index - 1] >> 63
                | floor[index] >> 1
                | floor[index + 1] << 63;
            across | floor[index - stride] | floor[index + stride]
        };
        // A mask can leave rock that touches no floor.
        self.scan(beside).unwrap_or_else(|| self.anywhere())
    }

    /// The first rock after a random word that is among the cells that `pick` gives for its word.
    fn scan(&mut self, pick: impl Fn(&[u64], usize) -> u64) -> Option<Cell> {
        let (free, floor) = (self.free.words(), self.floor.words());
        let first = self.stream.below(free.len() as u32) as usize;
        (first..free.len()).chain(0..first).filter(|&index| free[index] != floor[index]).find_map(
            |index| {
                let rock = free[index] & !floor[index] & pick(floor, index);
                (rock != 0).then(|| index as u32 * 64 + rock.trailing_zeros())
            },
        )
    }
}
