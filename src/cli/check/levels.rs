//! The levels that `check` is given, with each pack opened up.

use std::path::PathBuf;

use rayon::prelude::*;

use crate::cli::arguments::Check;
use crate::cli::output;
use crate::file::{Error, Source, ending};
use crate::import::is_map;
use crate::level::Level;
use crate::pack::{MANIFEST, Manifest, Pack, is_pack};
use crate::profile::{Profile, has_profile_keys, is_profile};
use crate::stage::Stage;

#[derive(Default)]
pub struct Levels {
    pub paths: Vec<PathBuf>,
    pub stages: Vec<Result<Stage, Error>>,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
    /// The valid jumps among them.
    pub jumps: Vec<PathBuf>,
    /// Whether any pack has one.
    pub has_warnings: bool,
}

impl Levels {
    pub fn load(options: &Check) -> Self {
        let load = |path: &PathBuf| {
            let mut levels = Self::default();
            let file = options.options.for_level(path);
            // As in `check *.toml`.
            let is_among_others = options.levels.len() > 1 && ending(path) == "toml";
            if is_among_others && path.ends_with(MANIFEST) && Level::load(path).is_err() {
                if let Err(error) = Source::read(path).and_then(|source| Manifest::read(&source)) {
                    levels.add_error(path.clone(), error);
                }
                return (levels, None);
            }
            if is_among_others
                && let Ok(source) = Source::read(path)
                && is_profile(&source.text)
            {
                levels.add_jump(path.clone(), &source.text, Profile::load(path));
                return (levels, None);
            }
            match is_pack(path).then(|| file.refuse_choices().and(Pack::open_to_play(path))) {
                Some(Ok(pack)) => return (levels, Some(pack)),
                Some(Err(error)) => levels.stages.push(Err(error)),
                None => levels.stages.push(file.load_noting(&mut levels.inputs)),
            }
            levels.paths.push(path.clone());
            (levels, None)
        };
        let mut all = Self::default();
        for (levels, pack) in options.levels.par_iter().map(load).collect::<Vec<_>>() {
            all.paths.extend(levels.paths);
            all.stages.extend(levels.stages);
            all.inputs.extend(levels.inputs);
            all.jumps.extend(levels.jumps);
            if let Some(pack) = pack {
                all.add(&pack, options);
            }
        }
        all.inputs.extend(options.compare.clone());
        all
    }

    fn add_jump(&mut self, path: PathBuf, text: &str, jump: Result<Profile, Error>) {
        match jump {
            Ok(_) if has_profile_keys(text) => self.jumps.push(path),
            Ok(_) => {
                let message =
                    "this is either a level that lacks its map, or a jump that sets nothing";
                let help = "give a level its `map`, or a jump the line base = \"standard\"";
                let error = Error::new(message, help).in_file(path.display());
                self.add_error(path, error);
            }
            Err(error) => self.add_error(path, error),
        }
    }

    fn add_error(&mut self, path: PathBuf, error: Error) {
        self.paths.push(path);
        self.stages.push(Err(error));
    }

    fn add(&mut self, pack: &Pack, options: &Check) {
        output::diagnose(&pack.warnings);
        self.has_warnings |= !pack.warnings.is_empty();
        for name in pack
            .others
            .iter()
            .filter(|path| is_map(path.as_ref()) || is_pack(path.as_ref()))
        {
            output::note(&format!(
                "{}: skipped, as it is no level file; check it by name",
                pack.root.join(name).display()
            ));
        }
        for name in &pack.jumps {
            let text = pack
                .source(name)
                .map(|source| source.text)
                .unwrap_or_default();
            self.add_jump(pack.root.join(name), &text, pack.jump(name));
        }
        let file = options.options.for_level(&pack.path);
        let load = |name: &String| file.stage_of(pack.level(name)?, Vec::new());
        self.stages.par_extend(pack.levels.par_iter().map(load));
        self.paths
            .extend(pack.levels.iter().map(|name| pack.root.join(name)));
        self.inputs
            .extend(pack.files_on_disk().into_iter().chain(file.jump.clone()));
    }
}
