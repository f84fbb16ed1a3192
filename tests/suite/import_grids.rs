//! Levels that are kept as rows of characters, or as tile numbers.

use crate::desk::Desk;
use crate::import_cases::import_in;

const LEVEL: &str = "...##. P....G ######";

fn imported(name: &str, text: &str, flags: &str) -> (String, String) {
    import_in(
        Desk::with(&[(name, text)]).0.path(),
        &format!("{name} {flags}"),
    )
}

#[test]
fn rows_of_characters_are_read_with_any_line_end_and_short_rows() {
    let rows = ["   XX", "@    E", "XXXXXX"];
    for text in [
        rows.join("\n"),
        rows.join("\r\n") + "\r\n",
        rows.join("\r"),
        format!("\u{feff}\n{}  \n\n", rows.join("  \n")),
    ] {
        let (said, level) = imported(
            "a.txt",
            &text,
            "--role X=ground --role @=start --role E=goal",
        );
        assert_eq!(level, LEVEL, "{text:?}");
        assert!(said.contains("symbol X (8)"), "{said}");
    }
}

#[test]
fn tile_numbers_are_read_with_any_separator() {
    let rows = ["-1,,-1,0,0", "7.0,−1,-1.00e+00,-1,,1.2E+01", "0,0,0,0,0,0"];
    for separator in [",", ", ", ";", "\t"] {
        for row_end in ["\n", "\r\n", ",\n"] {
            let text = (rows.join(row_end) + row_end).replace(',', separator);
            for name in ["a.csv", "a.txt"] {
                let (_, level) =
                    imported(name, &text, "--role 0=ground --role 7=start --role 12=goal");
                assert_eq!(level, LEVEL, "{name}: {text:?}");
            }
        }
    }
}

#[test]
fn each_symbol_is_listed_and_one_that_is_not_known_gets_no_role() {
    let (said, level) = imported("a.txt", "   ##\nP k xG\n######", "");
    assert_eq!(level, LEVEL);
    assert!(
        said.contains("symbol k (1)") && said.contains("--role k=ROLE --role x=ROLE"),
        "{said}"
    );
    let (_, level) = imported("a.txt", "   XX\nP x  G\nXXXXXX", "--role X=ground");
    assert_eq!(level, LEVEL, "a symbol's case counts");
}

#[test]
fn a_grid_that_is_ambiguous_or_too_large_is_refused() {
    let import = "import a.txt -o a.toml";
    Desk::with(&[("a.txt", "P\t..G\n########")]).assert_refuses(import, "there is a tab");
    Desk::with(&[("a.txt", &"#".repeat(100_000))]).assert_refuses(import, "100000");
}
