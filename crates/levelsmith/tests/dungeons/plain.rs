//! The rules of play written down plainly, and a search of every state. It shares nothing with the checker.

use std::collections::{HashMap, VecDeque};

use levelsmith::level::{Door, EntityKind, Need, Place, SwitchState};
use levelsmith::{Direction, Level, RoomGraph, Verdict};

/// Where the player is, and a bit for each item taken, door opened and switch flipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub node: u32,
    pub taken: u64,
    pub opened: u64,
    pub flipped: u64,
}

#[derive(Clone, Default)]
struct Gate {
    /// Item, count, and whether it is spent.
    needs: Vec<(usize, i64, bool)>,
    when: Option<(usize, bool)>,
    /// Its bit in `opened`, if it spends.
    bit: Option<usize>,
}

/// A node is a tile or a room.
#[derive(Default)]
pub struct Game {
    pub nodes: HashMap<Place, u32>,
    pub starts: Vec<(u32, Vec<usize>)>,
    pub goals: Vec<bool>,
    /// For each node: where a step leads, and the gates that it passes.
    pub steps: Vec<Vec<(u32, Vec<usize>)>>,
    /// Each with its node.
    pub items: Vec<(u32, usize)>,
    pub switches: Vec<(u32, usize)>,
    pub item_names: Vec<String>,
    pub switch_names: Vec<String>,
    gates: Vec<Gate>,
    locks: Vec<usize>,
    takes_on_entry: bool,
}

fn number(names: &mut Vec<String>, name: &str) -> usize {
    names.iter().position(|known| known == name).unwrap_or_else(|| {
        names.push(name.into());
        names.len() - 1
    })
}

impl Game {
    fn gate(&mut self, needs: &[Need], when: &Option<SwitchState>) -> usize {
        let need = |need: &Need| {
            (number(&mut self.item_names, &need.item), need.count.get().into(), need.spends)
        };
        let needs: Vec<_> = needs.iter().map(need).collect();
        let when =
            when.as_ref().map(|when| (number(&mut self.switch_names, &when.switch), when.is));
        let bit = needs.iter().any(|need| need.2).then_some(self.locks.len());
        self.locks.extend(bit.map(|_| self.gates.len()));
        self.gates.push(Gate { needs, when, bit });
        self.gates.len() - 1
    }

    fn add_start(&mut self, node: u32, holds: &[String]) {
        let holds = holds.iter().map(|item| number(&mut self.item_names, item)).collect();
        self.starts.push((node, holds));
    }

    pub fn of_level(level: &Level) -> Self {
        let mut game = Self::default();
        let mut tiles = Vec::new();
        for floor in 0..level.floors().len() {
            tiles.extend(level.walkable(floor).ones().map(|point| Place::new(point, floor as u32)));
        }
        game.nodes = tiles.iter().copied().zip(0..).collect();
        (game.goals, game.steps) = (vec![false; tiles.len()], vec![Vec::new(); tiles.len()]);
        let mut doors: HashMap<Place, Vec<(usize, &Door)>> = HashMap::new();
        let mut links = Vec::new();
        for entity in &level.entities {
            if let EntityKind::Door(door) = &entity.kind {
                let gate = game.gate(&door.needs, &door.when);
                for (x, y) in
                    (0..door.width.get()).flat_map(|x| (0..door.height.get()).map(move |y| (x, y)))
                {
                    let tile = Place {
                        x: entity.at.x + x as i32,
                        y: entity.at.y + y as i32,
                        floor: entity.floor,
                    };
                    doors.entry(tile).or_default().push((gate, door));
                }
            }
            let Some(&node) = game.nodes.get(&entity.place()) else { continue };
            match &entity.kind {
                EntityKind::Start { holds, .. } => game.add_start(node, holds),
                EntityKind::Goal {} => game.goals[node as usize] = true,
                EntityKind::Item { item } => {
                    game.items.push((node, number(&mut game.item_names, item)))
                }
                EntityKind::Switch { switch } => {
                    game.switches.push((node, number(&mut game.switch_names, switch)))
                }
                EntityKind::Link { to } => links.push((entity.place(), *to, None)),
                _ => {}
            }
        }
        let walks = tiles
            .iter()
            .flat_map(|&tile| Direction::ALL.map(|side| (tile, tile.step(side), Some(side))));
        for (from, to, heading) in walks.chain(links) {
            let doors_at = |tile| doors.get(&tile).into_iter().flatten();
            let entered: Vec<_> =
                doors_at(to).filter(|door| doors_at(from).all(|left| left.0 != door.0)).collect();
            if game.nodes.contains_key(&to)
                && entered.iter().all(|door| door.1.only.is_none() || door.1.only == heading)
            {
                game.steps[game.nodes[&from] as usize]
                    .push((game.nodes[&to], entered.iter().map(|door| door.0).collect()));
            }
        }
        game
    }

