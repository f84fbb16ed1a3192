//! Small maps, each of one thing that real maps do, in `tests/maps/cases`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use base64::Engine;
use flate2::Compression;
use jumpnote::internals::read;

use crate::desk::{Desk, run_in};

fn cases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/maps/cases")
}

/// All that was said, and the level from its first row on, in one line.
#[track_caller]
pub fn import_in(folder: &Path, arguments: &str) -> (String, String) {
    let desk = Desk::with(&[]);
    let outcome = run_in(
        folder,
        &format!(
            "import {arguments} -o {}",
            desk.0.path().join("a.toml").display()
        ),
    );
    assert_eq!(outcome.code, 0, "{arguments}: {}", outcome.err);
    let level = desk.read("a.toml");
    let body = level
        .split_once("map = ")
        .unwrap()
        .1
        .split("# Imported")
        .next()
        .unwrap();
    (
        outcome.err + &outcome.out,
        body.replace(&"'".repeat(3), "")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" "),
    )
}

#[test]
fn each_case_gives_its_level_and_says_why() {
    for (arguments, ending, saying) in [
        ("tiled-json.tmj", "P... ####", "a guess"),
        (
            "emptycolor.tmx",
            "P........G ##########",
            "--role Things=ROLE",
        ),
        ("noimgsize.tmx", "P........G ##########", ""),
        ("rendersize.tmx", ".......... P........G ##########", ""),
        ("hexbit.tmx", "P...^....G ##########", ""),
        (
            "offscale.tmx",
            "....##.... ....##.... .......... P........G ##########",
            "",
        ),
        (
            "rothazard.tmx",
            "[[2, 6], [1.839, 5.808], [6.627, 1.791], [6.788, 2]]",
            "",
        ),
        (
            "slopeoneway.tmx",
            "[[one_way]] points = [[2, 1], [6, 4]]",
            "",
        ),
        (
            "spike-rounding.tmx",
            "[[hazard]] points = [[4.5, 2], [4.5, 1], [5.5, 1], [5.5, 2]]",
            "",
        ),
        (
            "shapeclass.tmx",
            "=... .......... P........G ########## [[hazard]] points = [[4, 1.5], [4, 1], [5, 1], [5, 1.5]]",
            "",
        ),
        ("tmplclass19.tmx", "P...^.^..G ##########", ""),
        ("nameovertile.tmx", "P...^.^..G ##########", ""),
        (
            "oneway-in-background.tmx",
            "....===..... .P.......... ############",
            "",
        ),
        (
            "unmarked-tiles.tmx",
            "............ .P.......^.. ############",
            "--role Solids/unmarked=ground",
        ),
        (
            "unmarked-tiles.tmx --role Solids/unmarked=crumbling",
            ".P...%%..^.. ############",
            "by --role",
        ),
        (
            "unmarked-tiles.tmx --role tile:2=ladder",
            ".....==..... ............ .P...==..^.. ############",
            "",
        ),
        (
            "unmarked-tiles.tmx --role spike=star --role Spikes=ignore",
            ".P.......o.. ############",
            "",
        ),
        ("parallax.tmx", "P........G ##########", "it has parallax"),
        (
            "hidden.tmx",
            "P...#....G ##########",
            "it is hidden, and --role \"Walls old=ignore\"",
        ),
        (
            "moving-platform.tmx",
            "path = [[4.5, 2.375], [7.5, 2.375]] speed = 3.75 [[platform]] path = [[5.5, 5], [8.5, 5]] speed = 1.563",
            "the map gives no path",
        ),
        (
            "common-names.tmx",
            "...o.o.o.... ............ .P#.^.^...G. ############ [[spring]] at = [8.5, 1] width = 1 height = 1",
            "",
        ),
        (
            "common-names.tmx --role Bouncepad=ignore --role crate=ignore --role Items=ground",
            "...#.#.#.... ............ .P..^.^...G. ############",
            "by --role",
        ),
        (
            "solid-object-layers.tmx",
            "........#... ....##...... P...##...... ############",
            "",
        ),
        (
            "start-over-pit.tmx",
            ".P.......... ....########",
            "warning: a body left idle at the start dies",
        ),
        ("enumtags.ldtk", "P...^....G ##########", ""),
        ("auto.ldtk", "P...^....G ##########", "auto-layer tiles"),
        ("ext.ldtk", "P........G ##########", "Cave; --level"),
        ("worlds.ldtk --level B/Level_0", "P...#....G ##########", ""),
        (
            "worlds.ldtk --level Level_0",
            "P......... ##########",
            "A/Level_0; --level chooses among A/Level_0, B/Level_0",
        ),
        (
            "old.json",
            ".^... P.... ##### [[eraser]] path = [[3.5, 2], [3.5, 1]] size = [1, 1] speed = 4",
            "pixels a second",
        ),
        (
            "old.ldtk",
            "P.. ### [[platform]] path = [[2, 3], [2, 2]] width = 2",
            "",
        ),
    ] {
        let (said, level) = import_in(&cases(), arguments);
        assert!(
            level.ends_with(ending) && said.contains(saying),
            "{arguments}\n{level}\n{said}"
        );
    }
}

