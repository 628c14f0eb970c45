//! Streets, buildings and looks.

use std::collections::HashSet;

use levelsmith::city::{Adornment, AdornmentKind};
use levelsmith::level::{Floor, Properties, Tiles};
use levelsmith::prelude::*;
use levelsmith::{ErrorKind, registry};
use serde_json::json;

use crate::survey::Survey;
use crate::trials;

/// The city of `params`, which need not be fit for patrols.
fn built(params: City, seed: u64) -> Level {
    params.guards(0).generate(seed).unwrap()
}

/// Settings for a city's streets, buildings and looks: often usual, and often at a limit.
pub fn random_settings(seed: u64) -> Properties {
    let mut stream = Seed(seed).stream("settings");
    let (long, short) = (8 + stream.below(90), 8 + stream.below(40));
    let size = if stream.chance(0.5) { [long, short] } else { [short, long] };
    let mut settings = Properties::from_iter([("size".into(), json!(size))]);
    let nodes = (long / 4 - 1) * (short / 4 - 1);
    let crowd = if stream.chance(0.2) { nodes / 2 } else { nodes / 16 };
    let counts = [
        ("crossings", 0, crowd),
        ("corners", 1, crowd.max(1)),
        ("walkers", 0, 300),
        ("starting_tiles", 0, long * short / 4),
        ("reach", 1, 8),
        ("strength", 0, 100),
        ("power_lines", 0, 50),
    ];
    for (name, least, most) in counts {
        if stream.chance(0.5) {
            settings.insert(name.into(), json!(least + stream.below(most - least + 1)));
        }
    }
    for (name, least) in [("straight", 2), ("lot", 1), ("line_length", 2)] {
        let least = least + stream.below(3).pow(2);
        if stream.chance(0.6) {
            settings.insert(name.into(), json!([least, least + stream.below(5).pow(2)]));
        }
    }
    for name in ["low", "high", "low_upper", "middle_upper", "high_upper", "zoning", "adornments"] {
        let share = [0.0, 1.0, stream.share()][stream.below(3) as usize];
        if stream.chance(0.5) {
            settings.insert(name.into(), json!(share));
        }
    }
    settings
}

#[test]
fn random_cities_keep_every_rule() {
    let (mut made, count) = (0, trials(600));
    for seed in 0..count {
        let mut settings = random_settings(seed);
        settings.insert("guards".into(), 0.into());
        match registry::find("city").unwrap().plan(None, &settings) {
            Ok(plan) => {
                let level = plan.generate(seed).unwrap();
                assert_eq!(Survey(&level).fault(), None, "{seed} {settings:?}");
                made += 1;
            }
            Err(error) => assert!(error.message().contains("room for"), "{settings:?}: {error}"),
        }
    }
    println!("{made} of {count} settings gave a city");
    assert!(100 * made > 99 * count);
}

#[test]
fn any_sensible_size_works_alone() {
    let squares = (8..24).map(|side| (side, side));
    for size in squares.chain([(8, 2001), (1999, 9), (65, 67), (201, 199)]) {
        for preset in City::PRESETS {
            let level = built((preset.params)().size(size), 3);
            assert_eq!((level.size(), Survey(&level).fault()), (size.into(), None));
        }
    }
}

#[test]
fn a_large_city_has_districts() {
    let spread = |params: City, side: i32| {
        let level = built(params.size((side as u32, side as u32)), 1);
        let city = Survey(&level);
        assert_eq!(city.fault(), None);
        let mut sums = vec![0; (side / 32).pow(2) as usize];
        for at in level.size().points() {
            sums[(at.y / 32 * (side / 32) + at.x / 32) as usize] += city.height(at).unwrap();
        }
        sums.sort();
        sums[sums.len() * 9 / 10] - sums[sums.len() / 10]
    };
    assert!(2 * spread(City::default(), 1024) > 3 * spread(City::default().zoning(0.0), 320));
}

#[test]
fn the_survey_sees_each_fault() {
    let level = built(City::default().size((8, 8)), 1);
    let fault = |rows: [&str; 4]| {
        let symbols = rows.concat();
        let kind = |symbol| b"#.=".iter().position(|&kind| kind == symbol).unwrap_or(0) as u8;
        let mut floor =
            Floor::flat(Tiles::Bytes((6, 4).into(), symbols.bytes().map(kind).collect()));
        floor.heights =
            Some(symbols.chars().map(|at| at.to_digit(10).unwrap_or(0) as i32).collect());
        let paints = rows.map(|row| row.replace(char::is_numeric, "a").replace('=', "."));
        floor.properties.insert("colours".into(), json!(paints));
        let level = Level::new("city", level.legend().clone(), vec![floor]).unwrap();
        Survey(&level).fault().unwrap_or_default()
    };
    assert_eq!(fault(["==1111", "==...1", "==2211", "==2211"]), "");
    assert!(fault(["==1111", "==...1", "==.211", "==2211"]).contains("2x2"));
    assert!(fault(["==1111", "==..11", "==22..", "==2211"]).contains("corner"));
    assert!(fault(["==1122", "==1122", "==3311", "==3311"]).contains("corner"));
    assert!(fault(["==1111", "==1511", "==1111", "==1111"]).contains("lone"));
    assert!(fault(["==1111", "==1..1", "==1111", "==1111"]).contains("pieces"));
    assert!(fault(["==1==1", "==1==1", "=====1", "=====1"]).contains("avenue"));
    assert!(fault(["===111", "===111", "===111", "===111"]).contains("avenue"));
}

