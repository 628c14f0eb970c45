use super::*;
use crate::playtest::Report;

fn report<'a>(study: &'a Study, all: &[Results]) -> Report<'a> {
    let files: Vec<_> =
        (1..).zip(all).map(|(number, one)| (format!("{number}.json"), one.to_json())).collect();
    study.report(files.iter().map(|(name, text)| (&**name, text.as_bytes())))
}

fn four_players(study: &Study) -> Vec<Results> {
    let answers =
        [["DCBA", "ABCD", "AB"], ["DCAB", "", "AB"], ["CDBA", "ADCB", "ABC"], ["DBCA", "", ""]];
    (1..).zip(answers).map(|(player, answers)| results(study, player, answers)).collect()
}

#[test]
fn the_figures_are_those_worked_out_on_paper() {
    let study = Study::new(design()).unwrap();
    let report = report(&study, &four_players(&study));
    assert!(report.missing.is_empty() && report.set_aside.is_empty() && report.warnings.is_empty());

    let (challenge, fun) = (report.challenge.unwrap(), report.fun.unwrap());
    assert_eq!(
        challenge.levels.iter().map(|points| points.total).collect::<Vec<_>>(),
        [5, 8, 12, 15]
    );
    assert_eq!(
        [challenge.generated, challenge.drawn].map(|points| points.unwrap().mean),
        [13.0 / 8.0, 27.0 / 8.0]
    );
    assert_eq!((challenge.for_generated, challenge.for_drawn), (0, 4));
    assert_eq!(
        fun.levels.iter().map(|points| points.mean).collect::<Vec<_>>(),
        [4.0, 2.0, 2.0, 2.0]
    );
    assert_eq!((fun.players, fun.for_generated, fun.for_drawn), (2, 1, 0));

    let medians = |plays: Vec<&Plays>| {
        plays.iter().map(|plays| plays.seconds.unwrap().median).collect::<Vec<_>>()
    };
    assert_eq!(
        medians(report.levels.iter().map(|level| &level.plays).collect()),
        [115.0, 215.0, 315.0, 415.0]
    );
    assert_eq!(medians(report.positions.iter().collect()), [280.0, 270.0, 260.0, 250.0]);
    assert_eq!(medians(report.tutorials.iter().collect()), [30.0]);
    assert_eq!(report.seconds_per_position, Some(-10.0));
    let counts: Vec<_> = report.levels.iter().map(|level| (level.first, level.suspected)).collect();
    assert_eq!(counts, [(1, 3), (1, 3), (1, 1), (1, 0)]);

    // The best that these players could do is 4 + 4 + 3 + 2, with a chance of 1/6 * 1/6 * 1/2.
    let guesses = report.guesses.unwrap();
    assert_eq!((guesses.right, guesses.count), (13, 16));
    let known = [
        (guesses.expected, 8.0),
        (guesses.p, 2.0 / 72.0),
        (guesses.p_coin, 1394.0 / 65536.0),
        (challenge.p, 0.125),
    ];
    assert!(known.iter().all(|(found, known)| (found - known).abs() < 1e-12), "{known:?}");
}

#[test]
fn a_habit_of_answering_one_way_is_no_skill() {
    let mut design = design();
    design.levels[2].origin = Origin::Generated;
    design.players = 12;
    let study = Study::new(design).unwrap();
    let all: Vec<_> = (1..=12).map(|player| results(&study, player, ["", "", "ABCD"])).collect();
    let guesses = report(&study, &all).guesses.unwrap();
    assert!(guesses.right == 36 && guesses.p > 0.999 && guesses.p_coin < 0.001);
}

