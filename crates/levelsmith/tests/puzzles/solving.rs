use std::collections::HashSet;

use levelsmith::Direction;
use levelsmith::prelude::*;
use levelsmith::puzzle::{
    Board, Brief, Cube, Effort, Hint, Program, Rules, Slots, Void, hint, solve,
};
use levelsmith_core::Stream;

use crate::plain::World;
use crate::{board, lightbot_level, procedures, trials};

/// Cubes along a random walk, so that most boards hang together, and a few strays.
fn random_board(rules: Rules, slots: &[u32], steps: u32, stream: &mut Stream) -> Board {
    let (mut here, mut way, jumps) =
        (Cube { at: Point::default(), height: 3, is_target: false }, 0, stream.chance(0.5));
    let mut cubes = vec![here];
    for _ in 0..1 + stream.below(steps) {
        way = if stream.chance(0.55) { way } else { stream.below(4) as usize };
        here.at = here.at + Direction::ALL[way].step() * (1 + i32::from(stream.chance(0.02)));
        here.height +=
            if jumps { [0, 0, 0, 1, 1, 1, -1, -2, -3, 2][stream.below(10) as usize] } else { 0 };
        cubes.extend(Some(here).filter(|new| cubes.iter().all(|old| old.at != new.at)));
    }
    let count = cubes.len();
    cubes[count - 1].is_target = true;
    for _ in 0..if rules == Rules::Lights { stream.below(3) } else { u32::from(stream.chance(0.1)) }
    {
        cubes[stream.below(count as u32) as usize].is_target = true;
    }
    let mut brief = Brief { slots: Slots::new(slots.into()).unwrap(), ..Brief::new(rules) };
    brief.void = if stream.chance(0.3) { Void::Blocks } else { brief.void };
    Board::new(cubes, Point::default(), Direction::ALL[stream.below(4) as usize], brief).unwrap()
}

/// A program with its functions numbered in the order in which they are first called.
fn renumbered(text: &str) -> String {
    let (bodies, mut order) = (procedures(&text), vec![0]);
    for index in 0.. {
        let Some(&procedure) = order.get(index) else { break };
        for called in bodies[procedure].chars().filter_map(|symbol| symbol.to_digit(10)) {
            order.extend(Some(called as usize).filter(|called| !order.contains(called)));
        }
    }
    let symbol = |symbol: char| {
        symbol.to_digit(10).map_or(symbol, |old| {
            (b'0' + order.iter().position(|&at| at == old as usize).unwrap() as u8).into()
        })
    };
    order
        .iter()
        .map(|&procedure| bodies[procedure].chars().map(symbol).collect::<String>())
        .collect::<Vec<_>>()
        .join("|")
}

/// Says whether the board can be won.
fn assert_matches_brute_force(board: &Board) -> bool {
    let (world, found) = (World::of(&board.to_level()), solve(board, &Effort::default()).unwrap());
    let winners: HashSet<String> = world
        .brute_force(board.brief.slots.total() as usize)
        .iter()
        .map(|text| renumbered(text))
        .collect();
    let par = winners.iter().next().map(|text| text.replace('|', "").len() as u32);
    assert_eq!(
        (found.par, found.optimal, found.winnable),
        (par, par.is_some(), Some(par.is_some())),
        "{found:?}\n{world:?}"
    );
    assert_eq!(
        found.solutions.unwrap_or(0),
        winners.len() as u64,
        "{found:?}\n{winners:?}\n{world:?}"
    );
    assert!(
        found.programs.iter().all(|program| winners.contains(&renumbered(&program.to_string())))
    );
    par.is_some()
}

