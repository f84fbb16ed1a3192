use crate::file::Error;
use crate::geometry::Point;
use crate::level::stage::StageFile;
use std::path::{Path, PathBuf};
pub fn play(_: StageFile, _: Option<Point>) -> Result<(), Error> {
    game()
}
pub fn edit(_: &Path, _: Option<PathBuf>) -> Result<(), Error> {
    game()
}
pub fn lab(_: Option<PathBuf>, _: Option<PathBuf>) -> Result<(), Error> {
    game()
}
pub fn game() -> Result<(), Error> {
    Err(Error::new("this build has no window", "use run, check, measure or import"))
}
