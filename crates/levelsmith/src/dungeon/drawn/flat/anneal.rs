//! Shakes a piece into shape, a cell at a time. No move parts a node or a link.

use levelsmith_core::Stream;

use super::Wish;
use super::net::{NONE, Net};
use super::piece::{Board, Bounds, Piece};
use crate::Point;

/// The cost of a room that a node has beyond its wish, and of one that it lacks.
const SPARE: f64 = 1.7;
const LACK: f64 = 0.9;
/// The gain from a side that is shared within a node, and from one between two nodes.
const HALL: f64 = 0.45;
const WALL: f64 = 0.12;
/// The cost of each step from the middle, and from the stairs that a node should lie under.
const GRAVITY: f64 = 0.22;
const TETHER: f64 = 0.7;
/// The heat of the first sweep and of the last. Large areas begin cooler, or they would fray.
const HOT: f64 = 0.9;
const WARM: f64 = 0.2;
const COLD: f64 = 0.12;

/// How long and how hard to shake.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Moves for each cell.
    pub sweeps: u32,
    /// The cost of a room beyond a node's limits, and of each step outside the frame.
    pub pressure: f64,
    pub frame: Option<Bounds>,
}

/// Small pieces are shaken for longer: it costs little, and each of their rooms shows.
pub fn sweeps(piece: &Piece) -> u32 {
    (5 * piece.cells.len() as u32 + 40).min(100 + 60_000 / piece.cells.len() as u32)
}

pub fn anneal(piece: &mut Piece, net: &Net, wishes: &[Wish], effort: Effort, stream: &mut Stream) {
    let mut melt = Melt::new(piece, net, wishes, effort);
    let first = if wishes.iter().all(|wish| wish.limits.least > 8) { WARM } else { HOT };
    for sweep in 0..effort.sweeps {
        let heat = first + (COLD - first) * f64::from(sweep + 1) / f64::from(effort.sweeps);
        for _ in 0..melt.cells.len() {
            melt.shake(heat, stream);
        }
    }
    piece.cells = melt.cells.iter().map(|&cell| (cell, melt.owners.at(cell))).collect();
}

/// The number of a node's cells, and the sum of their places.
#[derive(Clone, Copy, Default)]
struct Mass {
    cells: u32,
    sum: [i64; 2],
}

struct Melt<'a> {
    net: &'a Net,
    wishes: &'a [Wish],
    effort: Effort,
    stem: Option<Point>,
    middle: Point,
    owners: Board,
    /// The cells in use, and the place of each in that list.
    cells: Vec<Point>,
    slots: Board,
    masses: Vec<Mass>,
    /// For each link, the sides that its nodes share beyond those that they must.
    slack: Vec<i32>,
    /// The doors that have lost their side.
    torn: i32,
}

impl<'a> Melt<'a> {
    fn new(piece: &Piece, net: &'a Net, wishes: &'a [Wish], effort: Effort) -> Self {
        let rooms: u32 =
            piece.cells.iter().map(|&(_, node)| wishes[node as usize].rooms).fold(0, u32::max);
        let bounds = piece.bounds().widened(
            3 + (piece.cells.len() as u32).saturating_mul(rooms).isqrt().min(200) as i32 / 2,
        );
        let cells: Vec<Point> = piece.cells.iter().map(|&(cell, _)| cell).collect();
        let mut melt = Self {
            net,
            wishes,
            effort,
            stem: piece.stem,
            middle: effort.frame.map_or_else(|| piece.centre(), Bounds::middle),
            owners: Board::new(bounds, []),
            slots: Board::new(bounds, cells.iter().copied().zip(0..)),
            cells,
            masses: vec![Mass::default(); net.nodes as usize],
            slack: net.links.iter().map(|link| -(link.doors as i32)).collect(),
            torn: 0,
        };
        piece.cells.iter().for_each(|&(cell, node)| _ = melt.give(cell, node));
        // Links to nodes that are not in this piece stay as they are.
        melt.torn = 0;
        melt
    }

    /// Tries one move: a node gives up a cell, takes one, or does both.
    #[inline]
    fn shake(&mut self, heat: f64, stream: &mut Stream) {
        let cell = self.cells[stream.below(self.cells.len() as u32) as usize];
        let (node, bits) = (self.owners.at(cell), stream.bits());
        let step = |from: Point, shift: u32| from.sides()[(bits >> shift) as usize % 4];
        let beside = step(cell, 0);
        let (taken, heir) = match (bits >> 8) % 8 {
            0 | 1 => (None, Some(NONE)),
            2 | 3 => (Some(beside), None),
            4 => (Some(step(beside, 2)), Some(NONE)),
            5 => (Some(step(step(beside, 2), 4)), Some(NONE)),
            6 => (Some(beside), Some(self.owners.at(step(cell, 2)))),
            _ => (Some(step(beside, 2)), Some(self.owners.at(step(cell, 4)))),
        };
        let is_alone = self.masses[node as usize].cells == 1;
        if heir == Some(node)
            || heir.is_some() && self.stem == Some(cell)
            || taken.is_none() && is_alone
        {
            return;
        }
        let mut undo = [None; 2];
        let mut change = 0.0;
        if let Some(taken) = taken {
            let loser = self.owners.at(taken);
            let is_open =
                self.owners.bounds.steps_from(taken) == 0 && !Piece::is_in_line(self.stem, taken);
            let is_near = is_alone && heir.is_some()
                || taken.sides().iter().any(|&side| self.owners.at(side) == node);
            if loser == node
                || !is_open
                || !is_near
                || loser != NONE && !self.can_spare(taken, bits)
            {
                return;
            }
            change += self.give(taken, node);
            undo[1] = Some((taken, loser));
        }
        let mut is_sound = true;
        if let Some(heir) = heir {
            is_sound = (is_alone || self.can_spare(cell, bits))
                && (heir == NONE || cell.sides().iter().any(|&side| self.owners.at(side) == heir));
            if is_sound {
                change += self.give(cell, heir);
                undo[0] = Some((cell, node));
            }
        }
        let is_taken = is_sound
            && self.torn == 0
            && (change <= 0.0 || stream.chance(libm::exp(-change / heat)));
        for (cell, owner) in undo.into_iter().flatten() {
            match is_taken {
                true => self.list(cell),
                false => _ = self.give(cell, owner),
            }
        }
    }

