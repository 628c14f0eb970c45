//! The user's templates, sorted by the part that they play on a floor of rooms.

use levelsmith_core::Stream;

use super::Rooms;
use super::rect::{Pair, pair};
use super::room::inner_size;
use crate::template::{Ground, Tag, Template, Variant};
use crate::{Direction, Error, Rejection, Result};

const USUAL_SHARE: f64 = 0.4;

/// Templates that are drawn by weight before all are looked through, or the search ends.
const DRAWS: u32 = 12;

#[derive(Default)]
pub(super) struct Stock {
    /// For the start, and for the goal.
    pub ends: [Shelf; 2],
    pub others: Shelf,
    /// The chance that another room is a template.
    share: f64,
    /// Whether any has water or slow ground.
    pub has_terrain: bool,
}

impl Stock {
    pub fn new(params: &Rooms) -> Result<Self> {
        let Some(templates) = &params.templates else {
            let error = Error::input("`template_share` means nothing without `templates`")
                .with_help("give --templates, or leave it out");
            return match params.template_share {
                Some(_) => Err(error.blaming("template_share")),
                None => Ok(Self::default()),
            };
        };
        let shelf = |what: &str, belongs: &dyn Fn(&[Tag]) -> bool| {
            let all: Vec<_> = templates.iter().filter(|room| belongs(room.tags())).collect();
            Shelf::new(&all, params, what)
        };
        let is_goal = |tags: &[Tag]| tags.contains(&Tag::Exit) || tags.contains(&Tag::Boss);
        let start = shelf("template for the start", &|tags| tags.contains(&Tag::Start))?;
        let ends = [start, shelf("template for the goal", &is_goal)?];
        let share = params.template_share.unwrap_or(USUAL_SHARE);
        let others =
            shelf("template", &|tags| share > 0.0 && matches!(tags, [] | [Tag::Treasure]))?;
        if others.is_empty() && params.template_share.is_some_and(|share| share > 0.0) {
            return Err(Error::input("every template is kept for the start, the boss or the exit")
                .with_help("draw a room without those tags, or leave out --template-share")
                .blaming("template_share"));
        }
        let mut tiles = templates.iter().flat_map(|room| room.variants()[0].tiles());
        let has_terrain = tiles.any(|tile| matches!(tile, Ground::Water | Ground::Slow));
        Ok(Self { ends, share: if others.is_empty() { 0.0 } else { share }, others, has_terrain })
    }

    pub fn is_empty(&self) -> bool {
        self.others.is_empty() && self.ends.iter().all(Shelf::is_empty)
    }

    /// Whether every room must be a template.
    pub fn is_all(&self) -> bool {
        self.share == 1.0
    }

    /// Whether the next room should be one.
    #[inline(always)]
    pub fn is_wanted(&self, stream: &mut Stream) -> bool {
        self.share > 0.0 && stream.chance(self.share)
    }

    /// Each way in which any of them may lie on this map.
    pub fn variants(&self) -> impl Iterator<Item = &Variant> {
        self.ends.iter().chain([&self.others]).flat_map(Shelf::variants)
    }

    /// No place was found for a template for the start (0) or the goal (1).
    pub fn no_place_for(end: usize) -> Rejection {
        let causes = [
            "no template for the start fitted near a corner",
            "no template for the goal fitted near a corner",
        ];
        Rejection {
            cause: causes[end].into(),
            help: "use a larger --size or fewer --rooms, or give that template more door marks",
            param: "templates",
        }
    }
}

/// Templates for one part, each with the sum of the weights up to it.
#[derive(Default)]
pub(super) struct Shelf {
    templates: Vec<(Template, u32)>,
    /// The largest box that the map can hold.
    space: Pair,
}

impl Shelf {
    /// Those of `all` that the map can hold. If there are any at all, one must be among them.
    fn new(all: &[&Template], params: &Rooms, what: &str) -> Result<Self> {
        let mut shelf = Self { templates: Vec::new(), space: pair(params.size).map(|n| n - 2) };
        let mut sum = 0;
        for &template in all {
            if template.variants().iter().any(|variant| fits(variant, shelf.space, 0)) {
                sum += template.weight();
                shelf.templates.push((template.clone(), sum));
            }
        }
        match all.iter().min_by_key(|template| template.size().area()) {
            Some(least) if shelf.is_empty() => {
                let (map, name, size) = (params.size, least.name(), least.size());
                Err(Error::input(format!("no {what} fits in {map}; `{name}` is {size}"))
                    .with_help("use a larger --size, or smaller templates")
                    .blaming("templates"))
            }
            _ => Ok(shelf),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.templates.is_empty()
    }

    pub fn variants(&self) -> impl Iterator<Item = &Variant> {
        let all = self.templates.iter().flat_map(|(template, _)| template.variants());
        all.filter(|variant| fits(variant, self.space, 0))
    }

    /// A template, by weight, that fits in `space` and has marks on `sides`: a bit for each
    /// [`Direction`]. Unless the search `is_thorough`, a rare one may be missed.
    pub fn draw(
        &self,
        space: Pair,
        sides: u8,
        is_thorough: bool,
        stream: &mut Stream,
    ) -> Option<(&Template, &Variant)> {
        let total = self.templates.last()?.1;
        let lay = |index: usize, stream: &mut Stream| {
            let template = &self.templates[index].0;
            let mut fitting = template.variants().iter().filter(|way| fits(way, space, sides));
            let count = fitting.clone().count() as u32;
            Some((template, fitting.nth(stream.below(count) as usize)?))
        };
        let mut index = 0;
        for _ in 0..DRAWS {
            let lot = stream.below(total);
            index = self.templates.partition_point(|&(_, sum)| sum <= lot);
            if let found @ Some(_) = lay(index, stream) {
                return found;
            }
        }
        let all = (index..self.templates.len()).chain(0..index);
        all.take_while(|_| is_thorough).find_map(|index| lay(index, stream))
    }
}

fn fits(variant: &Variant, space: Pair, sides: u8) -> bool {
    let size = inner_size(variant);
    size[0] <= space[0] && size[1] <= space[1] && sides & !marked_sides(variant) == 0
}

/// A bit for each [`Direction`] on which a door may be.
pub(super) fn marked_sides(variant: &Variant) -> u8 {
    Direction::ALL.iter().map(|&side| u8::from(!variant.doors(side).is_empty()) << side as u8).sum()
}
