//! The drawings of the set pieces, side by side. A thing stands on the middle tile.
//!
//! `#` wall, `.` floor, `:` fine floor, `,` slow ground and `O` post are those of the room's theme.
//! All other symbols are those of [`Look`](crate::level::Look).

use crate::Point;
use crate::dungeon::Style;
use crate::dungeon::interiors::things::Part;

/// Drawings of one height, with a space between them.
type Shelf = &'static [&'static str];

const ARENAS: &[Shelf] = &[
    &["!:::! O.:.O", ":+++: :::::", "!:::! O.:.O"],
    &[
        "!.:::.! O..!.!..O ~~.:::.~~",
        ".:::::. ..:::::.. ~!:::::!~",
        ":::+::: .:::+:::. .:::+:::.",
        ".:::::. ..:::::.. ~!:::::!~",
        "!.:::.! O..!.!..O ~~.:::.~~",
    ],
    &[
        "O.O.....O.O ~~~~.:.~~~~ ..!.A.A.!.. ,,.O...O.,, !..A.!.A..!",
        "........... ~!.:::::.!~ O..:::::..O ,........., ...+++++...",
        "!.:::::::.! ~.:::::::.~ ..:::::::.. O..:::::..O .O.+++++.O.",
        "..:::+:::.. ..:::+:::.. .::::+::::. ...::+::... ...:::::...",
        "!.:::::::.! ~.:::::::.~ ..:::::::.. O..:::::..O .O.:::::.O.",
        "........... ~!.:::::.!~ O..:::::..O ,........., ....:::....",
        "O.O.....O.O ~~~~.:.~~~~ ..!.....!.. ,,.O...O.,, !...:::...!",
    ],
    &[
        "....O.!.:.!.O.... ~~~~~~~===~~~~~~~",
        "..O.....:.....O.. ~~~!...:::...!~~~",
        "......:::::...... ~~....:::::....~~",
        "O...:::::::::...O ~A..:::::::::..A~",
        "...::::+++::::... ~..::::+++::::..~",
        ":::::::+++::::::: =::::::+++::::::=",
        "...::::+++::::... ~..::::+++::::..~",
        "O...:::::::::...O ~A..:::::::::..A~",
        "......:::::...... ~~....:::::....~~",
        "..O.....:.....O.. ~~~!...:::...!~~~",
        "....O.!.:.!.O.... ~~~~~~~===~~~~~~~",
    ],
];

const START_HALLS: &[Shelf] = &[
    &["!:::!", ".:+:.", "!:::!"],
    &[
        "A..:..A O.O.:.O.O ~~.:.~~ .!.:.!. ~A.....A~",
        "..:::.. ...:::... ~.:::.~ ..:::.. ~..:::..~",
        ":::+::: ::::+:::: :::+::: O::+::O ..::+::..",
        "..:::.. ...:::... ~.:::.~ ..:::.. ~..:::..~",
        "A..:..A O.O.:.O.O ~~.:.~~ .!.:.!. ~A.....A~",
    ],
];

const EXITS: &[Shelf] = &[
    &["!+++!", ".+++.", "!+++!"],
    &[
        "~~~=~~~ ##A!A## O.!.!.O A.:::.A",
        "~!+++!~ #.+++.# ..+++.. .:+++:.",
        "=.+++.= ..+++.. ::+++:: !:+++:!",
        "~!+++!~ !.+++.! ..+++.. .:+++:.",
        "~~~=~~~ ..:::.. O.!.!.O A.:::.A",
    ],
];

const VAULTS: &[Shelf] = &[
    &["!.! ::: .A. O:::O", ".+. :+: :+: .:+:.", "!.! ::: ::: O:::O"],
    &[
        "~~~~~ ##### O.:.O ,,,,,,, ##!.!##",
        "~+++~ #!:!# .+++. ,O...O, #.:::.#",
        "~+++~ #:+:# :+++: ,..+.., ..:+:..",
        "~+++~ #:::# .+++. ,O...O, #.:::.#",
        "~~=~~ ##:## O.:.O ,,,,,,, ##!.!##",
    ],
];

const SHRINES: &[Shelf] = &[
    &["A.+.A"],
    &[".!A!. A:::A", ".:+:. ::+::", "..:.. A:::A"],
    &[
        ".~~=~~. ..!.!.. ##AAA## .~~~. A.!.!.A",
        "~~:::~~ A.:::.A #!:::!# ~~!~~ ..:::..",
        "~!:+:!~ .::+::. #.:+:.# ~:+:~ O::+::O",
        "~~:::~~ A.:::.A ..:::.. ~:::~ ..:::..",
        ".~~=~~. ..!.!.. O..:..O .~=~. A..:..A",
    ],
];

const NICHES: &[Shelf] = &[&["+ !+! O.+.O"], &[".:. O.O ###", ":+: .+. #+#", ".:. O.O .:."]];

const LANDINGS: &[Shelf] = &[&["!:! O:O"], &["O:O !:::! ###", "::: .:::. #:#", "O:O !:::! !:!"]];

