//! The solver for the rules `reach`, under which a function is a fixed move and main is a path.
//!
//! One breadth-first search serves 512 sets of functions at once: each pose has a bit for each set,
//! and a function carries along only the bits of the sets that have it.

mod bodies;

use self::bodies::Bodies;
use super::{Effort, PROGRAMS_LISTED, Quest, Solution};
use crate::puzzle::{Board, Command, Program};

const WORDS: usize = 8;
type Sets = [u64; WORDS];

/// The most sets of functions that are counted.
const MAX_WINNERS: usize = 1 << 12;

struct Search<'a> {
    bodies: Bodies,
    routes: Vec<u32>,
    start: u16,
    main_slots: u32,
    effort: &'a Effort<'a>,
    content_below: u32,
    /// The length of the best programs, and their sets of functions.
    best: u32,
    winners: Vec<Vec<u32>>,
    /// The sets that wait to be searched, one after another.
    batch: Vec<u32>,
    /// For each pose: the sets that have been there, and those that get there next.
    marks: Vec<[Sets; 2]>,
}

pub(super) fn solve(board: &Board, quest: Quest<'_>, effort: &Effort<'_>) -> Solution {
    let (bodies, slots) = (Bodies::new(board), &board.brief.slots);
    let routes = bodies.routes();
    let route = routes[board.start() as usize];
    if route == u32::MAX {
        return Solution::default();
    }
    let mut functions: Vec<(u8, u32)> = slots.functions().collect();
    functions.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
    let sizes: Vec<u32> = functions.iter().map(|&(_, size)| size).collect();
    let mut search = Search {
        marks: vec![[[0; WORDS]; 2]; bodies.stride],
        bodies,
        routes,
        start: board.start() as u16,
        main_slots: slots.sizes()[0],
        effort,
        content_below: quest.content_below,
        best: quest.known.map_or(slots.total(), Program::length),
        winners: Vec::new(),
        batch: Vec::new(),
    };
    search.offer(route, 0, &[]);

    // By the total length of the functions, so that what is left to try is ever longer.
    let mut total = 2;
    while total < search.best
        && total <= sizes.iter().sum()
        && search.try_shapes(&sizes, total, &mut Vec::new()).is_some()
    {
        total += 1;
    }
    let is_complete = total >= search.best || total > sizes.iter().sum();
    let mut solution = Solution { route: Some(route), solutions: Some(0), ..Solution::default() };
    solution.needs_functions = Some(route > search.main_slots);
    solution.least = if is_complete {
        search.best + u32::from(search.winners.is_empty())
    } else {
        search.best.min(total + 1)
    };
    // Longer functions first, since they are what a puzzle is about.
    for set in search
        .winners
        .iter()
        .rev()
        .filter(|_| search.best >= quest.content_below)
        .chain(search.winners.last().filter(|_| search.best < quest.content_below))
    {
        let count = search.list(set, &functions, &mut solution.programs);
        solution.solutions = solution
            .solutions
            .and_then(|before| before.checked_add(count))
            .filter(|&all| all < u64::MAX);
    }
    solution.solutions =
        solution.solutions.filter(|_| is_complete && search.winners.len() < MAX_WINNERS);
    solution
}

