//! Chambers in the cells of a Voronoi diagram, and passages along its borders.
//!
//! Each square of a lattice has one site, and odd rows are shifted like bricks, so that no grid
//! shows. A cell is worked out from the corner of its own square, so it has the same bits
//! wherever the window lies.

mod canvas;

use levelsmith_core::tunnels::meander;

use self::canvas::Canvas;
use crate::cave::Cave;
use crate::cave::chunk::Window;
use crate::{BitGrid, Point, Seed};

/// The share of a square's side that sites stay away from its edges, so that no cell is a sliver.
const MARGIN: f64 = 0.12;

/// How far a chamber stays from its border with another.
const HALF_WALL: f64 = 0.9;

/// Squares outside a band whose cells may reach into it.
const OVERHANG: i64 = 3;

/// The squares around one, nearest first, so that most of the later ones cut nothing off.
#[rustfmt::skip]
const NEIGHBOURS: [[i64; 2]; 20] = [
    [1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1],
    [2, 0], [-2, 0], [0, 2], [0, -2],
    [2, 1], [2, -1], [-2, 1], [-2, -1], [1, 2], [-1, 2], [1, -2], [-1, -2],
];

pub(super) struct Voronoi {
    spacing: u32,
    chambers: f64,
    borders: f64,
    border_width: u32,
}

#[derive(Clone, Copy)]
struct Site {
    /// From the corner of its square.
    at: [f64; 2],
    is_chamber: bool,
}

/// A cell's corner, and whether a passage may run from there to the next corner.
#[derive(Clone, Copy)]
struct Corner {
    at: [f64; 2],
    may_dig: bool,
}

impl Voronoi {
    /// `room` is the map's shorter side.
    pub fn new(cave: &Cave, room: u32) -> Self {
        let spacing = cave.spacing.unwrap_or((room / 3).clamp(5, 10));
        Self {
            spacing,
            chambers: cave.chambers,
            borders: cave.borders,
            border_width: cave.border_width.unwrap_or(cave.passage_width.max(2)),
        }
    }

    /// The same cells, with a thin line along every border.
    pub fn diagram(&self) -> Self {
        Self { chambers: 0.0, borders: 1.0, border_width: 1, ..*self }
    }

    pub fn without_passages(&self) -> Self {
        Self { borders: 0.0, ..*self }
    }

    pub fn draw(&self, window: Window, seed: Seed) -> BitGrid {
        let mut floor = BitGrid::new(window.size);
        let spacing = i64::from(self.spacing);
        let overhang = OVERHANG + i64::from(self.border_width.div_ceil(2 * self.spacing));
        let squares = |from: i64, to: i64, side: u32| {
            let (first, last) =
                (from.div_euclid(spacing) - overhang, to.div_euclid(spacing) + overhang);
            if window.is_bounded {
                first.max(-1)..=last.min(i64::from(side) / spacing + 1)
            } else {
                first..=last
            }
        };
        floor.in_bands(floor.band_height(32 * self.spacing), |rows, words| {
            let columns =
                squares(window.left, window.left + i64::from(window.size.width), window.size.width);
            let square_rows = squares(
                window.top + i64::from(rows.start),
                window.top + i64::from(rows.end),
                window.size.height,
            );
            let mut canvas = Canvas::new(words, rows, window.size.width);
            let (mut cell, mut spare) = (Vec::new(), Vec::new());
            let sites_of = |row: i64| -> Vec<Site> {
                (columns.start() - 2..=columns.end() + 2)
                    .map(|column| self.site(column, row, seed))
                    .collect()
            };
            let mut sites: [_; 5] =
                std::array::from_fn(|index| sites_of(square_rows.start() + index as i64 - 3));
            for row in square_rows {
                sites.rotate_left(1);
                sites[4] = sites_of(row + 2);
                let digging = seed.fork("digging").at(row);
                for (index, column) in (2..).zip(columns.clone()) {
                    let site_at = |[east, south]: [i64; 2]| {
                        sites[(2 + south) as usize][(index + east) as usize]
                    };
                    canvas.origin = Point::new(
                        (column * spacing - window.left) as i32,
                        (row * spacing - window.top) as i32,
                    );
                    self.shape_cell(site_at, &mut cell, &mut spare);
                    if window.is_bounded {
                        fit_inside(window, canvas.origin, &mut cell, &mut spare);
                    }
                    self.dig(site_at([0, 0]), &cell, digging.at(column), &mut canvas);
                }
            }
        });
        floor
    }