    pub fn of_graph(graph: &RoomGraph, takes_on_entry: bool) -> Self {
        let mut game =
            Self { takes_on_entry, steps: vec![Vec::new(); graph.rooms.len()], ..Self::default() };
        for (node, room) in (0..).zip(&graph.rooms) {
            game.goals.push(room.is_goal);
            if room.is_start {
                game.add_start(node, &graph.brought);
            }
            for item in &room.items {
                game.items.push((node, number(&mut game.item_names, item)));
            }
            for switch in &room.switches {
                game.switches.push((node, number(&mut game.switch_names, switch)));
            }
        }
        let mut locks = HashMap::new();
        for edge in &graph.edges {
            let (mut spent, kept): (Vec<_>, Vec<_>) =
                edge.needs.iter().cloned().partition(|need| need.spends);
            spent.sort_by_key(|need| (need.item.clone(), need.count));
            let key = (edge.from.min(edge.to), edge.from.max(edge.to), format!("{spent:?}"));
            let lock = *locks.entry(key).or_insert_with(|| game.gate(&spent, &None));
            let rest = game.gate(&kept, &edge.when);
            game.steps[edge.from as usize].push((edge.to, vec![lock, rest]));
        }
        game
    }

    /// Whether its states fit their bits.
    pub fn is_small(&self) -> bool {
        self.items.len().max(self.locks.len()).max(self.switch_names.len()) <= 64
    }

    pub fn first(&self, start: usize) -> State {
        self.enter(State { node: 0, taken: 0, opened: 0, flipped: 0 }, self.starts[start].0)
    }

    fn enter(&self, state: State, node: u32) -> State {
        let here =
            self.items.iter().enumerate().filter(|(_, item)| self.takes_on_entry && item.0 == node);
        State { node, taken: here.fold(state.taken, |taken, (bit, _)| taken | 1 << bit), ..state }
    }

    fn held(&self, start: usize, state: State, wanted: usize) -> i64 {
        let brought = self.starts[start].1.iter().filter(|&&item| item == wanted).count();
        let taken = self
            .items
            .iter()
            .enumerate()
            .filter(|&(bit, item)| item.1 == wanted && state.taken >> bit & 1 == 1);
        let opened = self.locks.iter().enumerate().filter(|&(bit, _)| state.opened >> bit & 1 == 1);
        let spent = opened
            .flat_map(|(_, &gate)| &self.gates[gate].needs)
            .filter(|need| need.0 == wanted && need.2);
        (brought + taken.count()) as i64 - spent.map(|need| need.1).sum::<i64>()
    }

    /// The state after a step, if it is allowed.
    pub fn step(
        &self,
        start: usize,
        state: State,
        (to, gates): &(u32, Vec<usize>),
    ) -> Option<State> {
        let mut next = state;
        for gate in gates.iter().map(|&gate| &self.gates[gate]) {
            if gate.when.is_some_and(|(switch, is)| (state.flipped >> switch & 1 == 1) != is) {
                return None;
            }
            if gate.bit.is_none_or(|bit| state.opened >> bit & 1 == 0) {
                next.opened |= gate.bit.map_or(0, |bit| 1 << bit);
                let is_met = |&(item, count, spends): &(usize, i64, bool)| {
                    self.held(start, state, item) >= count
                        && (!spends || self.held(start, next, item) >= 0)
                };
                gate.needs.iter().all(is_met).then_some(())?;
            }
        }
        Some(self.enter(next, *to))
    }

