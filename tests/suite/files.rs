//! Levels, profiles and inputs as people save them, and what is said when they are wrong.

use jumpnote::internals::read;
use jumpnote::{Buttons, Inputs, Level, Profile, Simulation};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const LEVEL: &str = r#"format = 1
name = "Première étape"
map = '''
...1...2...o......
..................
.P..../#\..C....G.
####^#############
##################
'''

[[polygon]]
points = [[12.0, 2.0], [15.0, 2.0], [15.0, 2.5]]

[[platform]]
path = ["1", "2"]
speed = 2.0

[[spring]]
at = [10, 2]

[[rope]]
at = [14, 9]

[[pendulum]]
at = [3, 9]

[[note]]
at = [1, 4]
text = "hello"
"#;
const PROFILE: &str = "format = 1\nbase = \"memo-sine\"\nunits_per_tile = 4.0\n[jump]\nheight = 13.0\n[run]\nspeed = 30.0\n";
const INPUTS: &str = "# a run\n12,R\n20,R,J\n15\n90,R\n";

fn trace(level: &Level, profile: &Profile, inputs: &Inputs) -> Vec<String> {
    let rules = Simulation::new(level, profile);
    let mut state = rules.start();
    inputs
        .iter()
        .take(300)
        .map(|buttons| format!("{} {:?}", rules.step(&mut state, buttons), state.position()))
        .collect()
}

fn trace_of(save: impl Fn(&str) -> Vec<u8>) -> Vec<String> {
    let level = read::level(&save(LEVEL)).unwrap();
    assert_eq!(level.warnings(), []);
    trace(
        &level,
        &read::profile(&save(PROFILE)).unwrap(),
        &read::inputs(&save(INPUTS)).unwrap(),
    )
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let clean = trace_of(|text| text.into());
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    assert_eq!(
        trace_of(|text| utf16(&format!("\u{feff}{text}"), u16::to_le_bytes)),
        clean
    );
    assert_eq!(
        trace_of(|text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes)),
        clean
    );
    assert_eq!(trace_of(|text| utf16(text, u16::to_le_bytes)), clean);
    let retypings: [fn(&str) -> String; 10] = [
        |text| format!("\u{feff}{text}"),
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| text.replace('\n', "  \n"),
        |text| text.replace('\n', "\n    "),
        |text| {
            text.replace("o......\n..................", "o\n")
                .replace("G.", "G")
        },
        |text| {
            text.replace("'''\n...1", "'''\n\n  \n...1")
                .replace("#\n'''", "#\n\n\n'''")
        },
        |text| {
            text.replace(".P.", ".p.")
                .replace(".C.", ".c.")
                .replace("G.", "g.")
                .replace(",R", ", r")
        },
        |text| text.replace(".0", ""),
        |text| {
            text.replace("format = 1\n", "")
                .replace("name =", "#")
                .trim_end()
                .into()
        },
    ];
    for (index, retype) in retypings.into_iter().enumerate() {
        assert_eq!(
            trace_of(|text| retype(text).into()),
            clean,
            "retyping {index}"
        );
    }
}

#[test]
fn inputs_may_come_from_a_spreadsheet() {
    let sheet = "ticks;keys;\r\n\"12\";\"R\";\r\n20.0;R;J\r\n;;\r\n15;;\r\n90\tR\r\n";
    assert_eq!(
        Inputs::parse("", sheet).unwrap(),
        Inputs::parse("", INPUTS).unwrap()
    );
    assert_eq!(
        Inputs::parse("", "2,RJ")
            .unwrap()
            .iter()
            .collect::<Vec<_>>(),
        [Buttons::RIGHT | Buttons::JUMP; 2]
    );
}

/// Each diagnostic as `line:column message / help`.
fn said_of(from: &str, to: &str) -> Vec<String> {
    assert!(LEVEL.contains(from), "{from}");
    let diagnostics = match Level::parse("level.toml", &LEVEL.replace(from, to)) {
        Ok(level) => level.warnings().to_vec(),
        Err(error) => error.diagnostics().to_vec(),
    };
    diagnostics
        .iter()
        .map(|diagnostic| {
            format!(
                "{}:{} {} / {}",
                diagnostic.position().unwrap().0,
                diagnostic.position().unwrap().1,
                diagnostic.message(),
                diagnostic.help()
            )
        })
        .collect()
}

