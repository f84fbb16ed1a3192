//! The docs' examples and commands, run as they are written.

use std::path::Path;

use jumpnote::{Level, Profile, Search, Simulation, Verdict};

use crate::desk::Desk;

/// Each fenced block in that language, with the name of its page.
fn blocks(language: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = root
        .join("docs")
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().path())
        .chain([root.join("README.md")]);
    let mut found = Vec::new();
    for page in pages.filter(|page| page.is_file()) {
        let name = page.file_name().unwrap().to_string_lossy();
        let text = std::fs::read_to_string(&page).unwrap();
        let fenced = text
            .split("```")
            .skip(1)
            .step_by(2)
            .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
        found.extend(fenced.map(|block| (name.to_string(), block.to_owned())));
    }
    found
}

#[test]
fn every_level_and_profile_in_the_docs_loads() {
    let mut without_route = Vec::new();
    for (page, text) in blocks("toml")
        .into_iter()
        .filter(|(_, text)| !text.contains("[dependencies]") && !text.contains("author ="))
    {
        if text.contains("[roles]") {
            let desk = Desk::with(&[("jumpnote.roles", &text), ("a.txt", "P..G\nXXXX")]);
            assert!(
                desk.output("import a.txt -o a.toml")
                    .contains("by jumpnote.roles")
            );
            continue;
        }
        if !text.contains("map =") {
            Profile::parse(&page, &text).unwrap();
            continue;
        }
        let level = Level::parse(&page, &text).unwrap();
        assert_eq!(level.warnings(), []);
        if Search::default()
            .run(&Simulation::new(&level, &level.profile().unwrap()))
            .verdict()
            != Verdict::Found
        {
            without_route.push(level.name().to_owned());
        }
    }
    // The guide shows one such level on purpose.
    assert_eq!(without_route, ["Too far"]);
}

#[test]
fn every_command_in_the_docs_runs() {
    let desk = Desk::with(&[
        ("first.toml", "map = '''\nP..G\n####'''"),
        ("my-jump.toml", "jump.height = 4"),
        ("map.tmx", include_str!("../maps/convention.tmx")),
        ("world.ldtk", include_str!("../maps/caves.ldtk")),
        ("rows.txt", "P..E\nXXXX"),
        ("first.inputs", "# format = 1\n30,R"),
    ]);
    desk.output("unpack");
    let lines: Vec<_> = blocks("sh")
        .iter()
        .flat_map(|(_, text)| text.lines().map(str::to_owned))
        .collect();
    let commands: Vec<_> = lines
        .iter()
        .filter_map(|line| line.split(" #").next()?.strip_prefix("jumpnote "))
        .collect();
    assert!(commands.len() > 12);
    for command in commands
        .iter()
        .map(|command| command.replace("levels/*.toml levels/proofs/*.toml", "first.toml"))
    {
        match command.split(' ').next() {
            Some("play" | "edit" | "lab") if cfg!(target_os = "linux") => desk.assert_refuses(
                &command,
                if cfg!(feature = "window") {
                    "there is no display"
                } else {
                    "no window"
                },
            ),
            Some("play" | "edit" | "lab") => {}
            _ => _ = desk.output(&command),
        }
    }
}