/// The mean of `measure` over some cities.
fn mean(params: City, measure: impl Fn(&Survey) -> usize) -> f64 {
    (0..10).map(|seed| measure(&Survey(&built(params.clone(), seed)))).sum::<usize>() as f64 / 10.0
}

#[test]
fn parameters_do_what_they_say() {
    let city = City::default;
    let tiles = |name| move |city: &Survey| city.count(|at| city.is(name, at));
    let at_height = |height| move |city: &Survey| city.count(|at| city.height(at) == Some(height));
    let bends = |city: &Survey| {
        city.count(|at| {
            let [north, east, south, west] = at.sides().map(|side| city.is("road", side));
            city.is("road", at) && north != south && east != west
        })
    };
    let steps = |city: &Survey| {
        let bucket = |at| city.height(at).filter(|&height| height > 0).map(|top| (top - 1) / 2);
        city.count(|at| bucket(at).zip(bucket(at.sides()[1])).is_some_and(|(a, b)| a != b))
    };
    assert!(mean(city().crossings(12), tiles("avenue")) > 1.2 * mean(city(), tiles("avenue")));
    assert!(mean(city().corners(24), tiles("avenue")) > 1.2 * mean(city(), tiles("avenue")));
    assert_eq!(mean(city().walkers(0), tiles("road")), 0.0);
    assert!(10.0 * mean(city().straight(100), bends) < mean(city(), bends));
    let peaked = |usual| mean(city().straight(2..=20).usual_straight(usual), bends);
    assert!(peaked(2) > 1.5 * peaked(20));
    assert_eq!(mean(city().high(0.0), at_height(5)) + mean(city().high(0.0), at_height(6)), 0.0);
    assert_eq!(mean(city().low_upper(1.0), at_height(1)), 0.0);
    assert_eq!(mean(city().middle_upper(0.0), at_height(4)), 0.0);
    let high =
        (mean(city(), at_height(5)) + mean(city(), at_height(6))) / mean(city(), tiles("building"));
    assert!((0.15..0.25).contains(&high), "{high}");
    let low = |chance| [1, 2].map(|height| mean(city().low_upper(chance), at_height(height)));
    for (chance, [lower, upper]) in [0.2, 0.5, 0.8].map(|chance| (chance, low(chance))) {
        assert!((upper / (lower + upper) - chance).abs() < 0.06, "{chance}: {lower} {upper}");
    }
    assert!(mean(city().starting_tiles(1500), steps) > 2.0 * mean(city(), steps));
    let loose = |reach, strength| mean(city().lot(1).reach(reach).strength(strength), steps);
    assert!(loose(5, 0) > 1.5 * loose(1, 0) && loose(2, 0) > loose(2, 100));
}

#[test]
fn power_lines_cross_streets_all_over_the_map() {
    let level = built(City::default().size((128, 128)), 1);
    let (city, lines) = (Survey(&level), Survey(&level).lines());
    assert!((125..=131).contains(&lines.len()), "{}", lines.len());
    for &[from, to] in &lines {
        assert!((16..=196).contains(&((to.x - from.x).pow(2) + (to.y - from.y).pow(2))));
    }
    let crosses = |line: &&[Point; 2]| city.under(**line).any(|at| city.height(at) == Some(0));
    assert!(10 * lines.iter().filter(crosses).count() > 8 * lines.len());
    let is_served = |at: Point| lines.as_flattened().iter().any(|end| end.steps_to(at) < 20);
    assert!(level.size().points().all(is_served));
    assert!(Survey(&built(City::default().power_lines(0.0), 1)).lines().is_empty());
}

#[test]
fn adornments_are_narrow_and_cover_every_wall_once() {
    let level = built(City::default(), 2);
    let (city, all) = (Survey(&level), Adornment::all(&level).unwrap());
    let places: HashSet<_> = all.iter().map(|adornment| adornment.at).collect();
    let kinds: HashSet<_> = all.iter().map(|adornment| adornment.kind).collect();
    assert_eq!((places.len(), kinds.len()), (all.len(), AdornmentKind::ALL.len()));
    let height = |at| city.height(at).unwrap_or(0);
    let bare = |at: Point| at.sides().map(|side| (height(at) - height(side)).max(0));
    let walls: i32 = level.size().points().flat_map(bare).sum();
    assert_eq!(places.iter().filter(|at| at.wall.is_some()).count(), walls as usize);
    for adornment in all {
        assert!(adornment.kind != AdornmentKind::Door || adornment.at.z == 0);
        for solid in adornment.solids(height(adornment.at.column())) {
            assert!(
                (0..2).all(|axis| (0.01..0.6).contains(&(solid.most[axis] - solid.least[axis])))
            );
        }
    }
    let plain = built(City::default().adornments(0.0), 2);
    assert!(Adornment::all(&plain).unwrap().is_empty());
}

#[test]
fn contradictions_are_refused_by_name() {
    let city = City::default;
    for (params, param) in [
        (city().size((7, 100)), "size"),
        (city().size((4097, 4096)), "size"),
        (city().crossings(0).corners(0), "crossings"),
        (city().corners(226), "corners"),
        (city().usual_straight(12), "usual_straight"),
        (city().starting_tiles(4097), "starting_tiles"),
        (city().low(0.0).middle(0.0).high(0.0), "low"),
    ] {
        let error = params.plan().unwrap_err();
        assert_eq!((error.kind(), error.param()), (ErrorKind::Input, Some(param)), "{error}");
    }
    assert_eq!(Survey(&built(city().corners(225), 1)).fault(), None);
}
