//! The `.scen` files of the Moving AI pathfinding benchmarks.

use levelsmith_core::level::Whole;
use levelsmith_core::{Error, Point, Result, Size};

use crate::decode;
use crate::text::{Line, filled_lines};

/// One question of a scenario file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scenario {
    /// The number of its line, from 1.
    pub line: usize,
    /// The size of the map that it is meant for.
    pub size: Size,
    /// Where the path begins.
    pub start: Point,
    /// Where it ends.
    pub goal: Point,
}

const COLUMNS: [&str; 6] = ["width", "height", "start x", "start y", "goal x", "goal y"];
const LAYOUT: &str =
    "a scenario is: bucket, map, width, height, start x, start y, goal x, goal y, length";

/// The scenarios of a `.scen` file, in its order. Their buckets, maps and lengths are not read.
pub fn read_scenarios(bytes: &[u8]) -> Result<Vec<Scenario>> {
    let text = decode(bytes)?;
    let is_version = |line: Line| line.text.trim_matches('"').to_lowercase().starts_with("version");
    let version =
        filled_lines(&text).take_while(|line| count_numbers(line) < 4).position(is_version);
    // A title or the names of the columns, unlike a scenario that is cut short, begin with no number.
    let is_heading = |line: &Line| count_numbers(line) < 4 && whole(cells(line.text)[0]).is_none();
    let lines =
        filled_lines(&text).skip(version.map_or(0, |index| index + 1)).skip_while(is_heading);
    let read = |line: Line| {
        scenario(line).map_err(|error| error.with_help(LAYOUT).at(format!("line {}", line.number)))
    };
    let scenarios: Vec<_> = lines.map(read).collect::<Result<_>>()?;
    if scenarios.is_empty() && version.is_none() {
        return Err(Error::input("the file holds no scenarios").with_help(LAYOUT));
    }
    Ok(scenarios)
}

fn count_numbers(line: &Line) -> usize {
    cells(line.text).into_iter().filter_map(whole).count()
}

fn whole(cell: &str) -> Option<u32> {
    cell.parse().ok().or_else(|| Some(serde_json::from_str::<Whole<u32>>(cell).ok()?.0))
}

/// Tabs part the cells, or what a spreadsheet puts in their place, or spaces in the oldest files.
fn cells(line: &str) -> Vec<&str> {
    match ['\t', ';', ','].into_iter().find(|&separator| line.matches(separator).count() >= 7) {
        Some(separator) => {
            line.split(separator).map(|cell| cell.trim().trim_matches('"')).collect()
        }
        None => line.split_whitespace().collect(),
    }
}

fn scenario(line: Line) -> Result<Scenario> {
    let cells = cells(line.text);
    // A map's name may hold the separator, and so take more than one cell.
    let spare = cells.len().saturating_sub(9);
    let name = cells.iter().skip(2).take(spare).take_while(|cell| whole(cell).is_none()).count();
    let mut numbers = [0; COLUMNS.len()];
    for (index, column) in COLUMNS.into_iter().enumerate() {
        let cell = (cells.get(2 + name + index))
            .ok_or_else(|| Error::input(format!("the {column} is missing")))?;
        numbers[index] =
            whole(cell).filter(|&number| number <= Size::MAX_SIDE).ok_or_else(|| {
                let shown: String = cell.chars().take(20).collect();
                Error::input(format!(
                    "the {column} is {shown:?}, not a whole number from 0 to 1,000,000"
                ))
            })?;
    }
    let point = |first: usize| Point::new(numbers[first] as i32, numbers[first + 1] as i32);
    let size = Size::new(numbers[0], numbers[1]);
    Ok(Scenario { line: line.number, size, start: point(2), goal: point(4) })
}