#[test]
fn each_fault_in_a_level_is_named_with_its_place_and_its_cure() {
    for (from, to, expected) in [
        (
            "..o",
            "..O",
            "4:12 unknown glyph `O` in the map / did you mean `o`, a star?",
        ),
        (
            "..o",
            "..o  # Go left",
            "4:15 this looks like a comment, but between the map's quotes it is read as tiles /",
        ),
        (
            "..o",
            "..o // 점프",
            "4:14 this looks like a comment, but between the map's quotes it is read as tiles /",
        ),
        ("..o", ".\to", "4:11 there is a tab in the map /"),
        (
            "speed =",
            "sped =",
            "16:1 unknown key `sped` / did you mean `speed`?",
        ),
        (
            "[[rope]]",
            "[[ropes]]",
            "21:3 unknown key `ropes` / did you mean `rope`?",
        ),
        (
            "speed = 2.0",
            "jump = 'feather'",
            "16:1 unknown key `jump` / move `jump` to the top",
        ),
        (".P.", "...", "4:1 the map has no start /"),
        ("..C", "..P", "6:12 the map has more than one start /"),
        (
            "[[12.0, 2.0], [15.0, 2.0], [15.0, 2.5]]",
            "[[0, 1], [4, 1], [2, 9]]",
            "6:2 the start is inside rock /",
        ),
        (
            "[15.0, 2.5]]",
            "[12, 3], [15, 3]]",
            "12:24 this polygon crosses itself /",
        ),
        (
            "[15.0, 2.5]]",
            "[16, 2]]",
            "12:11 this polygon has no area /",
        ),
        (
            "speed = 2.0",
            "speed = -1",
            "16:9 `speed` is out of range / use a number from 0.01 to 240",
        ),
        (
            "speed = 2.0",
            "speed = nan",
            "16:9 `speed` is out of range /",
        ),
        (
            "speed = 2.0",
            "speed = \"2\"",
            "16:9 `speed` cannot be of type string / make it a number",
        ),
        (
            "format = 1",
            "format = 2\nwind = 3",
            "1:10 this file is in format 2, newer than this Jumpnote reads / update",
        ),
        (
            "'''",
            "\"\"\"",
            "3:7 in \"\"\" quotes, the map's backslashes would be swallowed / put the map between '''",
        ),
        ("\"2\"]", "\"3\"]", "15:14 the map has no `3` /"),
        ("at = [10, 2]", "", "18:1 this table has no `at` /"),
        (
            "[[12.0, 2.0], [15.0, 2.0], [15.0, 2.5]]",
            "[[12, 0.5], [15, 0.5], [15, 1.5]]",
            "12:11 this polygon is buried in the ground /",
        ),
        (
            "[\"1\", \"2\"]",
            "[[8, 1], [14, 1]]",
            "15:9 this platform is buried in the ground /",
        ),
        (
            "[[12.0, 2.0], [15.0, 2.0], [15.0, 2.5]]",
            "[[10, 4], [13, 4], [11, 7]]",
            "4:12 this star is buried in the ground /",
        ),
        (
            "####^",
            "  ####^",
            "7:1 this row is indented further than the others",
        ),
    ] {
        let said = said_of(from, to);
        assert!(
            said.len() == 1 && said[0].starts_with(expected),
            "{expected}\n{said:#?}"
        );
    }
}