    /// Each next state, and whether a step leads to it.
    pub fn moves(&self, start: usize, state: State) -> Vec<(State, bool)> {
        let mut next = Vec::new();
        if !self.goals[state.node as usize] {
            next.extend(
                self.steps[state.node as usize]
                    .iter()
                    .filter_map(|step| Some((self.step(start, state, step)?, true))),
            );
            let items = self.items.iter().enumerate().filter(|(_, item)| item.0 == state.node);
            next.extend(
                items.map(|(bit, _)| (State { taken: state.taken | 1 << bit, ..state }, false)),
            );
            let switches = self.switches.iter().filter(|switch| switch.0 == state.node);
            next.extend(
                switches.map(|switch| {
                    (State { flipped: state.flipped ^ 1 << switch.1, ..state }, false)
                }),
            );
        }
        next
    }

    /// Every state after `first`, unless there are more than `limit`.
    pub fn explore(&self, start: usize, first: State, limit: usize) -> Option<Space> {
        let mut space = Space { states: vec![first], steps: vec![0], arrivals: vec![Vec::new()] };
        let (mut numbers, mut queue) = (HashMap::from([(first, 0)]), VecDeque::from([(0, 0)]));
        while let Some((index, steps)) = queue.pop_front() {
            if steps > space.steps[index] {
                continue;
            }
            for (next, is_step) in self.moves(start, space.states[index]) {
                let number = *numbers.entry(next).or_insert(space.states.len());
                if number == space.states.len() {
                    space.states.push(next);
                    space.steps.push(u32::MAX);
                    space.arrivals.push(Vec::new());
                }
                space.arrivals[number].push(index as u32);
                let steps = steps + u32::from(is_step);
                if steps < space.steps[number] {
                    space.steps[number] = steps;
                    if is_step {
                        queue.push_back((number, steps))
                    } else {
                        queue.push_front((number, steps))
                    }
                }
            }
            (space.states.len() <= limit).then_some(())?;
        }
        Some(space)
    }

    /// The verdict for one start, and the steps of its shortest trap.
    pub fn judge_from(&self, start: usize, limit: usize) -> Option<(Verdict, Option<u32>)> {
        let space = self.explore(start, self.first(start), limit)?;
        let wins = space.leads_to(|state| self.goals[state.node as usize]);
        let trap = space
            .steps
            .iter()
            .zip(&wins)
            .filter(|(_, wins)| !**wins)
            .map(|(&steps, _)| steps)
            .min();
        Some(match trap {
            _ if !wins[0] => (Verdict::Unbeatable, None),
            Some(_) => (Verdict::Softlock, trap),
            None => (Verdict::Proved, None),
        })
    }

    /// The worst verdict of all starts.
    pub fn judge(&self, limit: usize) -> Option<Verdict> {
        self.is_small().then_some(())?;
        let verdicts: Vec<_> = (0..self.starts.len())
            .map(|start| Some(self.judge_from(start, limit)?.0))
            .collect::<Option<_>>()?;
        [Verdict::Unbeatable, Verdict::Softlock, Verdict::Proved]
            .into_iter()
            .find(|verdict| verdicts.contains(verdict))
    }
}

pub struct Space {
    pub states: Vec<State>,
    pub steps: Vec<u32>,
    arrivals: Vec<Vec<u32>>,
}

impl Space {
    /// For each state, whether one that `is_end` can follow.
    pub fn leads_to(&self, is_end: impl Fn(&State) -> bool) -> Vec<bool> {
        let mut leads: Vec<bool> = self.states.iter().map(is_end).collect();
        let mut stack: Vec<usize> = (0..leads.len()).filter(|&index| leads[index]).collect();
        while let Some(index) = stack.pop() {
            for &before in &self.arrivals[index] {
                if !std::mem::replace(&mut leads[before as usize], true) {
                    stack.push(before as usize);
                }
            }
        }
        leads
    }
}
