//! What a genome means, and what it is worth.

use std::ops::Range;

use levelsmith_core::Stream;

use super::Breeder;
use crate::puzzle::{Board, Brief, Command, Cube, Fitness, Program, Slots};
use crate::{Direction, Point, Size};

/// The fitness of a genome whose program does not win.
const LOSER: f64 = 0.01;

/// A program's gene is one of these, or empty, or in main a call. A board's is a [`Direction`] or stop.
const COMMANDS: [Command; 3] = [Command::Walk, Command::Right, Command::Left];
const EMPTY: u8 = 3;
const STOP: u8 = 4;

/// The parts of a genome: main, each function, and the board.
#[derive(Clone)]
pub(super) struct Plan {
    pub parts: Vec<Range<usize>>,
    size: Size,
}

impl Plan {
    pub fn new(slots: &Slots, genes: u32, size: Size) -> Self {
        let mut end = 0;
        let part = |&length: &u32| {
            end += length as usize;
            end - length as usize..end
        };
        Self { parts: slots.sizes().iter().chain([&genes]).map(part).collect(), size }
    }

    pub fn length(&self) -> usize {
        self.board().end
    }

    fn board(&self) -> Range<usize> {
        self.parts[self.parts.len() - 1].clone()
    }

    /// Any gene that may stand at `place`.
    #[inline]
    pub fn draw(&self, place: usize, stream: &mut Stream) -> u8 {
        let kinds = match place {
            _ if place < self.parts[0].end => u32::from(EMPTY) + self.parts.len() as u32 - 1,
            _ if place < self.board().start => u32::from(EMPTY) + 1,
            _ => u32::from(STOP) + 1,
        };
        stream.below(kinds) as u8
    }
}

/// A genome's program and board. Its memory serves one genome after another.
pub(super) struct Expression {
    pub program: Program,
    pub terms: [f64; 5],
    /// For each tile of the board and a rim round it: 0 for void, and else what is known of its cube.
    tiles: Vec<u8>,
    /// The tiles of the cubes in the order of their laying, from the start to the goal.
    cubes: Vec<usize>,
    queue: Vec<(usize, u32)>,
    pitch: usize,
    /// If the program wins: the steps of the shortest way, and how often each procedure was called.
    distance: Option<u32>,
    calls: [u32; 10],
}

const LAID: u8 = 1;
const VISITED: u8 = 2;
const MEASURED: u8 = 4;
const RIM: u8 = 8;

impl Expression {
    pub fn new(plan: &Plan) -> Self {
        let whole = Size::new(plan.size.width + 2, plan.size.height + 2);
        let tiles = whole
            .points()
            .map(|at| if plan.size.contains(at - Point::new(1, 1)) { 0 } else { RIM })
            .collect();
        let start = (whole.height / 2 * whole.width + whole.width / 2) as usize;
        let program = Program(vec![Vec::new(); plan.parts.len() - 1]);
        Self {
            program,
            terms: [0.0; 5],
            tiles,
            cubes: vec![start],
            queue: Vec::new(),
            pitch: whole.width as usize,
            distance: None,
            calls: [0; 10],
        }
    }

    #[inline]
    fn beside(&self, tile: usize, way: u8) -> usize {
        tile.wrapping_add(
            [self.pitch.wrapping_neg(), 1, self.pitch, usize::MAX][usize::from(way % 4)],
        )
    }

    fn read_program(&mut self, genome: &[u8], plan: &Plan) {
        for (body, part) in self.program.0.iter_mut().zip(&plan.parts) {
            let command = |&gene: &u8| {
                COMMANDS
                    .get(usize::from(gene))
                    .copied()
                    .or((gene > EMPTY).then(|| Command::Call(gene - EMPTY)))
            };
            body.clear();
            body.extend(genome[part.clone()].iter().filter_map(command));
        }
    }

    /// Rewrites the board's genes to lay the way that the program walks.
    pub fn repair(&mut self, genome: &mut [u8], plan: &Plan) {
        self.read_program(genome, plan);
        let (mut genes, mut facing) = (genome[plan.board()].iter_mut(), 0);
        for (_, command) in self.program.unrolled() {
            facing = turned(facing, command);
            genes
                .by_ref()
                .take(usize::from(command == Command::Walk))
                .for_each(|gene| *gene = facing);
        }
        genes.for_each(|gene| *gene = STOP);
    }

    /// Builds a genome's board, runs its program there, and gives its fitness.
    pub fn express(&mut self, genome: &[u8], breeder: &Breeder) -> f64 {
        let start = self.cubes[0];
        self.cubes.drain(..).for_each(|tile| self.tiles[tile] = 0);
        self.cubes.push(start);
        self.tiles[start] = LAID | VISITED;
        let mut pointer = start;
        for &gene in genome[breeder.plan.board()].iter().take_while(|&&gene| gene != STOP) {
            let next = self.beside(pointer, gene);
            if self.tiles[next] == 0 {
                (pointer, self.tiles[next]) = (next, LAID);
                self.cubes.push(next);
            }
        }
        self.read_program(genome, &breeder.plan);
        (self.distance, self.terms) = (None, [0.0; 5]);
        if let Some(tally) = (pointer != start).then(|| self.run(pointer)).flatten() {
            self.distance = Some(self.measure(pointer));
            self.terms = self.score(tally, breeder);
        }
        self.fitness()
    }

