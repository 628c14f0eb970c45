//! The rules of a well-made city, each tested in the plainest way.

use std::collections::HashSet;

use levelsmith::prelude::*;

/// A city as its level file tells it.
pub struct Survey<'a>(pub &'a Level);

fn square(corner: Point, side: u32) -> impl Iterator<Item = Point> {
    Size::new(side, side).points().map(move |step| corner + step)
}

impl Survey<'_> {
    pub fn height(&self, at: Point) -> Option<i32> {
        let (size, heights) = (self.0.size(), self.0.floors()[0].heights.as_ref().unwrap());
        size.contains(at).then(|| heights[(at.y * size.width as i32 + at.x) as usize])
    }

    pub fn is(&self, name: &str, at: Point) -> bool {
        self.0.tile(at).is_some_and(|tile| tile.name == name)
    }

    fn is_street(&self, at: Point) -> bool {
        self.is("road", at) || self.is("avenue", at)
    }

    pub fn count(&self, test: impl Fn(Point) -> bool) -> usize {
        self.0.size().points().filter(|&at| test(at)).count()
    }

    /// All that is joined to `first` through tiles that pass `test`.
    pub fn flood(&self, first: Point, test: impl Fn(Point) -> bool) -> HashSet<Point> {
        let (mut found, mut open) = (HashSet::from([first]), vec![first]);
        while let Some(at) = open.pop() {
            open.extend(at.sides().into_iter().filter(|&side| test(side) && found.insert(side)));
        }
        found
    }

    /// The ends of each power line.
    pub fn lines(&self) -> Vec<[Point; 2]> {
        let lines = self.0.entities.iter().filter(|entity| entity.kind.name() == "power-line");
        let to = |entity: &levelsmith::level::Entity| {
            let [x, y] = ["x", "y"].map(|axis| entity.properties["to"][axis].as_i64().unwrap());
            Point::new(x as i32, y as i32)
        };
        lines.map(|entity| [entity.at, to(entity)]).collect()
    }

    /// The first rule that the city breaks.
    pub fn fault(&self) -> Option<String> {
        let tiles = self.0.size().points();
        let local = tiles.into_iter().find_map(|at| Some(format!("{} at {at}", self.flaw(at)?)));
        let wire = self.lines().into_iter().find(|&line| !self.hangs_free(line));
        let is_whole = |test: &dyn Fn(Point) -> bool| {
            let first = self.0.size().points().find(|&at| test(at));
            first.is_some_and(|first| self.flood(first, test).len() == self.count(test))
        };
        let is_one = is_whole(&|at| self.is_street(at)) && is_whole(&|at| self.is("avenue", at));
        local
            .or(wire.map(|line| format!("a blocked power line {line:?}")))
            .or((!is_one).then(|| "streets in pieces".into()))
    }

    fn flaw(&self, at: Point) -> Option<&'static str> {
        let height = self.height(at);
        let block: Vec<_> = square(at, 2).collect();
        let [a, b, c, d] = [0, 1, 2, 3].map(|corner| self.height(block[corner]));
        let is_inside = d.is_some();
        let colour = |at: Point| {
            let rows = &self.0.floors()[0].properties["colours"];
            rows[at.y as usize].as_str().unwrap().as_bytes()[at.x as usize]
        };
        let mut equals = at.sides().into_iter().filter(|&side| self.height(side) == height);
        let flaws = [
            (self.is_street(at) != (height == Some(0)), "a street off the ground"),
            (self.is("building", at) != matches!(height, Some(1..=6)), "a wrong height"),
            (
                block.iter().all(|&at| self.is_street(at))
                    && block.iter().any(|&at| self.is("road", at)),
                "a road in a 2x2 block",
            ),
            (
                is_inside && (a == d && a != b && a != c || b == c && b != a && b != d),
                "a join at a corner",
            ),
            (equals.clone().next().is_none(), "a lone tile"),
            (equals.any(|side| colour(side) != colour(at)), "two colours on a building"),
            (self.is_street(at) != (colour(at) == b'.'), "paint in the wrong place"),
            (self.is("avenue", at) && !self.is_proper_avenue(at), "a misshapen avenue"),
        ];
        flaws.into_iter().find(|flaw| flaw.0).map(|flaw| flaw.1)
    }

    /// It is in a 2x2 square of avenue and begins none of 3x3, and no other is just one tile off.
    fn is_proper_avenue(&self, at: Point) -> bool {
        let is_paved = |corner, side| square(corner, side).all(|at| self.is("avenue", at));
        let is_close = |side: Point| !self.is("avenue", side) && self.is("avenue", side * 2 - at);
        square(at - Point::new(1, 1), 2).any(|corner| is_paved(corner, 2))
            && !is_paved(at, 3)
            && !at.sides().into_iter().any(is_close)
    }

    /// The columns under a wire, by many small steps along it.
    pub fn under(&self, [from, to]: [Point; 2]) -> impl Iterator<Item = Point> {
        let along =
            move |step: i32, from: i32, to: i32| (from * 500 + 250 + (to - from) * step) / 500;
        (0..=500).map(move |step| Point::new(along(step, from.x, to.x), along(step, from.y, to.y)))
    }

    fn hangs_free(&self, ends: [Point; 2]) -> bool {
        let lower = self.height(ends[0]).min(self.height(ends[1]));
        lower > Some(0) && self.under(ends).all(|at| ends.contains(&at) || self.height(at) <= lower)
    }
}
