use levelsmith::prelude::*;
use levelsmith::puzzle::{Board, Effect, Playback, Program, Rules, palette};

use crate::plain::World;
use crate::{board, procedures};

fn playback(board: &Board, text: &str) -> Playback {
    let program = text.parse().unwrap();
    Playback::of(board, &program, &board.run(&program).unwrap())
}

/// Heights 1, 1, 2 and 5 in a row, with lights on the second and the last.
const STAIRS: &str = r#"{"direction": 1, "position": {"x": 0, "y": 0}, "map":
    [[{"h": 1, "t": "b"}, {"h": 1, "t": "l"}, {"h": 2, "t": "b"}, {"h": 5, "t": "l"}]]}"#;

#[test]
fn each_beat_says_what_it_did_or_why_it_did_nothing() {
    use Effect::*;
    let effects = |board: &Board, text| -> Vec<_> {
        playback(board, text).beats.iter().map(|beat| beat.effect).collect()
    };
    assert_eq!(
        effects(&board(STAIRS), "SJWSSSWJJ1|LW"),
        [
            NoLight, NeedsWalk, Walked, Lit, Dimmed, Lit, NeedsJump, Jumped, TooSteep, Called,
            Turned, Edge
        ]
    );
    assert_eq!(effects(&board("S.G"), "SW"), [NoLight, Fell]);
}

/// The caller of each command, by plain recursion.
fn callers(bodies: &[String], procedure: usize, by: Option<usize>, all: &mut Vec<Option<usize>>) {
    for symbol in bodies[procedure].chars() {
        if all.len() < 200 {
            all.push(by);
            if let Some(function) = symbol.to_digit(10) {
                callers(bodies, function as usize, Some(all.len() - 1), all);
            }
        }
    }
}

#[test]
fn beats_follow_a_plain_robot_and_know_their_callers() {
    let mut stream = Seed(1).stream("programs");
    let level = Puzzle::default().rules(Rules::Lights).height(3).par(7).generate(1).unwrap();
    let (board, world) = (Board::of(&level).unwrap(), World::of(&level));
    for _ in 0..40 {
        let mut body = || -> String {
            (0..stream.below(6)).map(|_| b"WWLRJS12"[stream.below(8) as usize] as char).collect()
        };
        let text = [body(), body(), body()].join("|");
        let (mut robot, mut expected) = (world.start, Vec::new());
        callers(&procedures(&text), 0, None, &mut expected);
        for (beat, caller) in playback(&board, &text).beats.iter().zip(expected) {
            let before = world.tile(robot);
            if "WLRJ".contains(beat.command) {
                robot = world.act(robot, beat.command as u8).unwrap();
            }
            let has_moved = matches!(beat.effect, Effect::Walked | Effect::Jumped);
            assert_eq!((beat.at.x, beat.at.y, beat.caller), (robot.0, robot.1, caller), "{text}");
            assert_eq!(has_moved, world.tile(robot) != before, "{text}");
        }
    }
}

#[test]
fn an_endless_run_says_when_it_begins_to_repeat() {
    assert_eq!(playback(&board(STAIRS), "1|L1").repeats_from, Some(9));
    assert_eq!(playback(&board(STAIRS), "LLLLL").repeats_from, None);
}

#[test]
fn the_palette_holds_what_may_stand_in_each_procedure() {
    let offered = |text| Program(palette(&board(text))).to_string();
    assert_eq!(offered("S.G"), "WLR12|WLR|WLR");
    assert_eq!(offered(STAIRS), ["WLRJS1234"; 5].join("|"));
}
