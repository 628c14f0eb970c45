//! Makes a cave and reads it tile by tile, as a game would.

use levelsmith::prelude::*;

fn main() -> levelsmith::Result<()> {
    let cave = Cave::default().size((60, 20)).secrets(1).generate("moria")?;
    let symbol = |at: Point| match cave.entities.iter().find(|entity| entity.at == at) {
        Some(entity) if entity.is_start() => '@',
        Some(entity) if entity.is_goal() => '>',
        Some(_) => '+',
        None if cave.is_walkable(at) => ' ',
        None => '#',
    };
    let symbols: Vec<char> = cave.size().points().map(symbol).collect();
    for row in symbols.chunks(cave.size().width as usize) {
        println!("{}", String::from_iter(row));
    }
    Ok(())
}