impl Search<'_> {
    fn offer(&mut self, main: u32, total: u32, set: &[u32]) {
        if main <= self.main_slots && main + total <= self.best {
            if std::mem::replace(&mut self.best, main + total) > main + total {
                self.winners.clear();
            }
            self.winners.extend((self.winners.len() < MAX_WINNERS).then(|| set.to_vec()));
        }
    }

    /// Tries all lengths of further functions, longest first, that add `left` commands. None is to stop.
    fn try_shapes(&mut self, sizes: &[u32], left: u32, shape: &mut Vec<u32>) -> Option<()> {
        if left == 0 {
            let least_main =
                self.routes[usize::from(self.start)].div_ceil(shape[0]).max(shape.len() as u32);
            if least_main > self.main_slots || least_main + shape.iter().sum::<u32>() > self.best {
                return self.effort.allows(20).then_some(());
            }
            while self.bodies.starts.len() <= shape[0] as usize {
                let before = self.bodies.table.len();
                self.bodies
                    .lengthen()
                    .filter(|()| self.effort.allows((self.bodies.table.len() - before) as u64))?;
            }
            self.try_sets(shape, &mut Vec::with_capacity(shape.len()))?;
            return self.flush(shape);
        }
        let Some(&size) = sizes.get(shape.len()) else { return Some(()) };
        for length in (2..=size.min(left).min(shape.last().copied().unwrap_or(left))).rev() {
            if length * ((sizes.len() - shape.len()) as u32) < left {
                break;
            }
            shape.push(length);
            self.try_shapes(sizes, left - length, shape)?;
            shape.pop();
        }
        Some(())
    }

    /// The bodies of a set fall in number, so no set comes twice.
    fn try_sets(&mut self, shape: &[u32], set: &mut Vec<u32>) -> Option<()> {
        let length = shape[set.len()] as usize;
        let (first, end) =
            (self.bodies.starts[length - 1] as u32, self.bodies.starts[length] as u32);
        for body in first..end.min(set.last().copied().unwrap_or(end)) {
            set.push(body);
            if set.len() < shape.len() {
                self.try_sets(shape, set)?;
            } else {
                self.batch.extend_from_slice(set);
                if self.batch.len() == 64 * WORDS * shape.len() {
                    self.flush(shape)?;
                }
            }
            set.pop();
        }
        Some(())
    }

    /// Searches for a main with every set of the batch.
    fn flush(&mut self, shape: &[u32]) -> Option<()> {
        let mut batch = std::mem::take(&mut self.batch);
        let (total, mut all) = (shape.iter().sum::<u32>(), [0; WORDS]);
        let Some(&lowest) = batch.iter().min() else { return Some(()) };
        let mut places = vec![
            usize::MAX;
            (batch.iter().fold(lowest, |most, &body| most.max(body)) - lowest + 1)
                as usize
        ];
        let mut moves: Vec<(usize, Sets)> =
            self.bodies.singles().map(|single| (single, [u64::MAX; WORDS])).collect();
        for (bit, set) in batch.chunks(shape.len()).enumerate() {
            all[bit / 64] |= 1 << (bit % 64);
            for &body in set {
                let place = &mut places[(body - lowest) as usize];
                if *place == usize::MAX {
                    *place = moves.len();
                    moves.push((body as usize, [0; WORDS]));
                }
                moves[*place].1[bit / 64] |= 1 << (bit % 64);
            }
        }

        let (mut front, mut reached, mut work) = (
            vec![(self.start, all)],
            vec![self.start],
            (4 * batch.len() + places.len() / 4) as u64,
        );
        self.marks[usize::from(self.start)][0] = all;
        let limit = self.main_slots.min(self.best.saturating_sub(total));
        for depth in 1..=limit {
            let (first_new, reach) = (reached.len(), (limit - depth) * shape[0]);
            work += 2 * (front.len() * moves.len()) as u64;
            for (pose, sets) in front.drain(..) {
                for (body, havers) in &moves {
                    let to = self.bodies.after(*body, pose);
                    if self.routes[usize::from(to)] <= reach {
                        let next = &mut self.marks[usize::from(to)][1];
                        let was_empty = next.iter().fold(0, |any, word| any | word) == 0;
                        (0..WORDS).for_each(|word| next[word] |= sets[word] & havers[word]);
                        if was_empty && next.iter().fold(0, |any, word| any | word) != 0 {
                            reached.push(to);
                        }
                    }
                }
            }
            for &pose in &reached[first_new..] {
                let [seen, next] = &mut self.marks[usize::from(pose)];
                let fresh: Sets = std::array::from_fn(|word| next[word] & !seen[word]);
                (*seen, *next) = (std::array::from_fn(|word| seen[word] | fresh[word]), [0; WORDS]);
                front.extend((fresh != [0; WORDS]).then_some((pose, fresh)));
            }
            if let Some(&(_, sets)) = front.iter().find(|&&(pose, _)| pose == self.bodies.win()) {
                let winners = batch
                    .chunks(shape.len())
                    .enumerate()
                    .filter(|(bit, _)| sets[bit / 64] >> (bit % 64) & 1 == 1);
                winners.for_each(|(_, set)| self.offer(depth, total, set));
                break;
            } else if front.is_empty() {
                break;
            }
        }
        reached.into_iter().for_each(|pose| self.marks[usize::from(pose)][0] = [0; WORDS]);
        batch.clear();
        self.batch = batch;
        (self.effort.allows(work) && (self.best >= self.content_below || self.winners.is_empty()))
            .then_some(())
    }

    /// Counts the shortest mains for one set of functions, and adds as many as `programs` has room for.
    fn list(&self, set: &[u32], functions: &[(u8, u32)], programs: &mut Vec<Program>) -> u64 {
        let Self { bodies, start, .. } = self;
        let calls = set
            .iter()
            .zip(functions)
            .map(|(&body, &(function, _))| (body as usize, Command::Call(function)));
        let moves: Vec<(usize, Command)> =
            calls.chain(bodies.singles().map(|single| (single, bodies.list[single].1))).collect();
        let (mut depths, mut order) = (vec![u32::MAX; bodies.stride], vec![*start]);
        depths[usize::from(*start)] = 0;
        for index in 0.. {
            let Some(&pose) = order.get(index).filter(|&&pose| pose != bodies.win()) else { break };
            for next in moves.iter().map(|&(body, _)| bodies.after(body, pose)) {
                if depths[usize::from(next)] == u32::MAX {
                    depths[usize::from(next)] = depths[usize::from(pose)] + 1;
                    order.push(next);
                }
            }
        }
        let onward = |pose: u16| {
            let (depths, all) = (
                &depths,
                moves
                    .iter()
                    .map(move |&(body, command)| (usize::from(bodies.after(body, pose)), command)),
            );
            all.filter(move |&(next, _)| depths[next] == depths[usize::from(pose)] + 1)
        };
        let mut counts = vec![0u64; bodies.stride];
        counts[usize::from(bodies.win())] = 1;
        for &pose in order.iter().rev().filter(|&&pose| pose != bodies.win()) {
            counts[usize::from(pose)] =
                onward(pose).fold(0, |sum, (next, _)| counts[next].saturating_add(sum));
        }

        let count = counts[usize::from(*start)];
        for mut rank in 0..count.min((PROGRAMS_LISTED - programs.len()) as u64) {
            let last = functions[..set.len()]
                .iter()
                .map(|&(function, _)| usize::from(function))
                .max()
                .unwrap_or(0);
            let mut program = Program(vec![Vec::new(); 1 + last]);
            set.iter().zip(functions).for_each(|(&body, &(function, _))| {
                program.0[usize::from(function)] = bodies.commands(body as usize)
            });
            let mut pose = *start;
            while let Some((next, command)) = onward(pose)
                .find(|&(next, _)| rank.checked_sub(counts[next]).map(|rest| rank = rest).is_none())
            {
                program.0[0].push(command);
                pose = next as u16;
            }
            programs.push(program);
        }
        count
    }
}
