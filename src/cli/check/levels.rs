//! The levels that `check` is given, with each pack opened up.

use std::path::PathBuf;

use rayon::prelude::*;

use crate::cli::arguments::Check;
use crate::cli::output;
use crate::file::{Error, Source, ending};
use crate::import::is_map;
use crate::level::Level;
use crate::pack::{MANIFEST, Pack, is_pack};
use crate::profile::{Profile, is_profile};
use crate::stage::Stage;

#[derive(Default)]
pub struct Levels {
    pub paths: Vec<PathBuf>,
    pub stages: Vec<Result<Stage, Error>>,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
    /// The valid jumps among them.
    pub jumps: Vec<PathBuf>,
}

impl Levels {
    pub fn load(options: &Check) -> Self {
        let load = |path: &PathBuf| {
            let mut levels = Self::default();
            let file = options.options.for_level(path);
            // As in `check *.toml`.
            let is_among_others = options.levels.len() > 1 && ending(path) == "toml";
            if is_among_others && path.ends_with(MANIFEST) && Level::load(path).is_err() {
                return (levels, None);
            }
            if is_among_others && Source::read(path).is_ok_and(|it| is_profile(&it.text)) {
                levels.add_jump(path.clone(), Profile::load(path));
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
            pack.inspect(|pack| all.add(pack, options));
        }
        all.inputs.extend(options.compare.clone());
        all
    }

    fn add_jump(&mut self, path: PathBuf, jump: Result<Profile, Error>) {
        match jump {
            Ok(_) => self.jumps.push(path),
            Err(error) => {
                self.paths.push(path);
                self.stages.push(Err(error));
            }
        }
    }

    fn add(&mut self, pack: &Pack, options: &Check) {
        output::diagnose(&pack.warnings);
        for name in pack
            .others
            .iter()
            .filter(|it| is_map(it.as_ref()) || is_pack(it.as_ref()))
        {
            output::note(&format!(
                "{}: skipped, as it is no level file; check it by name",
                pack.root.join(name).display()
            ));
        }
        for name in &pack.jumps {
            self.add_jump(pack.root.join(name), pack.jump(name));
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
