//! Who plays the levels in which order.

/// The order of `count` levels for a player, counted from 1: a row of Williams's balanced Latin square.
///
/// In each run of `count` players every level is once in every position. Each also follows each
/// other equally often; with an odd count that takes two runs, of which the second goes backwards.
pub(super) fn order(count: usize, player: u32) -> Vec<usize> {
    let row = player as usize - 1;
    // 0, 1, -1, 2, -2 and so on: every step between two levels is taken once.
    let zigzag = |place: usize| if place % 2 == 1 { place.div_ceil(2) } else { count - place / 2 };
    let mut order: Vec<usize> = (0..count).map(|place| (row + zigzag(place)) % count).collect();
    if count % 2 == 1 && row / count % 2 == 1 {
        order.reverse();
    }
    order
}

/// The fewest players among whom the orders are fully balanced.
pub(super) fn cycle(count: usize) -> usize {
    count * (1 + count % 2)
}
