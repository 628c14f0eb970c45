//! `levelsmith path`, and the files that it reads and writes.

use std::fs;
use std::path::Path;
use std::process::Command;

use levelsmith::formats::Format;
use levelsmith::formats::paths::read_scenarios;
use levelsmith::prelude::*;
use serde_json::{Value, json};

use crate::arrays::npy_parts;
use crate::{drawn, encode, list};

/// The exit status, and all that was printed.
fn path(folder: &Path, line: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_levelsmith"));
    let output = command.arg("path").args(line.split(' ')).current_dir(folder).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

fn folder_with(level: &Level) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.json"), encode(level, Format::Json)).unwrap();
    folder
}

#[test]
fn all_lengths_of_berlin_come_out() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["Berlin_0_256.map", "Berlin_0_256.map.scen"] {
        let Some(bytes) = testkit::shared_data(&format!("moving-ai/{name}")) else { return };
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let scenarios = fs::read_to_string(folder.path().join("Berlin_0_256.map.scen")).unwrap();
    let (status, found) = path(folder.path(), "Berlin_0_256.map --scenarios Berlin_0_256.map.scen");
    assert_eq!((status, found.lines().count()), (0, 930));
    for (found, line) in found.lines().zip(scenarios.lines().skip(1)) {
        let [found, known] =
            [found, line.rsplit('\t').next().unwrap()].map(|text| text.parse::<f64>().unwrap());
        assert!((found - known).abs() < 1e-5, "{found} for {line}");
    }
}

#[test]
fn scenarios_read_alike_however_they_were_saved() {
    let ends = |text: &str| {
        let scenarios = read_scenarios(text.as_bytes())?;
        Ok::<_, levelsmith::Error>(
            scenarios.iter().map(|it| (it.size, it.start, it.goal)).collect::<Vec<_>>(),
        )
    };
    for text in [
        "version 1\n0\ta.map\t9\t8\t1\t2\t3\t4\t2.83\n",
        "\u{feff}My runs, 2 of 3\r\nVERSION 1.0\r\n\r\n0 my first.map 9 8 1 2 3 4 2.83\r\n",
        "bucket;map;w;h;sx;sy;gx;gy;length\n0;a.map;9;8;1;2;3;4;2,83;\n;;;;;;;;\n",
        "\"0\",\"a,b.map\",\"9\",\"8\",\"1.0\",\"2\",\"3\",\"4\",\"2.83\"",
        "0\ta.map\t9\t8\t1\t2\t3\t4",
    ] {
        assert_eq!(
            ends(text),
            Ok(vec![(Size::new(9, 8), Point::new(1, 2), Point::new(3, 4))]),
            "{text}"
        );
    }
    for (text, fault) in [
        ("version 1\n0\ta.map\t9\t8\t1\t2\t3", "line 2: the goal y is missing"),
        ("version 1\n0\ta.map\t9\t8\t-1\t2\t3\t4\t1", "line 2: the start x is \"-1\""),
        (
            "version 1\n0\ta.map\t9\t8\n0\ta.map\t9\t8\t1\t2\t3\t4\t1",
            "line 2: the start x is missing",
        ),
        ("type octile\nheight 1\nwidth 1\nmap\n.", "the file holds no scenarios"),
    ] {
        assert!(ends(text).is_err_and(|error| error.message().starts_with(fault)), "{text}");
    }
}

#[test]
fn paths_and_maps_are_printed_and_written() {
    let entities = json!([
        {"type": "start", "x": 0, "y": 0},
        {"type": "door", "x": 0, "y": 1, "needs": [{"item": "key"}]},
        {"type": "link", "x": 0, "y": 1, "to": {"x": 2, "y": 0, "floor": 1}},
        {"type": "goal", "x": 2, "y": 1, "floor": 1},
    ]);
    let folder = folder_with(&drawn(
        json!([{"tiles": ["..#", "..#"]}, {"tiles": [".#.", "##."]}]),
        entities,
    ));
    let scenarios = "version 1\n0 a 3 2 0 0 1 1 0\n0 a 3 2 0 0 2 1 0";
    fs::write(folder.path().join("a.scen"), scenarios).unwrap();
    for (flags, status, printed) in [
        ("", 0, "3\n0,0 0,1 2,0,1 2,1,1\n"),
        (" --locks shut", 1, "no path leads to 2,1 on floor 1\n"),
        (" --to 1,1 --moves 8", 0, "1.41421356\n0,0 1,1\n"),
        (" --to 0,0,1 --json", 1, "{\"length\":null,\"path\":[]}\n"),
        (" --from 0,0 --moves 8", 0, "0,1,inf\n1,1.41421,inf\n\ninf,inf,2\ninf,inf,3\n"),
        (" --from 2,0", 2, "error: the tile 2,0 cannot be walked\n"),
        (" --scenarios a.scen", 2, "error: a.scen: line 3: the tile 2,1 cannot be walked\n"),
        (" -o a.tmx", 2, "error: a.tmx: a distance map is written as .csv, .json, .npy or .png\n"),
        (" --from 0,0 --from 1,1 -o d.npy -o d.json -o d.png", 0, ""),
    ] {
        assert_eq!(
            path(folder.path(), &format!("a.json{flags}")),
            (status, printed.into()),
            "{flags}"
        );
    }
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    let (map, array) = (serde_json::from_slice::<Value>(&read("d.json")).unwrap(), read("d.npy"));
    assert_eq!(
        map["floors"],
        json!([[[0, 1, null], [1, 0, null]], [[null, null, 2], [null, null, 3]]])
    );
    let (header, data) = npy_parts(&array);
    assert_eq!(header, "{'descr': '<f8', 'fortran_order': False, 'shape': (2, 2, 3)}");
    assert_eq!(data.as_chunks().0[..3], [0.0, 1.0, f64::INFINITY].map(f64::to_le_bytes));
    assert!(read("d.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_city_is_crossed_over_its_roofs_in_seconds() {
    let mut city = drawn(json!([{"tiles": ["..."], "heights": [[0, 2, 0]]}]), json!([]));
    city.kind = "city".into();
    let folder = folder_with(&city);
    let json = |line| serde_json::from_str::<Value>(&path(folder.path(), line).1).unwrap();
    let route = json("a.json --from 0,0 --to 2,0 --json");
    let heights: Vec<_> = list(&route["path"]).iter().map(|step| &step["z"]).collect();
    assert!(route["unit"] == "seconds" && heights == [0, 0, 1, 2, 1, 0, 0], "{route}");
    assert_eq!(
        json("a.json --from 0,0 --json")["floors"][0][0][2].as_f64(),
        route["length"].as_f64()
    );
    assert_eq!(path(folder.path(), "a.json --from 0,0 --to 2,0 --moves 8").0, 1);
}