    /// Whether the other cells of its node hang together without `cell`.
    #[inline]
    fn can_spare(&self, cell: Point, bits: u64) -> bool {
        let node = self.owners.at(cell);
        let own = cell.around().map(|near| self.owners.at(near) == node);
        let sides = [0, 2, 4, 6].into_iter().filter(|&side| own[side]);
        let arms = sides.clone().filter(|&side| !(own[side + 1] && own[(side + 2) % 8])).count();
        // Only a ring can lose a cell between two arms, and rings are too rare to seek each time.
        let may_be_ring =
            || (8..200).contains(&self.masses[node as usize].cells) && bits >> 59 == 0;
        self.stem != Some(cell)
            && (arms == 1 || arms == 2 && may_be_ring() && self.is_on_ring(cell))
    }

    fn is_on_ring(&self, cell: Point) -> bool {
        let node = self.owners.at(cell);
        let own = |cell: Point| {
            cell.sides().into_iter().filter(move |&side| self.owners.at(side) == node)
        };
        let mut seen: Vec<Point> = [cell].into_iter().chain(own(cell).take(1)).collect();
        let mut next = 1;
        while let Some(&from) = seen.get(next) {
            for side in own(from) {
                if !seen.contains(&side) {
                    seen.push(side);
                }
            }
            next += 1;
        }
        seen.len() as u32 == self.masses[node as usize].cells
    }

    /// Gives `cell` to `node`, or to none, and returns the change in cost.
    #[inline]
    fn give(&mut self, cell: Point, node: u32) -> f64 {
        let loser = self.owners.at(cell);
        self.owners.set(cell, node);
        self.count(cell, loser, -1) + self.count(cell, node, 1)
    }

    #[inline]
    fn count(&mut self, cell: Point, node: u32, sign: i32) -> f64 {
        if node == NONE {
            return 0.0;
        }
        let outside = self.effort.frame.map_or(0, |frame| frame.steps_from(cell));
        let mut cost = self.effort.pressure * f64::from(outside);
        for other in cell.sides().map(|side| self.owners.at(side)) {
            if other == node {
                cost -= HALL;
            } else if other != NONE {
                cost -= WALL;
                if let Some(link) = self.net.link_between(node, other) {
                    let before = self.slack[link];
                    self.slack[link] += sign;
                    self.torn += before.min(0) - self.slack[link].min(0);
                }
            }
        }
        let before = self.cost_of(node);
        let Mass { cells, sum } = &mut self.masses[node as usize];
        *cells = cells.wrapping_add_signed(sign);
        *sum = [sum[0] + i64::from(sign * cell.x), sum[1] + i64::from(sign * cell.y)];
        f64::from(sign) * cost + self.cost_of(node) - before
    }

    #[inline]
    fn cost_of(&self, node: u32) -> f64 {
        let (Mass { cells, sum }, wish) = (self.masses[node as usize], &self.wishes[node as usize]);
        let spare = f64::from(cells.saturating_sub(wish.rooms));
        let lack = f64::from(wish.rooms.saturating_sub(cells));
        let breach =
            cells.saturating_sub(wish.limits.most) + wish.limits.least.saturating_sub(cells);
        let (pull, home) = wish.anchor.map_or((GRAVITY, self.middle), |anchor| (TETHER, anchor));
        let [x, y] = [(sum[0], home.x), (sum[1], home.y)]
            .map(|(sum, home)| (sum - i64::from(home) * i64::from(cells)) as f64);
        let distance = (x * x + y * y).sqrt() / f64::from(cells.max(1));
        // The square hands a long corridor's cells on to the neighbours, which can shed them.
        spare * (SPARE + 0.06 * spare.min(12.0))
            + LACK * lack
            + self.effort.pressure * f64::from(breach)
            + pull * distance
    }

    /// Brings the list of cells up to date with `cell`.
    fn list(&mut self, cell: Point) {
        match (self.owners.at(cell), self.slots.at(cell)) {
            (_, NONE) => {
                self.slots.set(cell, self.cells.len() as u32);
                self.cells.push(cell);
            }
            (NONE, slot) => {
                self.slots.set(self.cells[self.cells.len() - 1], slot);
                self.slots.set(self.cells.swap_remove(slot as usize), NONE);
            }
            _ => {}
        }
    }
}