#[test]
fn unfinished_levels_count_as_time_spent_but_not_as_wins() {
    let study = Study::new(design()).unwrap();
    let mut all = four_players(&study);
    (all[0].tutorials[0].outcome, all[0].tutorials[0].milliseconds) = (Outcome::TimedOut, 600_000);
    (all[1].tutorials[0].outcome, all[1].tutorials[0].milliseconds) = (Outcome::GaveUp, 20_000);
    let plays = report(&study, &all).tutorials.remove(0);
    assert_eq!((plays.won, plays.gave_up, plays.timed_out, plays.losses), (2, 1, 1, 4));
    assert_eq!([plays.seconds, plays.seconds_to_win].map(|of| of.unwrap().mean), [170.0, 30.0]);
}

#[test]
fn files_that_cannot_count_are_named_and_change_no_figure() {
    let study = Study::new(design()).unwrap();
    let [first, second] = [1, 2].map(|player| results(&study, player, ["ABCD", "ABCD", "A"]));
    let cases: [Case<Results>; 10] = [
        (|one| one.study = "0123".into(), "it is from study 0123, and this is"),
        (|one| one.player = 0, "`player` must be from 1 to 1,000"),
        (|one| one.player = 3, "`levels`: they are not this player's"),
        (|one| one.tutorials.clear(), "`tutorials`: they are not this player's"),
        (
            |one| one.levels[0].milliseconds = 600_001,
            "took 600001 milliseconds, but the cap is 600000",
        ),
        (|one| one.levels[0].outcome = Outcome::TimedOut, "timed out after"),
        (
            |one| one.fun = Some(vec![one.suspects[0].clone(); 4]),
            "`fun` must name each test level once",
        ),
        (|one| one.challenge = Some(Vec::new()), "`challenge` must name each test level once"),
        (|one| one.suspects.push(one.suspects[0].clone()), "`suspects` must name only test levels"),
        (
            |one| one.suspects.push(one.tutorials[0].level.clone()),
            "`suspects` must name only test levels",
        ),
    ];
    let broken = cases.map(|(change, reason)| {
        let mut one = second.clone();
        change(&mut one);
        (one, reason)
    });
    let repeats = [
        (first.clone(), "it is a copy of 1.json"),
        (results(&study, 1, ["", "", ""]), "player 1 has other results in 1.json"),
    ];
    let alone = report(&study, std::slice::from_ref(&first));
    for (other, reason) in broken.into_iter().chain(repeats) {
        let both = report(&study, &[first.clone(), other]);
        let [SetAside { file, reason: found }] = &both.set_aside[..] else { panic!("{reason}") };
        assert!(file == "2.json" && found.contains(reason), "{found}");
        assert_eq!(
            (&both.levels, &both.fun, &both.missing),
            (&alone.levels, &alone.fun, &vec![2, 3, 4])
        );
    }
    assert!(
        alone.warnings[0].contains("came first more often") && alone.seconds_per_position.is_none()
    );
}

#[test]
fn the_page_stands_alone_and_keeps_markup_as_text() {
    let mut design = design();
    (design.title, design.levels[0].name) = ("</title><script>".into(), "<img src=x>".into());
    let study = Study::new(design).unwrap();
    let skipper = results(&study, 1, ["", "", ""]);
    let pages = [&four_players(&study)[..], &[skipper], &[]]
        .map(|all| report(&study, all).to_html().unwrap());
    for page in &pages {
        assert!(page.contains("&lt;img src=x&gt;"));
        for alien in ["<script", "<img src=x", "://", "NaN", "\"inf"] {
            let words = page
                .split("base64,")
                .map(|part| part.split_once('"').map_or(part, |(_, rest)| rest));
            assert!(!words.collect::<String>().contains(alien), "{alien}");
        }
    }
    assert_eq!(pages.each_ref().map(|page| page.matches("<svg role=\"img\"").count()), [8, 6, 0]);
    assert!(
        pages[0].contains("13 of 16 guesses were right") && pages[0].contains("better than chance")
    );
    assert!(
        pages[1].contains("Fun: every player skipped")
            && pages[1].contains("cannot be told from chance")
    );
    let named = study.report([("<b>.json", &b"{"[..])]).to_html().unwrap();
    assert!(named.contains("&lt;b&gt;.json does not count: line 1: the file is cut off."));
}
