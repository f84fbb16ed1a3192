//! The levels that `check` is given, with each pack opened up.

use std::path::{Path, PathBuf};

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
    /// The path of each of the `stages`.
    pub paths: Vec<PathBuf>,
    pub stages: Vec<Result<Stage, Error>>,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
    /// The valid jumps among them.
    pub jumps: Vec<PathBuf>,
    /// Whether any pack has a warning.
    pub has_warnings: bool,
}

impl Levels {
    pub fn load(options: &Check) -> Self {
        let load = |path: &PathBuf| {
            let mut levels = Self::default();
            let pack = levels.add_argument(path, options);
            (levels, pack)
        };
        let loaded: Vec<_> = options.levels.par_iter().map(load).collect();
        // Packs print their warnings as they are added, so that is done here, in order.
        let mut all = Self::default();
        for (levels, pack) in loaded {
            all.paths.extend(levels.paths);
            all.stages.extend(levels.stages);
            all.inputs.extend(levels.inputs);
            all.jumps.extend(levels.jumps);
            if let Some(pack) = pack {
                all.add_pack(&pack, options);
            }
        }
        all.inputs.extend(options.compare.clone());
        all.inputs.extend(options.inputs.clone());
        all
    }

    /// Adds the level, the jump or the error that one argument gives. A pack is only opened, and returned.
    fn add_argument(&mut self, path: &Path, options: &Check) -> Option<Pack> {
        // `check *.toml` also names any manifest and jumps in the folder, which are not bad levels.
        let is_among_others = options.levels.len() > 1 && ending(path) == "toml";
        if is_among_others && path.ends_with(MANIFEST) && Level::load(path).is_err() {
            if let Err(error) = Source::read(path).and_then(|source| Manifest::read(&source)) {
                self.add_error(path.into(), error);
            }
            return None;
        }
        if is_among_others
            && let Ok(source) = Source::read(path)
            && is_profile(&source.text)
        {
            self.add_jump(path.into(), &source.text, Profile::load(path));
            return None;
        }
        let file = options.options.for_level(path);
        if is_pack(path) {
            match file.refuse_choices().and(Pack::open_to_play(path)) {
                Ok(pack) => return Some(pack),
                Err(error) => self.add_error(path.into(), error),
            }
        } else {
            self.paths.push(path.into());
            self.stages.push(file.load_tracking_files(&mut self.inputs));
        }
        None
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

    fn add_pack(&mut self, pack: &Pack, options: &Check) {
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