    pub fn fitness(&self) -> f64 {
        self.distance.map_or(LOSER, |_| self.terms.iter().sum())
    }

    /// If the program wins: the cubes that it visits, and the slots of functions that it runs.
    fn run(&mut self, goal: usize) -> Option<[u32; 2]> {
        let (mut tile, mut facing, mut visited, mut reached) = (self.cubes[0], 0, 1, [0; 10]);
        self.calls = [0; 10];
        for (slot, command) in self.program.unrolled() {
            let reached_here = &mut reached[usize::from(slot.procedure)];
            *reached_here = (slot.index + 1).max(*reached_here);
            facing = turned(facing, command);
            if let Command::Call(function) = command {
                self.calls[usize::from(function)] += 1;
            } else if command == Command::Walk {
                tile =
                    Some(self.beside(tile, facing)).filter(|&tile| self.tiles[tile] & LAID != 0)?;
                visited += u32::from(self.tiles[tile] & VISITED == 0);
                self.tiles[tile] |= VISITED;
                if tile == goal {
                    return Some([visited, reached[1..].iter().sum()]);
                }
            }
        }
        None
    }

    fn measure(&mut self, goal: usize) -> u32 {
        self.queue.clear();
        self.queue.push((self.cubes[0], 0));
        self.tiles[self.cubes[0]] |= MEASURED;
        let mut index = 0;
        while self.queue[index].0 != goal {
            let (tile, steps) = self.queue[index];
            for next in [0, 1, 2, 3].map(|way| self.beside(tile, way)) {
                if self.tiles[next] & (LAID | MEASURED) == LAID {
                    self.tiles[next] |= MEASURED;
                    self.queue.push((next, steps + 1));
                }
            }
            index += 1;
        }
        self.queue[index].1
    }

    fn score(&self, [visited, slots_run]: [u32; 2], breeder: &Breeder) -> [f64; 5] {
        let (slots, laid, distance) =
            (&breeder.brief.slots, self.cubes.len() as u32, self.distance.unwrap_or(0));
        let share = |part: u32, whole: u32| {
            if whole == 0 { 1.0 } else { f64::from(part.min(whole)) / f64::from(whole) }
        };
        let run_share = share(slots_run, slots.total() - slots.sizes()[0]);
        if breeder.params.fitness == Fitness::Published {
            let extent = |along: &dyn Fn(usize) -> usize| {
                let places = self.cubes.iter().map(|&tile| along(tile));
                let (least, most) = places.fold((usize::MAX, 0), |(least, most), place| {
                    (place.min(least), place.max(most))
                });
                (most - least + 1) as u32
            };
            let area = extent(&|tile| tile % self.pitch) * extent(&|tile| tile / self.pitch);
            let [visited, laid, area, distance] =
                [visited, laid, area, distance].map(|count| 1.0 - 1.0 / f64::from(count));
            return [visited, laid, area, distance, run_share];
        }
        let count = slots.functions().count() as u32;
        let calls =
            slots.functions().map(|(function, _)| self.calls[usize::from(function)].min(2)).sum();
        let is_new = |&(function, _): &(u8, u32)| {
            (1..function).all(|other| self.program.body(other) != self.program.body(function))
        };
        let differing = slots.functions().filter(is_new).count() as u32;
        [
            share(distance, breeder.distance),
            run_share,
            share(calls, 2 * count),
            share(differing, count),
            share(distance + 1, laid),
        ]
    }

    /// The way is long enough, and the run calls each function twice, and they are full and differ.
    pub fn is_accepted(&self, breeder: &Breeder) -> bool {
        let slots = &breeder.brief.slots;
        self.distance >= Some(breeder.distance)
            && self.program.uses_all(slots)
            && slots.functions().all(|(function, _)| self.calls[usize::from(function)] >= 2)
    }

    /// None unless the program wins.
    pub fn board(&self, brief: &Brief) -> Option<Board> {
        let point =
            |tile: usize| Point::new((tile % self.pitch) as i32, (tile / self.pitch) as i32);
        let goal = self.distance.and(self.cubes.last())?;
        let cubes = self
            .cubes
            .iter()
            .map(|tile| Cube { at: point(*tile), height: 1, is_target: tile == goal })
            .collect();
        Board::new(cubes, point(self.cubes[0]), Direction::North, brief.clone()).ok()
    }
}

#[inline]
fn turned(facing: u8, command: Command) -> u8 {
    (facing + u8::from(command == Command::Right) + 3 * u8::from(command == Command::Left)) % 4
}
