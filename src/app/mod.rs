//! Opens the window, and joins the game, the editor and the lab.

#[cfg(test)]
mod tests;

use crate::editor::{Editor, EditorHome};
use crate::file::Error;
use crate::game::{Contents, Play, Title, TryOut};
use crate::host::folders::Folders;
use crate::host::sound::Sound;
use crate::host::{display, window};
use crate::lab::Lab;
use crate::save::Store;
use crate::ui::screen::{Destination, Screen};
use crate::ui::shell::Shell;

pub fn open(first: Destination) -> Result<(), Error> {
    // Searches leave a core for the frames.
    let spare = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
    let _ = rayon::ThreadPoolBuilder::new()
        .num_threads(spare)
        .build_global();
    let store = Store::open(Folders::usual());
    let is_fullscreen = store.settings.fullscreen;
    let shell = Shell::new(first, screen_for, store, Sound::start())?;
    display::require_display()?;
    window::run(shell, is_fullscreen);
    Ok(())
}

fn screen_for(destination: Destination, store: &Store) -> Result<Box<dyn Screen>, Error> {
    Ok(match destination {
        Destination::Title => Box::new(Title::new()),
        Destination::Play {
            file,
            stage,
            at,
            replay,
            ghost,
        } => Box::new(
            Play::file(file, stage, at, store)
                .replaying(replay)
                .racing(ghost, store)?,
        ),
        Destination::Pack(pack) => Box::new(Contents::of_pack(pack)),
        Destination::BuiltIn {
            name,
            replay,
            ghost,
        } => Box::new(
            Play::built_in(&name, store)?
                .replaying(replay)
                .racing(ghost, store)?,
        ),
        Destination::TryOut(plan) => Box::new(TryOut::new(plan)),
        Destination::EditorHome => Box::new(EditorHome::default()),
        Destination::Editor { level, centre } => Box::new(Editor::open(level, centre, store)?),
        Destination::Lab {
            field,
            profile_file,
            level,
        } => Box::new(Lab::open(field, profile_file, level, store)?),
    })
}
