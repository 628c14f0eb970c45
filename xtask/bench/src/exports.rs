//! Every exporter at three sizes, and autotiling beside Godot's terrain brush.

use std::hint::black_box;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use levelsmith::formats::tileset::Tiling;
use levelsmith::formats::{Format, Options};
use levelsmith::prelude::*;

use crate::contestants::{Command, in_process};
use crate::race::Table;

const SIDES: [u32; 3] = [100, 1000, 4000];

const FORMATS: [Format; 11] = {
    use Format::*;
    [Tmx, Tmj, Ldtk, Tscn, Glb, Svg, Dd2vtt, Colliders, Csv, Npy, Map]
};

/// Counts bytes, and keeps none.
struct Tally(u64);

impl Write for Tally {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += black_box(bytes).len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A child starts with the peak memory of its parent, so this must come before any large level is made.
pub fn scaling(table: &Table, command: &Command) -> Result<()> {
    let formats =
        FORMATS.into_iter().filter(|format| table.wants(&format!("exports {}", format.name())));
    let peaks = |format: Format| {
        let flags = ["--format", format.name()];
        let peak = |side| {
            Ok(command.run(&format!("cave --size {side}"), 1, 1, &flags)?.1.div_ceil(1_000_000))
        };
        Ok((format, SIDES.into_iter().map(peak).collect::<Result<Vec<_>>>()?))
    };
    let peaks = formats.map(peaks).collect::<Result<Vec<_>>>()?;
    if peaks.is_empty() {
        return Ok(());
    }
    println!(
        "\n| Export of a cave: time a tile, the command's peak memory | 100² | 1000² | 4000² | Bytes a tile |"
    );
    println!("|---|--:|--:|--:|--:|");
    for (format, peaks) in peaks {
        let (mut row, mut bytes) = (format!("| `{}` |", format.name()), 0.0);
        for (side, megabytes) in SIDES.into_iter().zip(peaks) {
            let (level, mut best) = (Cave::default().size((side, side)).generate(0)?, f64::MAX);
            let (begun, tiles) = (Instant::now(), f64::from(side * side));
            while begun.elapsed().as_secs_f64() < 0.5 {
                let (mut out, started) =
                    (BufWriter::with_capacity(1 << 16, Tally(0)), Instant::now());
                format.write(&level, Options::default(), &mut out).and_then(|()| out.flush())?;
                (best, bytes) =
                    (best.min(started.elapsed().as_secs_f64()), out.get_ref().0 as f64 / tiles);
            }
            row += &format!(" {:.1} ns, {megabytes} MB |", 1e9 * best / tiles);
        }
        println!("{row} {bytes:.1} |");
    }
    Ok(())
}

/// Both lay the walls of one cave with the built-in blob. Ours starts from the level, and so also
/// reads the tileset; Godot's starts with its `TileSet` loaded and the cells listed.
pub fn autotiling(table: &Table) -> Result<()> {
    for side in [100, 300] {
        let job = format!("Autotiling a cave, {side}²");
        let Some(godot) = std::env::var("LEVELSMITH_GODOT").ok().filter(|_| table.wants(&job))
        else {
            continue;
        };
        let (level, project) =
            (Cave::default().size((side, side)).generate(0)?, tempfile::tempdir()?);
        let save = |name: &str, bytes: &[u8]| std::fs::write(project.path().join(name), bytes);
        save("project.godot", b"config_version=5\n")?;
        save("terrain.gd", include_bytes!("../terrain.gd"))?;
        save("cave.tscn", &Format::Tscn.encode(&level, Options::default())?)?;
        for companion in Format::Tscn.companions(&level, Options::default())? {
            save(&companion.name, &companion.bytes)?;
        }
        start(&godot, project.path(), &["--import"])?;

        let ours = in_process(|_| {
            let tiling = Tiling::new(black_box(&level), None).expect("a cave has a tileset");
            let walls =
                tiling.layers().iter().find(|layer| layer.name == "walls").expect("and walls");
            let mut cells = Vec::<u32>::with_capacity((side * side) as usize);
            let keep = |row: &[u32]| {
                cells.extend(row);
                Ok(())
            };
            tiling.rows(0, walls, keep).map(|()| cells).expect("the blob is whole")
        });
        let theirs = |count: u64| {
            let printed = start(
                &godot,
                project.path(),
                &["--script", "terrain.gd", "--", &count.to_string()],
            )?;
            printed.lines().last().and_then(|line| line.parse().ok()).context("Godot gave no time")
        };
        table.race(&job, ours, "Godot's `set_cells_terrain_connect`", theirs, Some(1000.0))?;
    }
    Ok(())
}

/// `godot` has the words of its command, a line each.
fn start(godot: &str, project: &Path, flags: &[&str]) -> Result<String> {
    let mut words = godot.lines();
    let mut command = std::process::Command::new(words.next().context("no command for Godot")?);
    let output =
        command.args(words).args(["--headless", "--path"]).arg(project).args(flags).output()?;
    ensure!(output.status.success(), "godot {flags:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}
