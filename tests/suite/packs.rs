//! Folders and zips of levels, as people make them and as they should not.

use std::io::{Cursor, Write};

use serde_json::Value;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::desk::Desk;

const WALK: &str = "map = '''\nP..G\n####'''";
const LEDGE: &str =
    "jump = '../Jumps/점프.toml'\nmap = '''\n.....G\n....##\n....##\n....##\n.P..##\n######'''";
const HIGH: &str = "[jump]\nheight = 5";

fn zipped(files: &[(&str, &str)]) -> Desk {
    let (desk, mut zip) = (Desk::with(&[]), ZipWriter::new(Cursor::new(Vec::new())));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    std::fs::write(
        desk.0.path().join("p.zip"),
        zip.finish().unwrap().into_inner(),
    )
    .unwrap();
    desk
}

fn names(desk: &Desk, pack: &str) -> Vec<String> {
    let reports: Vec<Value> =
        serde_json::from_str(&desk.output(&format!("check {pack} --json"))).unwrap();
    reports
        .iter()
        .map(|report| report["name"].as_str().unwrap().into())
        .collect()
}

#[test]
fn a_folder_and_each_systems_zip_of_it_hold_the_same_levels() {
    let manifest = "format = 1\norder = ['levels\\Last', 'gone.toml']";
    let files = [
        ("levels/10.toml", WALK),
        ("levels/2.toml", LEDGE),
        ("levels/last.toml", WALK),
        ("jumps/점프.toml", HIGH),
        ("pack.toml", manifest),
        ("read me.txt", ""),
    ];
    let folder = Desk::with(&files);
    assert_eq!(names(&folder, "."), ["last", "2", "10"]);
    let outcome = folder.run("check .");
    assert!(outcome.out.contains("점프.toml: a valid jump profile"));
    assert!(outcome.err.contains("pack.toml:2:") && outcome.err.contains("no level `gone.toml`"));

    let globbed = folder.output("check jumps/점프.toml levels/10.toml pack.toml");
    assert!(globbed.contains("route found") && globbed.contains("a valid jump profile"));

    let spellings: [fn(&str) -> String; 3] = [
        |name| name.into(),
        |name| format!("My pack/{name}").replace('/', "\\"),
        |name| format!("p/p/{name}").replace("점프", "\u{110c}\u{1165}\u{11b7}\u{1111}\u{1173}"),
    ];
    for spelling in spellings {
        let spelt = files.map(|(name, _)| spelling(name));
        let mut all: Vec<_> = spelt
            .iter()
            .zip(files)
            .map(|(name, file)| (name.as_str(), file.1))
            .collect();
        all.extend([
            ("__MACOSX/p/._2.toml", "\0"),
            ("p/._10.toml", "\0"),
            (".DS_Store", ""),
            ("Thumbs.db", ""),
        ]);
        assert_eq!(
            names(&zipped(&all), "p.zip"),
            ["last", "2", "10"],
            "{spelt:?}"
        );
    }
}

#[test]
fn a_pack_names_nothing_outside_itself() {
    let desk = Desk::with(&[("high.toml", HIGH)]);
    let absolute = desk.0.path().join("high.toml").display().to_string();
    for jump in [
        "../high.toml",
        "a/../..\\high.toml",
        "C:high.toml",
        &absolute,
    ] {
        for key in [
            format!("jump = '{jump}'"),
            format!("pen = {{ at = [1, 1], jump = '{jump}' }}"),
        ] {
            desk.write("p/a.toml", &format!("{key}\n{WALK}"));
            desk.assert_refuses("check p", "is outside the pack");
        }
    }
    zipped(&[("../a.toml", WALK)]).assert_refuses("check p.zip", "which is outside it");
    #[cfg(unix)]
    {
        desk.write("p/a.toml", &format!("jump = 'link.toml'\n{WALK}"));
        std::os::unix::fs::symlink(absolute, desk.0.path().join("p/link.toml")).unwrap();
        desk.assert_refuses("check p", "this is a link");
    }
}

