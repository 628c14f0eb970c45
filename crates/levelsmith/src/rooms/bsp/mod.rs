//! Binary space partitioning: a room in each cell, and one corridor across each cut.
//!
//! ```text
//! #######|          A corridor leaves its room straight for the cut's lane, follows the lane if
//! #.....#|  #####   it must, and goes straight on into the other room. Each wall of a room
//! #.....+.. #...#   faces one cut, and each cut has one corridor, so no two corridors ever meet,
//! #.....#|..+...#   and none touches a third room.
//! #######|  #####
//! ```

mod partition;

use levelsmith_core::Stream;

use self::partition::{Knife, Partition, part, share};
use super::rect::{Pair, Rect, far_side, on_axis, pair};
use super::room::{Form, Room, inner_size};
use super::scale::{Scale, gap};
use super::shape::Shape;
use super::site::Site;
use super::stock::{Shelf, Stock};
use super::{Method, Rooms, Shapes};
use crate::{Rejection, Seed};

const GAP: i32 = gap(Method::Bsp);

pub(super) struct Bsp {
    knife: Knife,
    rooms: u32,
    least: i32,
    most: i32,
    cell_fill: u32,
    shapes: Shapes,
}

impl Bsp {
    pub fn new(params: &Rooms, scale: Scale, stock: &Stock) -> Self {
        Self {
            knife: Knife::new(scale.least.map(|side| side + GAP), params.min_cut, params.aspect),
            rooms: params.rooms.unwrap_or_else(|| suitable_count(params, scale, stock)),
            least: scale.sides.least as i32,
            most: scale.sides.most as i32,
            cell_fill: share(params.cell_fill),
            shapes: params.shapes.unwrap_or(Shapes::Rectangle),
        }
    }

    pub fn build<'a>(
        &self,
        site: &mut Site<'a>,
        stock: &'a Stock,
        seed: Seed,
    ) -> Result<(), Rejection> {
        let mut stream = seed.stream("bsp");
        let partition = self.knife.partition(pair(site.floor.size()), self.rooms, &mut stream);
        let links: Vec<_> =
            partition.cuts.iter().map(|cut| partition.neighbours(cut, &mut stream)).collect();
        match stock.is_empty() {
            true => {
                site.rooms.extend(partition.cells.iter().map(|&at| self.shape(at, &mut stream)))
            }
            false => self.furnish(site, stock, &partition, &links, &mut stream)?,
        }
        site.rooms.iter().for_each(|room| room.carve(&mut site.floor));
        join(site, &partition, &links, &mut stream);
        Ok(())
    }

    #[inline(always)]
    fn shape(&self, cell: Rect, stream: &mut Stream) -> Room<'static> {
        let size = cell.size().map(|space| {
            let most = space.min(self.most);
            let least = part(most, self.cell_fill).max(self.least);
            least + stream.below((most - least + 1) as u32) as i32
        });
        let form = Form::Shaped(Shape::draw(self.shapes, size, stream));
        Room { area: place(cell, size, stream), form }
    }

    /// Gives each cell a template that has the doors for its links, or else a shape.
    fn furnish<'a>(
        &self,
        site: &mut Site<'a>,
        stock: &'a Stock,
        Partition { cuts, cells }: &Partition,
        links: &[[u32; 2]],
        stream: &mut Stream,
    ) -> Result<(), Rejection> {
        let mut sides = vec![0; cells.len()];
        for (cut, &[near, far]) in cuts.iter().zip(links) {
            let side = far_side(cut.axis.into());
            sides[near as usize] |= 1 << side as u8;
            sides[far as usize] |= 1 << side.opposite() as u8;
        }
        let draw = |shelf: &'a Shelf, cell: usize, is_thorough, stream: &mut Stream| {
            let (template, way) =
                shelf.draw(cells[cell].size(), sides[cell], is_thorough, stream)?;
            let area = place(cells[cell], inner_size(way), stream);
            Some(Room { area, form: Form::Drawn(template, way) })
        };

        let mut rooms = vec![None; cells.len()];
        for end in (0..cells.len().min(2)).filter(|&end| !stock.ends[end].is_empty()) {
            let mut near: Vec<_> = (0..cells.len()).filter(|&cell| rooms[cell].is_none()).collect();
            near.sort_by_cached_key(|&cell| site.steps_to_corner(cells[cell], end));
            let found = near[..near.len().div_ceil(4)]
                .iter()
                .find_map(|&cell| Some((cell, draw(&stock.ends[end], cell, true, stream)?)));
            let (cell, room) = found.ok_or_else(|| Stock::no_place_for(end))?;
            (site.ends[end], rooms[cell]) = (Some(cell), Some(room));
        }
        for (cell, mut room) in rooms.into_iter().enumerate() {
            if room.is_none() && stock.is_wanted(stream) {
                room = draw(&stock.others, cell, stock.is_all(), stream);
            }
            site.rooms.push(match room {
                Some(room) => room,
                None if stock.is_all() => return Err(no_template_with(sides[cell])),
                None => self.shape(cells[cell], stream),
            });
        }
        Ok(())
    }
}

/// As many cells as leave most of them space for a large room, or for the largest template.
fn suitable_count(params: &Rooms, scale: Scale, stock: &Stock) -> u32 {
    let shaped = f64::from(scale.sides.least + 3 * scale.sides.most) / 4.0 + f64::from(GAP + 1);
    let pitch = stock
        .variants()
        .map(inner_size)
        .map(|[width, height]| 1.2 * f64::from((width + GAP) * (height + GAP)).sqrt())
        .fold(if stock.is_all() { 0.0 } else { shaped }, f64::max);
    let [columns, rows] = pair(params.size).map(|side| (f64::from(side + 1) / pitch).max(1.0));
    ((columns * rows) as u32).max(2).min(scale.capacity)
}

#[inline(always)]
fn place(cell: Rect, size: Pair, stream: &mut Stream) -> Rect {
    let mut corner = |axis: usize| {
        cell.min[axis] + stream.below((cell.size()[axis] - size[axis] + 1) as u32) as i32
    };
    Rect::sized([corner(0), corner(1)], size)
}

fn join(site: &mut Site, partition: &Partition, links: &[[u32; 2]], stream: &mut Stream) {
    site.doorways.reserve(2 * links.len());
    for (cut, &[near, far]) in partition.cuts.iter().zip(links) {
        let (near, far) = (&site.rooms[near as usize], &site.rooms[far as usize]);
        let axis = usize::from(cut.axis & 1);
        let side = far_side(axis);
        let [a, b] = near.doorways(side).pair_with(far.doorways(side.opposite()), stream);
        let from = on_axis(axis, near.area.max[axis] + 1, a);
        let to = on_axis(axis, far.area.min[axis] - 1, b);
        match a == b {
            true => site.dig(&[from, to], false),
            false => {
                site.dig(&[from, on_axis(axis, cut.lane, a), on_axis(axis, cut.lane, b), to], false)
            }
        }
    }
}

fn no_template_with(sides: u8) -> Rejection {
    let needed = crate::Direction::ALL.into_iter().filter(|&side| sides >> side as u8 & 1 == 1);
    let names = needed.map(|side| side.name()).collect::<Vec<_>>().join(" and ");
    Rejection {
        cause: format!("no template that fitted a cell had door marks to the {names}").into(),
        help: "draw a small room with marks on all sides, or use a --template-share below 1",
        param: "templates",
    }
}
