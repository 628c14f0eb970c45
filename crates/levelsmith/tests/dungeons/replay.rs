//! Plays a report's witness by the plain rules.

use std::collections::HashSet;

use levelsmith::{Action, Level, Report, RoomGraph, Spot, Verdict};

use crate::plain::{Game, State};

/// Follows the play of a level tile by tile, along the trail that its picture shows.
pub fn in_level(level: &Level, game: &Game, report: &Report) {
    let (play, walk) = (report.play().unwrap(), report.walk(level).unwrap());
    let node = |spot: &Spot| {
        if let Spot::Tile(tile) = spot { game.nodes[tile] } else { panic!("{spot:?}") }
    };
    follow(game, report, node, true);
    assert_eq!(walk.deeds.len(), play.steps.iter().filter(|step| step.says.is_some()).count());
    let links = play.steps.iter().filter(|step| matches!(step.action, Action::Link { .. })).count();
    let jumps = walk.trail.windows(2).filter(|pair| {
        pair[0].floor != pair[1].floor || pair[0].point().steps_to(pair[1].point()) != 1
    });
    assert!(jumps.count() <= links, "{walk:?}");
}

pub fn in_graph(graph: &RoomGraph, game: &Game, report: &Report) {
    let node = |spot: &Spot| {
        graph.rooms.iter().position(|room| *spot == Spot::Room(room.name.clone())).unwrap() as u32
    };
    follow(game, report, node, false);
}

/// Where several items, starts or doors answer to one step, any of them may be meant.
fn follow(game: &Game, report: &Report, node: impl Fn(&Spot) -> u32, may_walk: bool) {
    let play = report.play().unwrap();
    let starts = (0..game.starts.len()).filter(|&start| game.starts[start].0 == node(&play.start));
    let is_borne_out = |start: usize| {
        // Steps that change nothing but the tile.
        let walk = |states: HashSet<State>, to: u32| {
            let (mut seen, mut stack): (HashSet<_>, Vec<_>) =
                (states.clone(), states.into_iter().collect());
            while let Some(state) = stack.pop().filter(|_| may_walk) {
                let strolls = game.moves(start, state).into_iter().map(|(next, _)| next);
                stack.extend(strolls.filter(|&next| {
                    next == State { node: next.node, ..state } && seen.insert(next)
                }));
            }
            seen.into_iter().filter(move |state| state.node == to)
        };
        let step_to = |states: HashSet<State>, to: u32| -> HashSet<State> {
            let steps = states.into_iter().flat_map(|state| game.moves(start, state));
            steps
                .filter(|&(next, is_step)| is_step && next.node == to)
                .map(|(next, _)| next)
                .collect()
        };
        let mut states = HashSet::from([game.first(start)]);
        for step in &play.steps {
            let at = node(&step.at);
            let here: HashSet<State> = walk(states, at).collect();
            states = match &step.action {
                Action::Go { door: Some(door), to } => {
                    walk(step_to(here, node(door)), node(to)).collect()
                }
                Action::Go { to, .. } | Action::Link { to } => step_to(here, node(to)),
                Action::Take { item } => {
                    let bits = || {
                        (0..game.items.len()).filter(|&bit| {
                            game.items[bit].0 == at && game.item_names[game.items[bit].1] == *item
                        })
                    };
                    let take = |state: State| {
                        let bit =
                            bits().find(|bit| state.taken >> bit & 1 == 0).or(bits().next())?;
                        Some(State { taken: state.taken | 1 << bit, ..state })
                    };
                    here.into_iter().filter_map(take).collect()
                }
                Action::Flip { switch } => {
                    let lever = game
                        .switches
                        .iter()
                        .find(|lever| lever.0 == at && game.switch_names[lever.1] == *switch)
                        .unwrap();
                    here.into_iter()
                        .map(|state| State { flipped: state.flipped ^ 1 << lever.1, ..state })
                        .collect()
                }
                other => panic!("say how to replay {other:?}"),
            };
        }
        let is_won = |state: &State| game.goals[state.node as usize];
        match report.verdict {
            Verdict::Proved => states.iter().any(is_won),
            _ => states.iter().any(|&state| {
                !game.explore(start, state, usize::MAX).unwrap().states.iter().any(is_won)
            }),
        }
    };
    assert!(starts.into_iter().any(is_borne_out), "{report}\n{play:?}");
}
