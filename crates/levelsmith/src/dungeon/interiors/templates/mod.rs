//! Rooms that users drew.

mod fitting;

use levelsmith_core::template::{Ground, Tag, Template, Templates, Variant};

use super::canvas::Canvas;
use super::floorplan::{Floorplan, Opening, Room};
use super::patch::ones;
use super::things::{Things, has_space_for_goal};
use crate::level::Look;
use crate::level::atlas::{Area, Theme};
use crate::{Direction, Error, Rejection, Result, Seed, Size};

/// One tile within its ring.
pub(super) const LEAST_SIDE: u32 = 3;

/// The templates of one size, in every way that they may lie.
pub(super) struct Catalog {
    entries: Vec<Entry>,
}

struct Entry {
    tags: Vec<Tag>,
    weight: u32,
    poses: Vec<Pose>,
    has_space_for_goal: bool,
}

/// A template that lies one way.
pub(super) struct Pose {
    /// For each side, a bit for each tile where a door may be.
    marks: [u64; 4],
    /// The room with all its doors shut.
    canvas: Canvas,
}

/// The size that all the templates have, if need be after a turn.
pub(super) fn common_size(templates: &Templates) -> Result<Size> {
    let size = templates.usual_size();
    let is_odd = |template: &&Template| template.variants().iter().all(|it| it.size() != size);
    let Some(odd) = templates.iter().find(is_odd) else { return Ok(size) };
    let (name, its_size) = (odd.name(), odd.size());
    Err(Error::input(format!("room `{name}` is {its_size}, but others are {size}"))
        .with_help(format!(
            "a dungeon's rooms have one size; --room-size {size} uses those of that size"
        ))
        .blaming("templates"))
}

impl Catalog {
    pub fn new(templates: &Templates, size: Size) -> Result<Self> {
        let entries: Vec<_> = templates.iter().filter_map(|it| Entry::new(it, size)).collect();
        if entries.is_empty() {
            return Err(Error::input(format!("no template is {size}"))
                .with_help(format!("use --room-size {}", templates.usual_size()))
                .blaming("room_size"));
        }
        let poses = || entries.iter().flat_map(|entry| &entry.poses);
        let marks = |side: Direction| poses().fold(0, |all, pose| all | pose.marks[side as usize]);
        if Direction::ALL.iter().all(|&side| marks(side) & marks(side.opposite()) == 0) {
            return Err(Error::input("no door mark of any template faces one of another")
                .with_help("put `+` on opposite sides, in the same row or column")
                .blaming("templates"));
        }
        Ok(Self { entries })
    }

    /// Refuses a set whose rooms for the boss are all dead ends.
    pub fn verify_way_past_boss(&self) -> Result<()> {
        let mut lairs =
            self.entries.iter().filter(|entry| entry.tags.contains(&Tag::Boss)).peekable();
        let is_through =
            |lair: &Entry| lair.poses[0].marks.iter().filter(|&&marks| marks != 0).count() > 1;
        if lairs.peek().is_none() || lairs.any(is_through) {
            return Ok(());
        }
        Err(Error::input(
            "no `boss` template has doors on two sides, and the goal lies behind the boss",
        )
        .with_help("put `+` on a second side, or use --win boss")
        .blaming("templates"))
    }

    /// Chooses a pose for each room, and gives each opening its gap.
    pub fn fit(
        &self,
        areas: &mut [Area],
        plan: &mut Floorplan,
        things: &Things,
        seed: Seed,
    ) -> Result<Vec<&Pose>, Rejection> {
        let mut stream = seed.stream("templates");
        let poses = fitting::solve(&self.entries, plan, things, &mut stream)?;
        plan.settle(|_, room, side, opening| {
            let shared = poses[room].marks[side as usize]
                & poses[opening.to].marks[side.opposite() as usize];
            let rank = if stream.chance(0.5) {
                shared.count_ones() / 2
            } else {
                stream.below(shared.count_ones())
            };
            let door = ones(shared).nth(rank as usize).expect("the marks were made to meet");
            Opening { gap: if opening.has_door { 1 << door } else { shared }, ..opening }
        });
        areas
            .iter_mut()
            .for_each(|area| (area.theme, area.feature) = (Some(Theme::Templates), None));
        Ok(poses)
    }
}

impl Entry {
    /// None if the template cannot be turned to this size.
    fn new(template: &Template, size: Size) -> Option<Self> {
        let variants = template.variants().iter().filter(|variant| variant.size() == size);
        let poses: Vec<_> = variants.map(Pose::new).collect();
        let first = poses.first()?;
        let has_space_for_goal = has_space_for_goal(&first.opened(first.marks));
        Some(Self {
            tags: template.tags().into(),
            weight: template.weight(),
            poses,
            has_space_for_goal,
        })
    }
}

impl Pose {
    fn new(variant: &Variant) -> Self {
        let mut canvas = Canvas::new(variant.size(), Look::Brick);
        for tile in canvas.inner().tiles() {
            let stands_free = || tile.around().iter().all(|&it| variant.ground(it) != Ground::Wall);
            let look = match variant.ground(tile) {
                Ground::Wall if stands_free() => Look::Pillar,
                Ground::Wall => Look::Brick,
                Ground::Floor => Look::Flagstone,
                Ground::Water => Look::Water,
                Ground::Slow => Look::Rubble,
            };
            canvas.set(tile, look);
        }
        canvas.spots = variant.spots().into();
        let marks = |side| variant.doors(side).iter().fold(0, |marks, along| marks | 1 << along);
        Self { marks: Direction::ALL.map(marks), canvas }
    }

    fn opened(&self, gaps: [u64; 4]) -> Canvas {
        let mut canvas = self.canvas.clone();
        for (side, gap) in Direction::ALL.into_iter().zip(gaps) {
            canvas.open(side, gap, Look::Flagstone);
        }
        canvas
    }

    pub fn draw(&self, room: &Room) -> Canvas {
        self.opened(room.sides.map(|opening| opening.map_or(0, |opening| opening.gap)))
    }
}
