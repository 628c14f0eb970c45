mod blinding;
mod files;
mod reports;

use levelsmith::formats;
use levelsmith::prelude::*;

use super::order::{cycle, order};
use super::*;

/// A change, and words of the message that it must bring.
type Case<T> = (fn(&mut T), &'static str);

fn level(text: &str) -> Level {
    formats::read(text.as_bytes()).unwrap()
}

/// A tutorial, and four corridors of which the first two count as generated.
fn design() -> Design {
    let test_level = |number: usize| TestLevel {
        name: ["A", "B", "C", "D"][number].into(),
        origin: if number < 2 { Origin::Generated } else { Origin::Drawn },
        level: level(&format!("S{}G", ".".repeat(number + 1))),
    };
    let tutorials =
        vec![Tutorial { name: "Walk".into(), advice: "Go east.".into(), level: level("SG") }];
    Design { players: 4, tutorials, levels: (0..4).map(test_level).collect(), ..Design::default() }
}

/// A simulated player. Level A takes 100 s, B 200 s and so on, less 10 s for each position later.
/// Rankings and suspects are written as the levels' names.
fn results(study: &Study, player: u32, [challenge, fun, suspects]: [&str; 3]) -> Results {
    let invitation = Invitation::open(&study.invitations().unwrap()[player as usize - 1]).unwrap();
    let ids = |names: &str| -> Vec<String> {
        names.bytes().map(|name| study.levels[usize::from(name - b'A')].id.clone()).collect()
    };
    let play = |(position, task): (u32, &Task)| Play {
        level: task.id.clone(),
        outcome: Outcome::Won,
        milliseconds: 100_000 * (task.level.size().width - 2) + 10_000 * 3 - 10_000 * position,
        losses: 1,
    };
    let mut results = Results::new(&invitation.study, player);
    results.tutorials = (0..).zip(&invitation.tutorials).map(play).collect();
    results.levels = (0..).zip(&invitation.levels).map(play).collect();
    [results.challenge, results.fun] =
        [challenge, fun].map(|names| (!names.is_empty()).then(|| ids(names)));
    results.suspects = ids(suspects);
    results
}

#[test]
fn orders_are_balanced_in_position_and_in_what_follows_what() {
    for count in 2..=20 {
        let mut follows = vec![vec![0; count]; count];
        let orders: Vec<_> =
            (1..=2 * cycle(count) as u32).map(|player| order(count, player)).collect();
        let is_each_once = |mut levels: Vec<usize>| {
            levels.sort_unstable();
            levels.into_iter().eq(0..count)
        };
        for run in orders.chunks(count) {
            assert!(run.iter().cloned().all(is_each_once));
            assert!(
                (0..count)
                    .all(|place| is_each_once(run.iter().map(|order| order[place]).collect()))
            );
        }
        for pair in orders[..cycle(count)].iter().flat_map(|order| order.windows(2)) {
            follows[pair[0]][pair[1]] += 1;
        }
        for (before, after) in (0..count).flat_map(|a| (0..count).map(move |b| (a, b))) {
            assert_eq!(follows[before][after], usize::from(before != after) * cycle(count) / count);
        }
    }
}

#[test]
fn a_design_is_refused_or_warned_of_with_the_cause() {
    let changed = |change: fn(&mut Design)| {
        let mut design = design();
        change(&mut design);
        Study::new(design)
            .map_or_else(|error| error.message().into(), |study| study.warnings().join(" "))
    };
    assert_eq!(changed(|_| {}), "");
    let cases: [Case<Design>; 10] = [
        (
            |design| design.levels.truncate(1),
            "the number of test levels must be from 2 to 20, not 1",
        ),
        (|design| design.cap = 0, "the time cap in seconds must be from 1 to 7,200, not 0"),
        (|design| design.players = 1001, "the number of players must be from 1 to 1,000"),
        (|design| design.levels[2].level = level("S.."), "\"C\": the level has no goal"),
        (|design| design.levels[2].level = level("SG"), "\"C\": it is the same level as \"Walk\""),
        (|design| design.levels[2].level = level("G\n.\nS"), "\"C\" is \"A\" again"),
        (|design| design.players = 6, "With 6 players, some levels come first more often"),
        (|design| design.levels.truncate(2), "All test levels are generated"),
        (
            |design| design.levels[..2].iter_mut().for_each(|one| one.level.kind = "puzzle".into()),
            "by their kind of game alone",
        ),
        (
            |design| {
                (design.levels[0].level, design.levels[1].level) =
                    (level("S.G\n.##"), level("S.G\n#.#"))
            },
            "by their size alone",
        ),
    ];
    for (change, expected) in cases {
        assert!(changed(change).contains(expected), "{}", changed(change));
    }
}