const PORTALS: &[Shelf] = &[&["^.^ !.+.!", ".+. .+++.", "^.^ !.+.!"], &["^.+.^"]];

const FOUNTAINS: &[Shelf] = &[
    &["~~~ .~~~. ::: !.A.! ~~~~~", "~A~ ~~A~~ :A: ..... ~~~~~", "~~~ .~~~. ::: !.A.! ~~~~~"],
    &["O.~~~.O", ".~~~~~.", "~~~A~~~", ".~~~~~.", "O.~~~.O"],
];

const MONUMENTS: &[Shelf] = &[
    &["::: .~~~. BBBBB ,.,., :::::", ":A: ~~Y~~ B!_!B .,Y.. :!A!:", "::: .~~~, BB_BB ,..,, :::::"],
    &["BBBBB .BBBBB.", "B!A!B BB_A_BB", "B___B B_____B", "BB_BB BB___BB", ".A:A. .O.:.O."],
];

const GROTTOES: &[Shelf] = &[&[".^. .~~~. ,~~~,", "^#^ ~~^~~ ~~~~~", ".^. ,~~~. .~~,,"], &["^"]];

/// For a room too small or too wet for any other. Its walk is the space around the thing.
pub(super) const PEDESTAL: Design = Design { shelf: &["+"], left: 0, width: 1 };

/// The designs for a room that is built around `chief`, and the chance that it has one.
pub(super) fn for_room(chief: Option<Part>, style: Style) -> (&'static [Shelf], f64) {
    match (chief, style) {
        (Some(Part::Boss), _) => (ARENAS, 1.0),
        (Some(Part::Goal), _) => (EXITS, 1.0),
        (Some(Part::Start), _) => (START_HALLS, 1.0),
        (Some(Part::Treasure), _) => (VAULTS, 1.0),
        (Some(Part::Relic), _) => (SHRINES, 1.0),
        (Some(Part::Portal), _) => (PORTALS, 1.0),
        (Some(Part::Stairs), _) => (LANDINGS, 1.0),
        (Some(Part::Switch | Part::Trinket), _) => (NICHES, 0.6),
        (Some(Part::Other), _) => (&[], 0.0),
        (None, Style::Castle) => (FOUNTAINS, 0.2),
        (None, Style::Graveyard) => (MONUMENTS, 0.3),
        (None, Style::Cave) => (GROTTOES, 0.12),
    }
}

/// One drawing on a shelf. Both its sides are odd.
#[derive(Clone, Copy)]
pub(super) struct Design {
    shelf: Shelf,
    left: usize,
    width: usize,
}

pub(super) fn all(shelves: &'static [Shelf]) -> impl Iterator<Item = Design> {
    shelves.iter().flat_map(|&shelf| {
        shelf[0].as_bytes().split(|&symbol| symbol == b' ').scan(0, move |left, top| {
            let design = Design { shelf, left: *left, width: top.len() };
            *left += top.len() + 1;
            Some(design)
        })
    })
}

impl Design {
    /// From its middle to its bottom right tile.
    pub fn reach(&self) -> Point {
        Point::new(self.width as i32 / 2, self.shelf.len() as i32 / 2)
    }

    /// The symbol that lies `offset` from its middle.
    pub fn at(&self, offset: Point) -> u8 {
        let Point { x, y } = self.reach() + offset;
        self.shelf[y as usize].as_bytes()[self.left + x as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;
    use crate::dungeon::interiors::canvas::Canvas;
    use crate::dungeon::interiors::rect::Rect;
    use crate::dungeon::interiors::themes::Palette;
    use crate::dungeon::interiors::themes::set_pieces::SetPiece;

    #[test]
    fn every_design_is_whole_and_has_no_floor_out_of_reach() {
        let spacious = [ARENAS, START_HALLS, EXITS].map(|shelves| (shelves, Some(1)));
        let with_spots = [VAULTS, SHRINES, NICHES, LANDINGS, PORTALS].map(|it| (it, Some(0)));
        let ornaments = [FOUNTAINS, MONUMENTS, GROTTOES].map(|shelves| (shelves, None));
        for (shelves, space) in spacious.into_iter().chain(with_spots).chain(ornaments) {
            for design in all(shelves) {
                let (shelf, centre) = (design.shelf, Rect::at(Point::new(15, 15)));
                let widths = |row: &str| row.split(' ').map(str::len).collect::<Vec<_>>();
                assert!(shelf.iter().all(|row| widths(row) == widths(shelf[0])), "{shelf:#?}");
                assert!(design.width % 2 == 1 && shelf.len() % 2 == 1, "{shelf:#?}");

                let (piece, palette) = (SetPiece { design, centre }, Palette::of(Style::Castle));
                let mut canvas = Canvas::new(Size::new(31, 31), palette.wall);
                piece.raise(&mut canvas, &palette, false);
                let reached = canvas.walkable().reached_from(piece.grounds().min);
                assert!((*canvas.walkable() - reached).is_empty(), "{shelf:#?}");
                let mut around = space.into_iter().flat_map(|space| centre.grown(space).tiles());
                assert!(around.all(|tile| reached.has(tile)), "{shelf:#?}");
            }
        }
    }
}