#[test]
fn a_path_on_a_grid_of_no_size_is_listed_as_skipped() {
    let map = include_str!("../maps/cases/old.ldtk");
    let map = map.replace(
        r#""Things", "__gridSize": 8"#,
        r#""Things", "__gridSize": 0"#,
    );
    let (said, level) = import_in(Desk::with(&[("a.ldtk", &map)]).0.path(), "a.ldtk");
    assert!(
        said.contains("whose path is not in numbers") && level.ends_with("###"),
        "{said}"
    );
}

#[test]
fn a_name_that_matches_nothing_lists_the_near_ones() {
    let outcome = run_in(&cases(), "check common-names.tmx --role Bouncpad=spring");
    assert!(
        outcome.code == 2 && outcome.err.contains("did you mean `Bouncepad`"),
        "{}",
        outcome.err
    );
    assert!(
        run_in(&cases(), "check common-names.tmx --role saw=blade")
            .err
            .contains("the roles are")
    );
}

fn with_layer(layer: &str) -> String {
    format!("<map width='3' height='2' tilewidth='8' tileheight='8'>{layer}</map>")
}

#[test]
fn evidence_that_disagrees_is_weighed_and_nothing_is_lost_in_silence() {
    let cells = |name: &str, ids: &str| {
        format!("<layer name='{name}'><data encoding='csv'>{ids}</data></layer>")
    };
    let with = |pairs: &[(&str, &str)]| {
        let kind = |name| if name == "path" { "object" } else { "string" };
        let each = pairs.iter().map(|&(name, value)| {
            format!(
                "<property name='{name}' type='{}' value='{value}'/>",
                kind(name)
            )
        });
        format!("<properties>{}</properties>", each.collect::<String>())
    };
    let object = |class: &str, inside: &str| {
        format!(
            "<objectgroup><object id='1' type='{class}' x='8' width='8' height='8'>{inside}</object></objectgroup>"
        )
    };
    let tileset = |tiles: &str| {
        format!("<tileset firstgid='1' name='t' tilewidth='8' tileheight='8'>{tiles}</tileset>")
    };
    let (floor, upper) = (
        cells("Ground", "0,0,0,1,1,1"),
        cells("Stuff", "0,2,3,0,0,0"),
    );
    let classes = |a, b| {
        tileset(&format!(
            "<tile id='1' type='{a}'/><tile id='2' type='{b}'/>"
        ))
    };
    let rising = with(&[("dy", "-16")]);
    let track = "<objectgroup><object id='2' type='PlatformPath'><polyline points='0,0 16,0'/></object></objectgroup>";
    let halves = "<tile id='1' type='coin'><objectgroup><object type='a' width='4' height='8'/><object type='b' x='4' width='4' height='8'/></objectgroup></tile>";
    let limits = ["left", "right", "bottom", "top"].map(|side| format!("boundary_{side}"));
    let limits = limits
        .iter()
        .map(String::as_str)
        .zip(["0", "24", "8", "32"]);
    let limits: Vec<_> = limits.chain([("change_y", "1")]).collect();
    for (layers, ending, saying) in [
        (
            object("Player", &with(&[("can_bounce", "true")])),
            ".P. ###",
            "",
        ),
        (
            object("Spikes", &with(&[("hurts_enemies", "true")])),
            "P^. ###",
            "",
        ),
        (
            object("", &with(&[("causes_damage", "true")])),
            "P^. ###",
            "a guess from that name",
        ),
        (object("PlayerCollision", ""), "P#. ###", ""),
        (
            classes("bridge_start", "bridge_end") + &upper,
            "P## ###",
            "",
        ),
        (
            classes("foo", "bar") + &upper,
            "P.. ###",
            "Stuff/foo=ROLE --role Stuff/bar=ROLE",
        ),
        (cells("Breakable", "0,0,0,0,2,0"), "P.. #%#", ""),
        (
            cells("Lava", "0,0,0,0,2,0"),
            "P.. ###",
            "hazard inside the ground",
        ),
        (
            cells("Lava", "0,0,2,0,0,0") + &cells("OneWay", "0,0,2,0,0,0"),
            "[3, 1], [3, 2]]",
            "",
        ),
        (
            object("jump_through", &rising),
            "[[1.5, 2], [1.5, 4]] width = 1 one_way = true",
            "",
        ),
        (
            object("Elevator", &with(&limits)),
            "[[1.5, 2], [1.5, 4]] width = 1 speed = 7.5",
            "",
        ),
        (
            cells("Moving platforms", "0,2,3,0,0,0").replace("<data", &(rising.clone() + "<data")),
            "P.. ### [[platform]] path = [[2, 2], [2, 4]] width = 2",
            "",
        ),
        (
            object("Elevator", &with(&[("path", "2")])) + track,
            "P.. ### [[platform]] path = [[0, 2.5], [2, 2.5]] width = 1",
            "paths that others follow",
        ),
        (
            tileset(halves) + &cells("Stuff", "0,2,0,0,0,0"),
            "Po. ###",
            "",
        ),
        (
            object("ladder", "").replace("x='8'", "x='80'"),
            "P.. ###",
            "shapes off the map",
        ),
    ] {
        let desk = Desk::with(&[("a.tmx", &with_layer(&format!("{floor}{layers}")))]);
        let (said, level) = import_in(desk.0.path(), "a.tmx");
        assert!(
            level.ends_with(ending) && said.contains(saying),
            "{layers}\n{level}\n{said}"
        );
    }
    let desk = Desk::with(&[("a.tmx", &with_layer(&cells("Ground", "0,1,1,1,1,1")))]);
    desk.assert_refuses(
        "import a.tmx -o a.toml --start 2.5,0",
        "--start is inside the ground",
    );
}

