//! Tunnels through thin walls whose two sides are a long walk apart.

use levelsmith_core::{Search, Stream, Wave, tunnels};

use crate::{BitGrid, Direction, Point, Rejection, Seed};

/// The thickest wall that a loop goes through.
const THICKEST: usize = 10;

/// The walk that a loop must save. It starts long, and shrinks when no such wall turns up.
const SAVINGS: [u32; 4] = [80, 48, 28, 16];
const TRIES_A_SAVING: u32 = 150;

pub(super) fn dig(
    floor: &mut BitGrid,
    ground: &BitGrid,
    count: u32,
    mut stream: Stream,
) -> Result<(), Rejection> {
    if count == 0 {
        return Ok(());
    }
    let (mut wave, mut cells) = (Wave::new(floor), Vec::new());
    for _ in 0..count {
        let mut savings =
            SAVINGS.into_iter().flat_map(|saving| (0..TRIES_A_SAVING).map(move |_| saving));
        let short_cut = savings.find_map(|saving| {
            let path = crossing(floor, ground, &mut stream)?;
            let (from, to) = (floor.cell(path[0]), floor.cell(path[path.len() - 1]));
            let search = Search {
                ground: floor,
                shore: |word| if word == to as usize / 64 { 1 << (to % 64) } else { 0 },
                accept: |_| true,
                reach: path.len() as u32 + saving,
            };
            wave.find(std::iter::once(from..from + 1), &search).is_none().then_some(path)
        });
        let path = short_cut.ok_or_else(|| Rejection {
            cause: format!(
                "there were not {count} walls that a loop would be worth digging through"
            )
            .into(),
            help: "use fewer --loops or a larger --size",
            param: "loops",
        })?;
        tunnels::shape(&path, ground, Seed(stream.bits()), &mut cells);
        cells.drain(..).for_each(|at| floor.set(at, true));
    }
    Ok(())
}

/// A straight way from floor to floor through a random cell, if that is in a thin wall.
fn crossing(floor: &BitGrid, ground: &BitGrid, stream: &mut Stream) -> Option<Vec<Point>> {
    let is_rock = |at: Point| ground.get(at) && !floor.get(at);
    let within = Some(stream.point(floor.size())).filter(|&at| is_rock(at))?;
    let step = Direction::ALL[stream.below(4) as usize].step();
    let to_floor = |sign: i32| {
        let steps =
            (1..=THICKEST as i32).find(|&steps| !is_rock(within + step * (sign * steps)))?;
        floor.get(within + step * (sign * steps)).then_some(sign * steps)
    };
    let path: Vec<_> = (to_floor(-1)?..=to_floor(1)?).map(|steps| within + step * steps).collect();
    (path.len() <= THICKEST + 2).then_some(path)
}
