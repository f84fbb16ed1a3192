//! The files that `check` writes for each level.

use std::fs;
use std::path::{Path, PathBuf};

use super::Checked;
use crate::cli::arguments::Check;
use crate::cli::{output, targets};
use crate::file::{Error, checksum, one_line, require_folder, write_making_folder};
use crate::markup::picture_with_findings;
use crate::search::playtest::{Attempt, Ending, Playtest, Skill};
use crate::sim::Inputs;

/// For each skill, `--attempts` writes the players who stand at these shares of the way from the
/// quickest to the slowest.
const ATTEMPTS: [(&str, f64); 3] = [("best", 0.0), ("middle", 0.5), ("worst", 1.0)];

pub struct Outputs<'a> {
    options: &'a Check,
    /// The level's file name, less its ending.
    stem: String,
    route: Option<PathBuf>,
    picture: Option<PathBuf>,
}

/// Where a level's file goes: in the folder if one is named, and else to the one file.
fn destination(
    named: &Path,
    level: &Path,
    ending: &str,
    is_only_level: bool,
) -> Result<PathBuf, Error> {
    if named.is_dir() {
        Ok(named
            .join(level.file_name().unwrap_or_default())
            .with_extension(ending))
    } else if is_only_level {
        require_folder(named)?;
        Ok(named.to_owned())
    } else {
        let help = "name a folder that exists, or check one level";
        Err(Error::new("several levels cannot share one file", help).in_file(named.display()))
    }
}

impl<'a> Outputs<'a> {
    pub fn of_each(levels: &[PathBuf], options: &'a Check) -> Result<Vec<Self>, Error> {
        let of = |level: &PathBuf| {
            let file = |named: Option<&Path>, ending| {
                named
                    .map(|named| destination(named, level, ending, levels.len() == 1))
                    .transpose()
            };
            Ok(Self {
                options,
                stem: level
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into(),
                route: file(options.route.as_deref(), "inputs")?,
                picture: file(options.svg.as_deref(), "svg")?,
            })
        };
        levels.iter().map(of).collect()
    }

    /// The files that it may write, as far as they are known before the search.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = self.route_files();
        files.extend(self.picture.clone());
        files.extend(self.way_in_file(1));
        files.extend(self.attempt_files().into_iter().map(|(path, ..)| path));
        files
    }

    /// The route's file, and with `--medals` the files of the gold and the steady route beside it.
    fn route_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::from_iter(self.route.clone());
        if let Some(par) = &self.route
            && self.options.medals
            && !targets::is_stdout(par)
        {
            files.extend(["gold.inputs", "steady.inputs"].map(|ending| par.with_extension(ending)));
        }
        files
    }

    fn way_in_file(&self, number: usize) -> Option<PathBuf> {
        let folder = self.options.ways_in.as_ref()?;
        Some(folder.join(format!("{}.trap-{number}.inputs", self.stem)))
    }

    fn attempt_files(&self) -> Vec<(PathBuf, Skill, f64)> {
        let Some(folder) = &self.options.attempts else {
            return Vec::new();
        };
        let of_skill = |skill: Skill| {
            ATTEMPTS.map(|(rank, share)| {
                (
                    folder.join(format!("{}.{}-{rank}.inputs", self.stem, skill.name())),
                    skill,
                    share,
                )
            })
        };
        Skill::ALL.into_iter().flat_map(of_skill).collect()
    }

    pub fn write(&self, checked: &Checked) -> Result<(), Error> {
        let findings = checked.findings.as_ref();
        let medals = findings.and_then(|findings| findings.medals.as_ref());
        let routes = [
            findings.and_then(|findings| findings.route()),
            medals.map(|medals| &medals.gold),
            medals.map(|medals| &medals.steady),
        ];
        for (path, route) in self.route_files().iter().zip(routes) {
            match route {
                Some(route) => targets::save(path, &self.inputs_text(route))?,
                None => remove_stale(path)?,
            }
        }
        if let Some(path) = &self.picture {
            let picture = picture_with_findings(
                &checked.rules(),
                &checked.start,
                findings,
                self.options.traps,
            );
            targets::save(path, &picture)?;
        }
        self.write_ways_in(checked)?;
        self.write_attempts(findings.and_then(|findings| findings.playtest.as_deref()))
    }

    fn write_ways_in(&self, checked: &Checked) -> Result<(), Error> {
        let mut paths = (1..).map_while(|number| self.way_in_file(number));
        for (trap, path) in checked.traps().iter().zip(&mut paths) {
            targets::Targets::check([&path], &[], self.options.force)?;
            write_making_folder(&path, self.inputs_text(trap.way_in()).as_bytes())?;
        }
        // An earlier check may have found more traps.
        for path in paths.take_while(|path| path.exists()) {
            remove_stale(&path)?;
        }
        Ok(())
    }

    fn write_attempts(&self, playtest: Option<&Playtest>) -> Result<(), Error> {
        for (path, skill, share) in self.attempt_files() {
            let mut attempts: Vec<&Attempt> = playtest
                .iter()
                .flat_map(|playtest| &playtest.attempts[skill as usize])
                .collect();
            attempts.sort_by_key(|attempt| {
                (attempt.ending != Ending::Finished, attempt.inputs.ticks())
            });
            let rank = (attempts.len().saturating_sub(1) as f64 * share) as usize;
            match attempts.get(rank) {
                Some(attempt) => {
                    write_making_folder(&path, self.inputs_text(&attempt.inputs).as_bytes())?
                }
                None => remove_stale(&path)?,
            }
        }
        Ok(())
    }

    /// The text of an input file, with comments on the flags that it takes to replay it.
    fn inputs_text(&self, inputs: &Inputs) -> String {
        let mut text = inputs.to_string();
        if self.options.margin > 0.0 {
            let margin = self.options.margin;
            text += &format!(
                "# Found with --margin {margin}, so it fits that weaker jump and not the level's own.\n"
            );
        }
        if let Some(jump) = &self.options.options.jump.jump {
            let jump = one_line(&jump.display().to_string());
            text += &format!("# Play it with --jump {jump}\n");
        }
        if let Some(at) = self.options.at.at {
            text += &format!("# Play it with --at {},{}\n", at.x, at.y);
        }
        checksum::sign(&format!("{text}# {}\n", checksum::PLACEHOLDER))
    }
}

/// Removes what an earlier check wrote and this one has nothing for, so that it is not taken for current.
fn remove_stale(path: &Path) -> Result<(), Error> {
    if targets::is_stdout(path) || !checksum::is_ours(path) {
        return Ok(());
    }
    fs::remove_file(path).map_err(|cause| {
        let message = format!(
            "cannot remove this file, which is out of date: {}",
            cause.kind()
        );
        Error::new(message, "remove it, or name another file").in_file(path.display())
    })?;
    output::note(&format!(
        "{}: removed, as it is out of date",
        path.display()
    ));
    Ok(())
}
