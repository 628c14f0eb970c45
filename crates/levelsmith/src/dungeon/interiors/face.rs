//! The boss's face: one of each part, from the crown down, and its mirror image.

use levelsmith_core::Stream;

use crate::level::atlas::Face;

/// The west halves of the parts, side by side. Each part meets the next at any of its widths.
const PARTS: [&[&str]; 4] = [
    // Horns, ears and crests.
    &[
        "o..... ...... .o.... #..... .....o o..o.. .##... ...o.. ..o... oo.... .o..o.",
        "oo.... .oo... .o...o ##...# ..o..o o..o.. #++#.. ..oo.. .oo... .oo... .#..#.",
        ".oo### o.o### .oo.## #+#.## ..o.## .o.### #++### ..o### .oo.## ..oo## ..####",
        "..#### o.#### ..#### .##### ..#### .##### .##### .##### ..#### .##### .#####",
    ],
    // Brows and eyes.
    &[
        ".#++## .++### .###++ .####+ .#++++ ##+### .#o+## .+#### .#++#o",
        ".#oo+# #oo++# .##+oo .#++#o .#ooo# .#o++# .##### #o++## .#oo+#",
        ".#o+## .#o+o# .##+o+ .#oo## .#o+o# ##oo+# .#oo+# .#oo+# ##+o##",
    ],
    // Cheeks and nose.
    &[".####+ ###### .+#### .###+# #+###+ .#####"],
    // Mouth and chin.
    &[
        ".+o+o+ .o#### .#++++ .+o+o+ #+#### .o+o+o ..#+++ .##+++ o#++++ .#+oo+",
        ".+++++ .o++++ .#o+o+ .#++++ #+oooo .+++++ ..#o++ .#+o+o oo+o+o .#+o++",
        ".#o+o+ .#+o+o ..#### .#+o+o .#+o+o .o+o+o ..#o## .#.#.# .##### .#++++",
        "..#### ..#### ...#.# ..#### ..#### .##### ...o.. #..#.# ...### ..##o#",
    ],
];

pub(super) fn draw(mut stream: Stream) -> Face {
    let mut rows = Vec::new();
    for part in PARTS {
        let choice = stream.below(part[0].split(' ').count() as u32) as usize;
        let halves = part.iter().filter_map(|line| line.split(' ').nth(choice));
        rows.extend(halves.map(|half| half.chars().chain(half.chars().rev()).collect()));
    }
    Face { colour: colour(&mut stream), rows }
}

/// A strong colour of any hue, against which both white and the dark shade stand out.
fn colour(stream: &mut Stream) -> [u8; 3] {
    let (high, low) = (170 + stream.below(50), 40 + stream.below(40));
    let mut channels = [high, low + stream.below(high - low), low];
    stream.shuffle(&mut channels);
    channels.map(|channel| channel as u8)
}