#[test]
fn a_pack_past_a_limit_or_with_a_fault_is_refused() {
    let many: Vec<_> = (0..5001).map(|number| format!("{number}.toml")).collect();
    let many: Vec<_> = many.iter().map(|name| (name.as_str(), "")).collect();
    let long = " ".repeat(9 << 20);
    for (files, saying) in [
        (&many[..251], "250 levels and jumps at most"),
        (&many, "5000 files and folders at most"),
        (&[("a.toml", long.as_str())], "8 MiB"),
        (
            &[("k.toml", WALK), ("./k.toml", WALK)],
            "two of its entries are both `k.toml`",
        ),
        (
            &[("1/2/3/4/5/6/7/8/9/a.toml", WALK)],
            "folders 8 deep at most",
        ),
        (&[("a.tmx", "")], "there is no level in it"),
        (
            &[("a.toml", WALK), ("pack.toml", "format = 2")],
            "newer than this Jumpnote",
        ),
        (
            &[("a.toml", WALK), ("j.toml", "[jump]\nheight = -1")],
            "j.toml:2:",
        ),
    ] {
        zipped(files).assert_refuses("check p.zip", saying);
    }
    Desk::with(&[("p.zip", "PK")]).assert_refuses("check p.zip", "cannot read the zip");
    zipped(&[("a.toml", WALK)]).assert_refuses("check p.zip --svg p.zip", "which is being read");
}

fn stored(name: &str) -> Desk {
    let desk = Desk::with(&[]);
    let zip = format!("{}/tests/packs/{name}.zip", env!("CARGO_MANIFEST_DIR"));
    std::fs::copy(zip, desk.0.path().join("p.zip")).unwrap();
    desk
}

#[test]
fn a_zip_from_windows_explorer_opens_or_says_that_its_names_are_not_utf_8() {
    for code_page in ["cp949", "cp932", "cp850"] {
        let desk = stored(&format!("pack-names-in-{code_page}"));
        desk.assert_refuses("check p.zip", "the zip's file names are not UTF-8");
    }
    assert!(
        stored("deflate64")
            .output("check p.zip")
            .contains("route found")
    );
    let unreferenced = stored("one-level-in-cp932").output("check p.zip");
    assert!(
        unreferenced.contains("\u{fffd}"),
        "no false folder: {unreferenced}"
    );
}

#[test]
fn no_control_character_in_a_pack_reaches_the_terminal() {
    let titled = format!("name = \"\\u001b[2J\"\njump = \"\\u009b2J\"\n{WALK}");
    let desk = zipped(&[
        ("\u{1b}[2J\r.toml", WALK),
        ("\u{7}\u{9b}.toml", &titled),
        ("\u{1b}]0;.txt", ""),
        (
            "pack.toml",
            "name = \"\\u001b[2J\"\nauthor = \"\\u0007\"\norder = [\"\\u001b[2K\"]",
        ),
    ]);
    let outcome = desk.run("check p.zip");
    let printed = outcome.out + &outcome.err;
    assert!(printed.contains("route found") && printed.contains("no such file"));
    assert!(
        !printed.contains(|letter: char| letter.is_control() && letter != '\n'),
        "{printed:?}"
    );
}

#[test]
fn compare_says_which_level_loses_its_route() {
    let desk = Desk::with(&[
        ("p/a/ledge.toml", LEDGE),
        ("p/jumps/점프.toml", HIGH),
        ("p/walk.toml", WALK),
    ]);
    let outcome = desk.run("check p --compare standard");
    let words = outcome.out.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        words.contains("jump 점프 standard route found none found"),
        "{words}"
    );
    assert_eq!(
        (outcome.code, words.matches("it loses its route").count()),
        (1, 1)
    );

    let reports = desk.output("check p --compare p/jumps/점프.toml --json");
    let report = &serde_json::from_str::<Value>(&reports).unwrap()[0];
    assert_eq!(
        [
            &report["compared"]["route"],
            &report["compared"]["difficulty"]
        ],
        [&report["route"], &report["difficulty"]]
    );
}
