//! Reads the objects of a map: what each says, with all that it inherits, and the cells it lies on.

use levelsmith_core::level::Properties;
use levelsmith_core::{Error, Point, Result};

use super::layers::{Frame, Layer, cell};
use super::outline::{Form, Object, Outline, Xy, bounds, cross};
use super::properties;
use super::shelf::{Shelf, Stocks};
use super::sprites::{self, SPRITE};
use super::syntax::{Node, Part};

/// The most that a map's objects may inherit and cover, in bytes and cells. Few bytes of a map can
/// ask for much of either.
const MAX_WORK: u64 = 1 << 29;

/// What each inherited byte counts for, since it is parsed and kept.
const INHERITING: u64 = 4;

/// An object, with its outline in tiles from the level's corner.
pub(super) struct Thing<'a> {
    pub node: Node<'a>,
    pub floor: u32,
    pub name: String,
    /// Its own, its template's or its tile's.
    pub class: String,
    pub properties: Properties,
    pub outline: Outline,
    /// Whether it is a text or a picture, which may be there only to be seen.
    pub is_ornament: bool,
}

pub(super) struct Collector<'a> {
    pub shelf: Shelf<'a>,
    pub stocks: &'a Stocks,
    pub frame: Frame,
    /// Whether we wrote the map.
    pub is_ours: bool,
    pub work: u64,
}

impl Collector<'_> {
    pub fn thing<'a>(&mut self, own: Node<'a>, layer: &Layer<'_>, floor: u32) -> Result<Thing<'a>> {
        let template = own.get("template").map(|path| self.shelf.template(path)).transpose()?;
        let model =
            template.as_ref().map(|template| template.tree.root(Part::Template)).transpose()?;
        let object = Object { own, template: model.and_then(|root| root.all(Part::Object).next()) };
        let stocks = template
            .as_ref()
            .filter(|_| own.get("gid").is_none())
            .map_or(self.stocks, |template| &template.stocks);
        let gid = object.source("gid").whole("gid")?.filter(|&gid| gid != 0);
        let tile = gid.map(|gid| stocks.find(gid)).transpose()?;
        // The objects that we write say everything themselves, whatever tile shows them.
        let details =
            tile.and_then(|tile| tile.1).filter(|_| !self.is_ours || own.class().is_empty());

        let mut properties = details.map(|tile| tile.properties.clone()).unwrap_or_default();
        let is_sprite = properties.remove(SPRITE).is_some();
        let inherited =
            if properties.is_empty() { 0 } else { properties::spell(&properties).len() };
        let inherited = (inherited + details.map_or(0, |tile| tile.class.len())) as u64;
        self.charge(INHERITING * (inherited + object.template.map_or(0, Node::weight)))?;
        for node in object.template.into_iter().chain([own]) {
            properties::read_onto(node, &mut properties)?;
        }
        let class = [own]
            .into_iter()
            .chain(object.template)
            .map(Node::class)
            .find(|class| !class.is_empty());
        let class = class.or_else(|| match &details?.class {
            class if is_sprite => Some(sprites::type_of(class, &mut properties)),
            class => Some(class),
        });

        let mut outline =
            object.outline(layer.offset, tile.map_or([0.0; 2], |tile| tile.0.anchor))?;
        for point in &mut outline.points {
            *point = self.frame.in_tiles(*point);
            cell(*point)?;
        }
        Ok(Thing {
            node: own,
            floor,
            name: object.source("name").text("name").into(),
            class: class.unwrap_or_default().into(),
            properties,
            outline,
            is_ornament: tile.is_some() || object.source("text").get("text").is_some(),
        })
    }

    /// Gives `take` the index of the first and the number of each run of cells whose middles `thing` covers.
    pub fn cover(&mut self, thing: &Thing<'_>, mut take: impl FnMut(usize, usize)) -> Result<()> {
        let (Outline { form, points }, size) = (&thing.outline, self.frame.size);
        if *form == Form::Polyline {
            return Ok(());
        }
        let next = |at: f64, side: u32| ((at - 0.5).ceil() as usize).min(side as usize);
        let ([[_, top], [_, bottom]], mut crossings) = (bounds(points), Vec::new());
        for y in next(top, size.height)..next(bottom, size.height) {
            cross(points, y as f64 + 0.5, &mut crossings);
            self.charge(points.len() as u64)?;
            for span in crossings.chunks_exact(2) {
                let [first, end] = [span[0], span[1]].map(|x| next(x, size.width));
                self.charge((end - first) as u64)?;
                take(y * size.width as usize + first, end - first);
            }
        }
        Ok(())
    }

    /// The same for a bare rectangle of whole cells, of which we write millions. False for any other object.
    pub fn cover_box(
        &mut self,
        node: Node<'_>,
        mut take: impl FnMut(usize, usize),
    ) -> Result<bool> {
        let Some([left, top, width, height]) = self.whole_cells(node) else { return Ok(false) };
        self.charge(u64::from(width) * u64::from(height))?;
        let pitch = self.frame.size.width as usize;
        (top..top + height).for_each(|y| take(y as usize * pitch + left as usize, width as usize));
        Ok(true)
    }

    fn whole_cells(&self, node: Node<'_>) -> Option<[u32; 4]> {
        let Frame { origin, size, tile } = self.frame;
        let mut cells = [0; 4];
        for (name, text) in node.fields() {
            let (place, side) = match (name, text) {
                ("x", _) => (0, tile.width),
                ("y", _) => (1, tile.height),
                ("width", _) => (2, tile.width),
                ("height", _) => (3, tile.height),
                ("id" | "name" | "visible", _) | ("rotation", "0") | ("type" | "class", "") => {
                    continue;
                }
                _ => return None,
            };
            cells[place] = text.parse::<u32>().ok().filter(|pixels| pixels % side == 0)? / side;
        }
        let is_inside = cells[0].checked_add(cells[2])? <= size.width
            && cells[1].checked_add(cells[3])? <= size.height;
        (is_inside && origin == Point::default() && node.children().next().is_none())
            .then_some(cells)
    }

    fn charge(&mut self, work: u64) -> Result<()> {
        self.work += work;
        match self.work <= MAX_WORK {
            true => Ok(()),
            false => Err(Error::input("the map's objects inherit or cover more than can be read")
                .with_help("use fewer or smaller shapes, and smaller templates")),
        }
    }
}

/// Every point of a [`Thing`] is within reach.
pub(super) fn cell_of(point: Xy) -> Point {
    Point::new(point[0].floor() as i32, point[1].floor() as i32)
}

impl Thing<'_> {
    /// The cell under its middle, or for a line under its first point.
    pub fn cell(&self) -> Point {
        let [least, most] = bounds(&self.outline.points);
        cell_of(match self.outline.form {
            Form::Box => [0, 1].map(|axis| (least[axis] + most[axis]) / 2.0),
            _ => self.outline.points[0],
        })
    }

    /// The first and last of the cells whose middles its box covers. There is at least one.
    pub fn extent(&self) -> [Point; 2] {
        let [least, most] = bounds(&self.outline.points);
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            let (first, last) = ((least[axis] - 0.5).ceil(), (most[axis] - 1.5).ceil());
            if first <= last { [first, last] } else { [(least[axis] + most[axis]) / 2.0; 2] }
        });
        [cell_of([left, top]), cell_of([right, bottom])]
    }
}