#[test]
fn several_faults_are_told_at_once_as_a_compiler_tells_them() {
    let error = Level::parse("a.toml", "nmae = 'A'\nmap = '''\n.P.x\n####'''")
        .err()
        .unwrap();
    let expected = "\
error: unknown key `nmae`
 --> a.toml:1:1
  |
1 | nmae = 'A'
  | ^^^^
  |
  = help: did you mean `name`?

error: unknown glyph `x` in the map
 --> a.toml:3:4
  |
3 | .P.x
  |    ^
  |
  = help: did you mean `#`, solid ground?";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn faults_in_profiles_and_inputs_are_named_too() {
    for (text, expected) in [
        ("[jump]\nheight = 0", "`height` is out of range"),
        (
            "units_per_tile = 16\n[run]\nspeed = -3",
            "use a number from 0.016 to 96000",
        ),
        ("[jump]\ncoyote = 0.1", "move `coyote` under [assist]"),
        ("base = 'memo-sin'", "did you mean \"memo-sine\"?"),
        ("[jump]\nheight = 3,5", "write decimals with a point"),
        (LEVEL, "this is a level, not a jump profile"),
    ] {
        assert!(
            read::profile(text.as_bytes())
                .unwrap_err()
                .contains(expected),
            "{expected}"
        );
    }
    for (bytes, expected) in [
        (&b"3,R\n0,R"[..], "run.inputs:2:1"),
        (b"#N/A,R", "a spreadsheet's error"),
        (b"3,Right", "unknown key `Right`"),
        (b"99999999999,R", "too long"),
        (b"# format = 3\n", "newer format"),
        (b"3,R\n# caf\xe9", "run.inputs:2:6"),
    ] {
        assert!(
            read::inputs(bytes).unwrap_err().contains(expected),
            "{expected}"
        );
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    for (text, expected) in [
        (
            format!("map = '''P{}'''", ".".repeat(4096)),
            "the map is too large",
        ),
        (
            format!("map = '''P{}{}'''", ".".repeat(4000), "\n.".repeat(500)),
            "the map is too large",
        ),
        (
            format!("map = '''P{}'''", "o".repeat(1025)),
            "1024 stars at most",
        ),
        (
            format!(
                "map = 'P'\n[[polygon]]\npoints = [{}]",
                "[1, 2], ".repeat(300_000)
            ),
            "2 MiB at most",
        ),
        (
            format!("map = 'P'\n{}", "[[rope]]\nat = [0, 9]\n".repeat(1025)),
            "1024 [[rope]] tables at most",
        ),
    ] {
        assert!(
            read::level(text.as_bytes())
                .err()
                .unwrap()
                .contains(expected),
            "{expected}"
        );
    }
}

/// The text with stretches of it replaced by things that readers trip over.
fn mutated(text: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let hostile = [
        "", "nan", "-inf", "1e308", "0", "-1", "4096", "0.0001", "'''", "\"", "\\", "[", "]]",
        "\t", "\r", "\n", "é", "P", "#", "=", ",", "1",
    ];
    let with = prop_oneof![4 => prop::sample::select(hostile.to_vec()).prop_map(Vec::from), 1 => prop::collection::vec(any::<u8>(), 1..3)];
    prop::collection::vec((0..text.len(), 0..4_usize, with), 1..4).prop_map(move |changes| {
        let mut bytes = Vec::from(text);
        for (start, length, with) in changes {
            bytes.splice(
                start.min(bytes.len())..(start + length).min(bytes.len()),
                with,
            );
        }
        bytes
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_mutation_panics_or_hangs(level in mutated(LEVEL), profile in mutated(PROFILE), inputs in mutated(INPUTS)) {
        let errors = [read::level(&level).err(), read::profile(&profile).err(), read::inputs(&inputs).err()];
        prop_assert!(errors.iter().flatten().all(|error| error.contains("-->") && error.contains("help:")));
        let level = read::level(&level).or_else(|_| read::level(LEVEL.as_bytes())).unwrap();
        let inputs = read::inputs(&inputs).or_else(|_| read::inputs(INPUTS.as_bytes())).unwrap();
        let rows = trace(&level, &read::profile(&profile).unwrap_or_default(), &inputs);
        prop_assert!(rows.iter().all(|row| !row.contains("NaN") && !row.contains("inf")));
    }

    #[test]
    fn no_mutation_of_a_map_panics(tiled in mutated(include_str!("../maps/convention.tmx")), ldtk in mutated(include_str!("../maps/caves.ldtk"))) {
        let errors = [read::map("a.tmx", &tiled).err(), read::map("a.ldtk", &ldtk).err()];
        prop_assert!(errors.iter().flatten().all(|error| error.contains("help:") && !error.contains("imported.toml")), "{errors:?}");
    }
}