    #[inline]
    fn site(&self, column: i64, row: i64, seed: Seed) -> Site {
        let bits = seed.at(row).at(column).0;
        let share = |part: u32| f64::from((bits >> (16 * part)) as u16) / 65536.0;
        let [x, y] = [0, 1].map(|axis| MARGIN + (1.0 - 2.0 * MARGIN) * share(axis));
        let at = [x + (row & 1) as f64 / 2.0, y].map(|part| part * f64::from(self.spacing));
        Site { at, is_chamber: share(2) < self.chambers }
    }

    /// Leaves in `cell` the points that are nearer to the site at no offset than to any other.
    fn shape_cell(
        &self,
        site_at: impl Fn([i64; 2]) -> Site,
        cell: &mut Vec<Corner>,
        spare: &mut Vec<Corner>,
    ) {
        let (site, spacing) = (site_at([0, 0]), f64::from(self.spacing));
        let corner = |[x, y]: [f64; 2]| Corner {
            at: [site.at[0] + x * spacing, site.at[1] + y * spacing],
            may_dig: false,
        };
        cell.clear();
        cell.extend([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(corner));
        for [east, south] in NEIGHBOURS {
            let other = site_at([east, south]);
            let there = [other.at[0] + east as f64 * spacing, other.at[1] + south as f64 * spacing];
            let toward = [there[0] - site.at[0], there[1] - site.at[1]];
            let middle = (dot(toward, there) + dot(toward, site.at)) / 2.0;
            let wall = if site.is_chamber && other.is_chamber {
                HALF_WALL * dot(toward, toward).sqrt()
            } else {
                0.0
            };
            // Of the two cells of a border, the earlier one digs it.
            cut(cell, spare, toward, middle - wall, !other.is_chamber && (south, east) > (0, 0));
        }
    }

    fn dig(&self, site: Site, cell: &[Corner], seed: Seed, canvas: &mut Canvas<'_>) {
        let mut stream = seed.stream("cell");
        let sides = cell.iter().zip(cell.iter().cycle().skip(1));
        canvas.outline.clear();
        if site.is_chamber {
            let size = 0.78 + 0.17 * stream.share();
            let middle = [0, 1].map(|axis| {
                cell.iter().map(|corner| corner.at[axis]).sum::<f64>() / cell.len() as f64
            });
            let shrunk = |corner: &Corner| {
                tile([0, 1].map(|axis| middle[axis] + (corner.at[axis] - middle[axis]) * size))
            };
            for (from, to) in sides {
                meander(shrunk(from), shrunk(to), 0.14, &mut stream, &mut canvas.outline);
            }
            canvas.fill_outline();
        } else {
            for (from, to) in sides {
                if from.may_dig && stream.chance(self.borders) {
                    meander(tile(from.at), tile(to.at), 0.18, &mut stream, &mut canvas.outline);
                }
            }
            canvas.stroke_outline(self.border_width as i32);
        }
    }
}

fn dot(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

fn tile(at: [f64; 2]) -> Point {
    Point::new(at[0].floor() as i32, at[1].floor() as i32)
}

/// Cuts off the part of `cell` that lies further than `limit` along `toward`.
#[inline]
fn cut(
    cell: &mut Vec<Corner>,
    spare: &mut Vec<Corner>,
    toward: [f64; 2],
    limit: f64,
    may_dig: bool,
) {
    let excess = |corner: &Corner| dot(corner.at, toward) - limit;
    if !cell.iter().fold(false, |is_cut, corner| is_cut | (excess(corner) > 0.0)) {
        return;
    }
    spare.clear();
    for (index, from) in cell.iter().enumerate() {
        let to = cell.get(index + 1).unwrap_or(&cell[0]);
        let is_inside = excess(from) <= 0.0;
        if is_inside {
            spare.push(*from);
        }
        if is_inside != (excess(to) <= 0.0) {
            let part = excess(from) / (excess(from) - excess(to));
            let at = [0, 1].map(|axis| from.at[axis] + (to.at[axis] - from.at[axis]) * part);
            spare.push(Corner { at, may_dig: if is_inside { may_dig } else { from.may_dig } });
        }
    }
    std::mem::swap(cell, spare);
}

/// Cuts `cell` to the map, so that a chamber at the edge has walls as rough as any other.
fn fit_inside(window: Window, origin: Point, cell: &mut Vec<Corner>, spare: &mut Vec<Corner>) {
    let (first, last) = (Point::new(1, 1) - origin, window.size.far_corner() - origin);
    let edges = [
        ([-1.0, 0.0], -first.x),
        ([0.0, -1.0], -first.y),
        ([1.0, 0.0], last.x),
        ([0.0, 1.0], last.y),
    ];
    for (toward, limit) in edges {
        cut(cell, spare, toward, f64::from(limit) - 0.5, false);
    }
}