#[test]
fn par_and_the_count_of_shortest_programs_are_those_of_brute_force() {
    let reach: &[&[u32]] = &[&[5], &[4, 2], &[3, 3], &[2, 4], &[2, 2, 2], &[2, 2, 3], &[3, 0, 2]];
    let lights: &[&[u32]] = &[&[5], &[2, 3], &[1, 4], &[3, 2], &[1, 2, 2], &[1, 1, 3]];
    for (rules, slots) in [(Rules::Reach, reach), (Rules::Lights, lights)] {
        let is_won = |&seed: &u64| {
            let mut stream = Seed(seed).stream(rules.name());
            assert_matches_brute_force(&random_board(
                rules,
                slots[seed as usize % slots.len()],
                if rules == Rules::Reach { 8 } else { 5 },
                &mut stream,
            ))
        };
        let (total, won) = (trials(600), (0..trials(600)).filter(is_won).count() as u64);
        println!("{rules:?}: {won} of {total} can be won");
        assert!(won > total / 5 && won < 4 * total / 5);
    }
}

#[test]
fn with_room_to_spare_the_lights_solver_still_matches_brute_force() {
    let boards = (0..)
        .map(|seed| random_board(Rules::Lights, &[20, 20], 12, &mut Seed(seed).stream("roomy")));
    let is_small = |board: &Board| {
        let found = solve(board, &Effort::work(1 << 22)).unwrap();
        found.solution.is_some_and(|program| program.length() <= 7 && program.0.len() > 1)
    };
    assert!(
        boards
            .filter(is_small)
            .take(trials(600) as usize / 100)
            .all(|board| assert_matches_brute_force(&board))
    );
}

#[test]
fn what_is_pruned_with_room_to_spare_is_never_a_shortest_program() {
    // A function of one slot is of no use, but makes the solver try functions that are called once.
    let mut nested = 0;
    for seed in 0..trials(600) / 30 {
        let mut board = Board::of(
            &Puzzle::default().rules(Rules::Lights).slots([4, 3, 3]).par(9).generate(seed).unwrap(),
        )
        .unwrap();
        let [roomy, cramped] = [&[20, 20, 20][..], &[20, 20, 20, 1]].map(|slots| {
            (board.brief.slots, board.brief.solution) = (Slots::new(slots.into()).unwrap(), None);
            solve(&board, &Effort::default()).unwrap()
        });
        assert!(
            roomy.optimal && (roomy.par, roomy.solutions) == (cramped.par, cramped.solutions),
            "{roomy:?} {cramped:?}"
        );
        nested += u32::from(roomy.programs.iter().any(|program| program.0.len() > 2));
    }
    assert!(nested > 0);
}

#[test]
fn par_in_the_usual_slots_is_that_of_a_search_over_all_pairs() {
    let mut won = 0;
    for seed in 0..trials(600) / 4 {
        let slots = [[12, 4, 4], [12, 4, 4], [6, 3, 4], [30, 2, 3]][seed as usize % 4];
        let board = random_board(Rules::Reach, &slots, 45, &mut Seed(seed).stream("pairs"));
        let (world, found) =
            (World::of(&board.to_level()), solve(&board, &Effort::default()).unwrap());
        assert_eq!(found.par.map(|par| par as usize), world.par_by_pairs(), "{world:?}");
        assert!(
            found.programs.iter().all(|program| world.play(&procedures(program), &mut Vec::new()))
        );
        won += u64::from(found.optimal);
    }
    assert!(won > trials(600) / 16);
}

#[test]
fn the_public_levels_are_solved_as_well_as_by_anyone() {
    for (number, best) in
        [("0", 10), ("1", 12), ("2", 12), ("4", 13), ("5", 15), ("7", 14), ("9", 8)]
    {
        let Some(level) = lightbot_level(number) else { return };
        let found = solve(&Board::of(&level).unwrap(), &Effort::work(1 << 29)).unwrap();
        assert!(
            found.par.unwrap() <= best && found.optimal == (found.least == found.par.unwrap()),
            "{number}: {found:?}"
        );
        assert!(World::of(&level).play(&procedures(&found.solution.unwrap()), &mut Vec::new()));
    }
}

