//! Rooms that are drawn by rule.

mod bridges;
mod castle;
mod cave;
mod choice;
mod designs;
mod graveyard;
mod halls;
mod openings;
mod set_pieces;
mod site;
mod waters;

use levelsmith_core::Stream;

use self::site::Site;
use self::waters::Waterworks;
use super::canvas::Canvas;
use super::floorplan::Floorplan;
use super::rect::Rect;
use super::things::Things;
use crate::dungeon::{Dungeon, Style};
use crate::level::Look;
use crate::level::atlas::{Area, Theme};
use crate::{Seed, Size};

pub(super) const USUAL_SIZE: Size = Size::new(15, 11);

/// A moat, and an island with space around the boss.
pub(super) const LEAST_SIDE: u32 = 7;

pub(super) struct Themes {
    style: Option<Style>,
    feature_chance: f64,
}

/// All that the rooms of one level have agreed on.
pub(super) struct Scheme {
    /// For each area.
    styles: Vec<Style>,
    waterworks: Waterworks,
}

impl Themes {
    pub fn new(params: &Dungeon) -> Self {
        Self { style: params.theme, feature_chance: params.features.unwrap_or(0.3) }
    }

    /// Gives each area its theme and feature, and each opening its gap.
    pub fn prepare(
        &self,
        areas: &mut [Area],
        plan: &mut Floorplan,
        things: &Things,
        seed: Seed,
    ) -> Scheme {
        let chiefs = choice::chiefs(areas, plan, things);
        let styles = match self.style {
            Some(style) => vec![style; areas.len()],
            None => choice::styles(areas, &chiefs, seed.stream("themes")),
        };
        for (area, &style) in areas.iter_mut().zip(&styles) {
            area.theme = Some(Palette::of(style).theme);
        }
        choice::features(areas, &chiefs, self.feature_chance, seed.stream("features"));
        openings::settle(plan, areas, &styles, seed.stream("openings"));
        Scheme { styles, waterworks: Waterworks::new(areas, plan, seed.stream("rivers")) }
    }
}

impl Scheme {
    pub fn draw(
        &self,
        plan: &Floorplan,
        room: usize,
        things: &Things,
        stream: &mut Stream,
    ) -> Canvas {
        let style = self.styles[plan.rooms[room].area];
        let waters = self.waterworks.in_room(plan, room, style, things.of(room).is_empty(), stream);
        let site = Site::survey(plan, room, style, things.chief(room), waters, stream);
        let mut canvas = Canvas::new(plan.room_size, site.palette.wall);
        match style {
            Style::Cave => cave::dig(&mut canvas, &site, stream),
            Style::Graveyard => graveyard::lay_out(&mut canvas, &site, stream),
            Style::Castle => castle::build(&mut canvas, &site, stream),
        }
        site.flood(&mut canvas);
        site.raise_set_piece(&mut canvas);
        bridges::connect(&mut canvas, &site, stream);
        site.open_gaps(&mut canvas);
        for _ in things.of(room).iter().skip(1).filter(|thing| thing.part.needs_space()) {
            make_space(&mut canvas, site.palette.floor, stream);
        }
        if style == Style::Graveyard {
            graveyard::set_stones(&mut canvas, &site, stream);
        }
        canvas
    }
}

/// Adds a spot with floor all round it, unless the room is full of spots.
fn make_space(canvas: &mut Canvas, floor: Look, stream: &mut Stream) {
    let mut free = *canvas.walkable() & canvas.patch(canvas.inner().grown(-1));
    for &spot in &canvas.spots {
        free = free - canvas.patch(Rect::at(spot).grown(1));
    }
    let roomy = free & canvas.walkable().shrunk();
    if let Some(spot) = roomy.any_tile(stream).or_else(|| free.any_tile(stream)) {
        canvas.clear(canvas.patch(Rect::at(spot).grown(1)), floor);
        canvas.spots.push(spot);
    }
}

/// What a theme builds with.
struct Palette {
    theme: Theme,
    wall: Look,
    floor: Look,
    /// The floor of roads and set pieces.
    fine: Look,
    slow: Look,
    /// A wall of one tile.
    post: Look,
}

impl Palette {
    fn of(style: Style) -> Self {
        use Look::*;
        let (theme, [wall, floor, fine, slow, post]) = match style {
            Style::Cave => (Theme::Cave, [Rock, Dirt, Flagstone, Mud, Crystal]),
            Style::Graveyard => (Theme::Graveyard, [Hedge, Grass, Path, Mud, Tree]),
            Style::Castle => (Theme::Castle, [Brick, Flagstone, Carpet, Rubble, Pillar]),
        };
        Self { theme, wall, floor, fine, slow, post }
    }
}

/// One of `choices`, each as likely as its weight, of which some is above 0.
fn weighted<T: Copy, const N: usize>(choices: [(T, u32); N], stream: &mut Stream) -> T {
    let mut left = stream.below(choices.iter().map(|choice| choice.1).sum());
    let is_drawn =
        |&(_, weight): &(T, u32)| left.checked_sub(weight).map(|rest| left = rest).is_none();
    choices.into_iter().find(is_drawn).expect("the draw is below the sum").0
}

/// A number from `least` to `most`, or `least` if that is more.
fn between(least: i32, most: i32, stream: &mut Stream) -> i32 {
    least + stream.below((most - least + 1).max(1) as u32) as i32
}

/// How many of something a room gets, if there is one to `tiles` of its tiles on average.
fn one_in(tiles: u32, rect: Rect, stream: &mut Stream) -> u32 {
    (rect.area() as u32 + stream.below(tiles)) / tiles
}
