//! Sight without tables: a ray between each pair of tiles in range, a cube at a time.

use levelsmith::city::Skyline;
use levelsmith::stealth::{Surface, Tile};
use levelsmith::{Point, Size};

/// For each tile, those that it sees. Each pair is cast once, and a ray stops where it is blocked.
pub fn cast_all(surface: &Surface, skyline: &Skyline, range: i32) -> Vec<Vec<Tile>> {
    let mut columns = vec![Vec::new(); surface.size().area() as usize];
    for tile in surface.tiles() {
        columns[skyline.index(surface.place(tile)).expect("a tile is on the map")]
            .push((tile, surface.foothold(tile).z));
    }
    let square = Size::new(2 * range as u32 + 1, range as u32 + 1)
        .points()
        .map(|at| at - Point::new(range, 0));
    let half_disc: Vec<_> = square
        .filter(|at| at.x * at.x + at.y * at.y <= range * range && (at.y, at.x) >= (0, 0))
        .collect();
    let mut views = vec![Vec::new(); surface.tiles().len()];
    for (at, near) in surface.size().points().zip(&columns) {
        for (run, far) in
            half_disc.iter().filter_map(|&run| Some((run, &columns[skyline.index(at + run)?])))
        {
            for &(eye, z) in near {
                for &(target, _) in far.iter().filter(|&&(target, to)| {
                    (run != Point::default() || eye < target)
                        && is_clear(skyline, [at.x, at.y, z], [run.x, run.y, to - z])
                }) {
                    views[eye as usize].push(target);
                    views[target as usize].push(eye);
                }
            }
        }
    }
    views
}

/// The traversal of Amanatides and Woo.
fn is_clear(skyline: &Skyline, mut cube: [i32; 3], run: [i32; 3]) -> bool {
    let pace = run.map(|run| 1.0 / run.abs() as f32);
    let mut next = pace.map(|pace| pace / 2.0);
    (0..run.iter().map(|run| run.abs()).sum()).all(|_| {
        let axis = if next[2] <= next[0].min(next[1]) { 2 } else { usize::from(next[1] < next[0]) };
        cube[axis] += run[axis].signum();
        next[axis] += pace[axis];
        cube[2] >= skyline.height(Point::new(cube[0], cube[1]))
    })
}