fn packed(compression: &str, ids: &[u32]) -> String {
    let bytes: Vec<_> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut out = Vec::new();
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut out, Compression::fast())
            .write_all(&bytes)
            .unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut out, Compression::fast())
            .write_all(&bytes)
            .unwrap(),
        "zstd" => ruzstd::encoding::compress(
            &bytes[..],
            &mut out,
            ruzstd::encoding::CompressionLevel::Fastest,
        ),
        _ => out = bytes,
    }
    let text = base64::prelude::BASE64_STANDARD.encode(out);
    format!("<layer><data encoding='base64' compression='{compression}'>\n {text}\n</data></layer>")
}

#[test]
fn every_encoding_gives_the_same_level_and_no_more_than_a_layer_holds() {
    let tiles = "<layer><data><tile/><tile/><tile gid='1'/><tile gid='1'/><tile gid='1'/><tile gid='1'/></data></layer>";
    let layers =
        ["", "zlib", "gzip", "zstd"].map(|compression| packed(compression, &[0, 0, 1, 1, 1, 1]));
    for layer in layers.iter().map(String::as_str).chain([tiles]) {
        let desk = Desk::with(&[("a.tmx", &with_layer(layer))]);
        assert_eq!(import_in(desk.0.path(), "a.tmx").1, "P.# ###");
    }
    let deep = "<group>".repeat(5000) + &"</group>".repeat(5000);
    for (layer, saying) in [
        (
            packed("zlib", &vec![1; 100_000]),
            "has more data than its 3 × 2 tiles",
        ),
        (packed("gzip", &[1; 5]), "cut short"),
        (deep, "32 deep at most"),
        (
            "<layer width='9999' height='9999'><data encoding='csv'>1</data></layer>".into(),
            "too large",
        ),
        (
            "<objectgroup>\n<object x='left'/></objectgroup>".into(),
            "a.tmx:2:1",
        ),
    ] {
        let error = read::map("a.tmx", with_layer(&layer).as_bytes())
            .err()
            .unwrap();
        assert!(error.contains(saying), "{error}");
    }
}

#[test]
#[ignore = "needs tiled"]
fn each_map_and_the_json_that_tiled_makes_of_it_import_alike() {
    let (desk, mut count) = (Desk::with(&[]), 0);
    for folder in [cases(), cases().join("..")] {
        let files = folder
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().display().to_string());
        for name in files.filter(|name| name.ends_with(".tmx")) {
            // Debian's Tiled is older than these attributes, and drops them.
            let text = std::fs::read_to_string(folder.join(&name)).unwrap();
            if text.contains(" class=") || text.contains("tilerendersize") {
                continue;
            }
            let mut tiled = Command::new("tiled");
            tiled
                .env("QT_QPA_PLATFORM", "offscreen")
                .stderr(std::process::Stdio::null())
                .args(["--export-map", "json"]);
            assert!(
                tiled
                    .arg(folder.join(&name))
                    .arg(desk.0.path().join("a.json"))
                    .status()
                    .unwrap()
                    .success()
            );
            assert_eq!(
                import_in(&folder, &name).1,
                import_in(desk.0.path(), "a.json").1,
                "{name}"
            );
            count += 1;
        }
    }
    assert!(count > 15);
}
