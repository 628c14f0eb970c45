//! `--tileset` with each kind of Wang set, in files that Tiled itself has saved.

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::{Trial, edits, pixels, sample, save, there_and_back};

const SIDE: usize = 12;
const MARGIN: usize = 1;
const SPACING: usize = 2;

const WALL: [u8; 4] = [60, 50, 80, 255];
const FLOOR: [u8; 4] = [230, 210, 170, 255];

/// Its name, its kind, its colours, and the format that Tiled saves it in. The edge set's names
/// tell nothing, and the blob is walls alone.
const SETS: [(&str, &str, &[&str], &str); 4] = [
    ("corner", "corner", &["Wall", "Floor"], "tsx"),
    ("edge", "edge", &["Red", "Green"], "json"),
    ("mixed", "mixed", &["Stone wall", "Sand"], "tsx"),
    ("blob", "mixed", &["Cliff"], "tsx"),
];

pub fn lay(trial: &Trial) -> Result<()> {
    for (name, kind, colours, format) in SETS {
        let tileset = save(trial, "tileset", &draw(trial, name, kind, colours)?, format)?;
        let flags = ["--tileset", tileset.to_str().context("the path is not text")?];
        let cave = sample(trial, "cave")?;
        let map = there_and_back(trial, cave, &format!("cave-{name}"), &flags).context(name)?;
        // A corner set lies half a tile in, so this pixel is the first of a cell that it covers.
        let picture = pixels::rasterize(trial, &map, false)?;
        for at in cave.level.size().points() {
            let [x, y] = [at.x, at.y].map(|part| part as usize * SIDE + SIDE / 2);
            let expected = if cave.level.is_walkable(at) { FLOOR } else { WALL };
            ensure!(
                picture.get(x, y) == expected,
                "{name}: the tile at {at} shows the other terrain"
            );
        }
        edits::wall_in_the_start(
            trial,
            &trial.folder.join(format!("cave-{name}.tmj")),
            &cave.level,
        )
        .context(name)?;
        let other = if kind == "corner" { ["floors", "awkward"] } else { ["city", "terraces"] };
        for level in other.into_iter().filter(|_| matches!(name, "corner" | "blob")) {
            there_and_back(trial, sample(trial, level)?, &format!("{level}-{name}"), &flags)
                .with_context(|| format!("{level} in {name}"))?;
        }
    }
    Ok(())
}

/// Where each tile has wall, clockwise from its top edge. The first has none, not even in its middle.
fn patterns(kind: &str) -> Vec<[bool; 8]> {
    let all = (0..=u8::MAX).map(|bits| std::array::from_fn(|place| bits >> place & 1 == 1));
    let is_drawn = |walls: &[bool; 8]| {
        [1, 3, 5, 7].into_iter().all(|corner| match kind {
            // The others come from flipping.
            "corner" => !walls[corner - 1] && (walls[1], walls[3]) >= (walls[7], walls[5]),
            "edge" => !walls[corner],
            _ => !walls[corner] || walls[corner - 1] && walls[(corner + 1) % 8],
        })
    };
    let solid = all.clone().rfind(is_drawn);
    [[false; 8]].into_iter().chain(all.filter(is_drawn)).chain(solid).collect()
}

fn draw(trial: &Trial, name: &str, kind: &str, colours: &[&str]) -> Result<PathBuf> {
    let patterns = patterns(kind);
    let (width, height) =
        (2 * MARGIN + patterns.len() * (SIDE + SPACING) - SPACING, 2 * MARGIN + SIDE);
    let mut image = vec![[255, 0, 255, 255]; width * height];
    for (tile, walls) in patterns.iter().enumerate() {
        for (x, y) in (0..SIDE * SIDE).map(|pixel| (pixel % SIDE, pixel / SIDE)) {
            let is_wall = match (kind, [7, 0, 1, 6, 8, 2, 5, 4, 3][y * 3 / SIDE * 3 + x * 3 / SIDE])
            {
                ("corner", _) => walls[[7, 1, 5, 3][y * 2 / SIDE * 2 + x * 2 / SIDE]],
                (_, 8) => tile > 0,
                (_, place) => walls[place],
            };
            image[(MARGIN + y) * width + MARGIN + tile * (SIDE + SPACING) + x] =
                if is_wall { WALL } else { FLOOR };
        }
    }
    let folder = trial.sh.create_dir(trial.folder.join("my art"))?;
    let mut encoder = png::Encoder::new(
        File::create(folder.join(format!("{name}.png")))?,
        width as u32,
        height as u32,
    );
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(image.as_flattened())?;

    let wang_tile = |(tile, walls): (usize, &[bool; 8])| {
        let colour = |place: usize| match walls[place] {
            _ if kind == ["corner", "edge"][place % 2] => "0",
            true => "1",
            false => ["0", "2"][colours.len() - 1],
        };
        let pattern = (0..8).map(colour).collect::<Vec<_>>().join(",");
        format!(r#"<wangtile tileid="{tile}" wangid="{pattern}"/>"#)
    };
    let tiles: String = patterns
        .iter()
        .enumerate()
        .map(wang_tile)
        .filter(|tile| !tile.contains("0,0,0,0,0,0,0,0"))
        .collect();
    let colour = |name: &&str| {
        format!(r##"<wangcolor name="{name}" color="#808080" tile="-1" probability="1"/>"##)
    };
    let lone = if kind == "corner" { "" } else { colours[0] };
    let (last, colours) = (patterns.len() - 1, colours.iter().map(colour).collect::<String>());
    let floor = if name == "blob" { "floor" } else { "" };
    let file = format!(
        r#"<tileset version="1.8" name="{name}" tilewidth="{SIDE}" tileheight="{SIDE}" margin="{MARGIN}" spacing="{SPACING}">
         <transformations hflip="1" vflip="0" rotate="0" preferuntransformed="1"/>
         <image source="{name}.png" width="{width}" height="{height}"/>
         <tile id="0" type="{floor}"/><tile id="1" type="{lone}"/><tile id="{last}" probability="0.2"/>
         <wangsets><wangset name="set" type="{kind}" tile="-1">{colours}{tiles}</wangset></wangsets>
        </tileset>"#
    );
    let path = folder.join(format!("{name}.tsx"));
    trial.sh.write_file(&path, file)?;
    Ok(path)
}
