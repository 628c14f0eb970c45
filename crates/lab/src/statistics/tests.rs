use super::*;

#[track_caller]
fn assert_near(found: f64, known: f64) {
    assert!((found / known - 1.0).abs() < 1e-4, "{found} is not {known}");
}

#[test]
fn quartiles_are_interpolated() {
    let summary = Summary::of([40.0, 7.0, 41.0, 15.0, 39.0, 36.0]).unwrap();
    let Summary { least, lower, median, upper, most, mean, count } = summary;
    assert_eq!(([least, lower, median, upper, most], count), ([7.0, 20.25, 37.5, 39.75, 41.0], 6));
    assert_near(mean, 29.666_67);
    assert_eq!(Summary::of([3.0]).map(|one| [one.lower, one.upper]), Some([3.0; 2]));
    assert_eq!(Summary::of([]), None);
}

/// The values are those of SciPy's `binomtest`.
#[test]
fn the_binomial_test_and_its_interval_give_known_values() {
    assert_near(Chances::binomial(10, 0.5).p_value(9), 22.0 / 1024.0);
    assert_near(Chances::binomial(10, 0.5).p_value(5), 1.0);
    assert_near(Chances::binomial(0, 0.5).p_value(0), 1.0);
    assert_near(Chances::binomial(925, 0.75).p_value(682), 0.382_49);
    assert_near(Chances::binomial(10_000, 0.5).p_value(5200), 6.593_5e-5);
    assert_near(interval(682, 925)[0], 0.707_668);
    assert_near(interval(682, 925)[1], 0.765_407);
    assert_eq!([interval(0, 10)[0], interval(10, 10)[1]], [0.0, 1.0]);
    assert_near(interval(10, 10)[0], 0.025_f64.powf(0.1));
}

#[test]
fn the_lady_tastes_tea_as_fisher_reckoned() {
    let cups = Chances::blind_picks(8, 4, 4);
    assert_near(cups.0[8], 1.0 / 70.0);
    assert_near(cups.p_value(8), 2.0 / 70.0);
    assert_near(cups.p_value(6), 34.0 / 70.0);
}

#[test]
fn the_picks_of_several_players_add_up_as_when_all_are_listed() {
    let (marked, picks) = (0b00011_u32, [1, 4, 2, 5]);
    let mut totals = vec![0];
    for picked in picks {
        let choices = (0..32_u32).filter(|choice| choice.count_ones() == picked);
        let rights = choices.map(|choice| 5 - (choice ^ marked).count_ones() as usize);
        totals = rights.flat_map(|right| totals.iter().map(move |total| total + right)).collect();
    }
    let each = picks.map(|picked| Chances::blind_picks(5, 2, picked as usize));
    let sum = each.into_iter().reduce(Chances::plus).unwrap();
    for (count, chance) in sum.0.iter().enumerate() {
        let listed = totals.iter().filter(|&&total| total == count).count();
        assert!((chance - listed as f64 / totals.len() as f64).abs() < 1e-12, "{count}");
    }
    assert_near(sum.mean(), totals.iter().sum::<usize>() as f64 / totals.len() as f64);
}

#[test]
fn a_common_slope_ignores_how_the_groups_differ() {
    let groups = [vec![[1.0, 10.0], [2.0, 8.0]], vec![[5.0, 90.0], [6.0, 86.0]], vec![]];
    assert_eq!(common_slope(&groups), Some(-3.0));
    assert_eq!(common_slope(&[vec![[1.0, 5.0]], vec![[2.0, 9.0]]]), None);
}
