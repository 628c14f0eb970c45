//! What each column hides, worked out once for all places.
//!
//! Nothing overhangs, so all that is seen of a column of air is what lies above some height. For a
//! target and a column on the way, that height follows from their offsets and from how far the
//! column rises above the eye. A view is then the greatest of those heights, 16 targets at a time.

use levelsmith_core::Point;

pub const WIDTH: usize = 16;

/// For each target of a wedge, the least height at which it is seen, from the eye's, plus the
/// height of the tallest column.
pub type Heights = [u8; WIDTH];

pub const HIDDEN: u8 = u8::MAX;

/// Targets in nearly one direction, which share the columns on their way.
#[derive(Clone, Debug)]
pub struct Wedge {
    pub targets: Vec<Point>,
    pub screens: Vec<Point>,
    /// For each screen, and each height that it may have from the eye's, what it hides.
    pub shadows: Vec<Heights>,
}

/// A column can be lower than the eye by `tallest`, and rock is higher than it by 1 more.
pub fn rises(tallest: u8) -> usize {
    2 * usize::from(tallest) + 2
}

pub fn wedges(range: u32, tallest: u8) -> Vec<Wedge> {
    let range = range as i32;
    let square = (1..=range).flat_map(|x| (0..=range).map(move |y| Point::new(x, y)));
    let mut quarter: Vec<_> =
        square.filter(|at| at.x * at.x + at.y * at.y <= range * range).collect();
    quarter.sort_by(|a, b| (a.y * b.x).cmp(&(b.y * a.x)));
    let mut wedges: Vec<_> = quarter.chunks(WIDTH).map(|targets| wedge(targets, tallest)).collect();
    for index in 0..3 * wedges.len() {
        let Wedge { targets, screens, shadows } = wedges[index].clone();
        let [targets, screens] =
            [targets, screens].map(|points| points.into_iter().map(Point::turned).collect());
        wedges.push(Wedge { targets, screens, shadows });
    }
    wedges
}

fn wedge(targets: &[Point], tallest: u8) -> Wedge {
    let (mut screens, mut shadows) = (Vec::new(), Vec::new());
    let (rises, tallest) = (rises(tallest), i32::from(tallest));
    for (lane, &target) in targets.iter().enumerate() {
        for (screen, [enters, leaves], whole) in crossings(target) {
            let place = screens.iter().position(|&known| known == screen).unwrap_or_else(|| {
                screens.push(screen);
                shadows.resize(shadows.len() + rises, [0; WIDTH]);
                screens.len() - 1
            });
            for (rise, shadow) in (-tallest..).zip(&mut shadows[place * rises..][..rises]) {
                // The eye is half a storey up. The line must be no lower than the screen's top
                // where it is lowest over it: on entering if it climbs, on leaving if it falls.
                let (top, along) = (2 * rise - 1, if rise > 0 { enters } else { leaves });
                let least = if along == 0 {
                    i32::MAX
                } else {
                    tallest - (-top * whole).div_euclid(2 * along)
                };
                shadow[lane] = least.clamp(0, HIDDEN.into()) as u8;
            }
        }
    }
    Wedge { targets: targets.into(), screens, shadows }
}

/// The columns that the line from the middle of 0,0 to the middle of `target` touches, each with
/// where it enters and leaves them, in parts of the whole that comes last.
fn crossings(target: Point) -> impl Iterator<Item = (Point, [i32; 2], i32)> {
    let whole = 2 * target.x * target.y.max(1);
    let span = move |at: i32, end: i32| match end {
        0 => [0, whole],
        _ => [2 * at - 1, 2 * at + 1].map(|edge| (edge * whole / (2 * end)).clamp(0, whole)),
    };
    let all = (0..=target.x).flat_map(move |x| (0..=target.y).map(move |y| Point::new(x, y)));
    all.filter_map(move |at| {
        let (across, down) = (span(at.x, target.x), span(at.y, target.y));
        let both = [across[0].max(down[0]), across[1].min(down[1])];
        (both[0] <= both[1]).then_some((at, both, whole))
    })
}