#[test]
fn a_solver_that_runs_out_claims_no_more_than_it_knows() {
    let mut maze = Board::of(&Puzzle::default().par(20).generate(1).unwrap()).unwrap();
    (maze.brief.slots, maze.brief.solution) = (Slots::new(vec![40, 30, 30, 30]).unwrap(), None);
    let found = solve(&maze, &Effort::work(100_000)).unwrap();
    assert!(
        !found.optimal && found.solutions.is_none() && Some(found.least) < found.par,
        "{found:?}"
    );
}

#[test]
fn following_the_hints_leads_to_par() {
    let lit = Board::of(&Puzzle::preset("lanterns").unwrap().generate(2).unwrap()).unwrap();
    let flat = Board::of(&Puzzle::default().generate(2).unwrap()).unwrap();
    for (board, start) in [
        (&flat, ""),
        (&flat, "LL2W|RR|WWWW"),
        (&lit, "2||SS"),
        (&board("S...........G"), "RWWWWWWWWWWW"),
    ] {
        let (found, mut program) =
            (solve(board, &Effort::default()).unwrap(), start.parse::<Program>().unwrap());
        program.0.resize(board.brief.slots.sizes().len(), Vec::new());
        for _ in 0..40 {
            let (slot, command, replaced) = match hint(board, &found, &program).unwrap().unwrap() {
                Hint::Nothing => break,
                Hint::Insert { slot, command } => (slot, command.into(), 0),
                Hint::Change { slot, command } => (slot, command.into(), 1),
                Hint::Remove { slot } => (slot, String::new(), 1),
            };
            let (body, index) = (&mut program.0[usize::from(slot.procedure)], slot.index as usize);
            body.splice(index..index + replaced, command.parse::<Program>().unwrap().0.remove(0));
        }
        assert!(board.is_won_by(&program) && Some(program.length()) == found.par, "{program}");
    }
}

#[test]
fn a_near_miss_gets_the_one_hint_that_mends_it() {
    let board = Board::of(&Puzzle::default().unique(true).par(18).generate(3).unwrap()).unwrap();
    let found = solve(&board, &Effort::default()).unwrap();
    let (mut short, mut long) = (found.programs[0].clone(), found.programs[0].clone());
    let command = short.0[0].remove(0).symbol();
    long.0[0].insert(0, levelsmith::puzzle::Command::Jump);
    assert!(
        matches!(hint(&board, &found, &short), Ok(Some(Hint::Insert { command: hinted, .. })) if hinted == command)
    );
    assert!(
        matches!(hint(&board, &found, &long), Ok(Some(Hint::Remove { slot })) if slot.index == 0)
    );
}

#[test]
fn check_holds_a_puzzle_to_its_claims() {
    for preset in ["walkways", "lanterns"] {
        let board = Board::of(&Puzzle::preset(preset).unwrap().generate(4).unwrap()).unwrap();
        let verdict = |edit: fn(&mut Brief)| {
            let mut board = board.clone();
            edit(&mut board.brief);
            check(&board.to_level()).verdict
        };
        assert_eq!(verdict(|_| {}), Verdict::Proved);
        assert_eq!(verdict(|brief| brief.solution = None), Verdict::Proved);
        assert_eq!(verdict(|brief| (brief.par, brief.solution) = (None, None)), Verdict::Proved);
        assert_eq!(
            verdict(|brief| (brief.par, brief.solution) = (brief.par.map(|par| par + 1), None)),
            Verdict::WrongPar
        );
        assert_eq!(
            verdict(|brief| (brief.par, brief.solution) = (brief.par.map(|par| par - 1), None)),
            Verdict::WrongPar
        );
        assert_eq!(verdict(|brief| brief.par = Some(500)), Verdict::WrongPar);
        assert_eq!(
            verdict(|brief| brief.solution.as_mut().unwrap().0[0].clear()),
            Verdict::WrongPar
        );
        assert_eq!(verdict(|brief| brief.slots = [2, 2].into()), Verdict::Unbeatable);
    }
    assert_eq!(check(&board("S.#.G").to_level()).verdict, Verdict::Unbeatable);
}
