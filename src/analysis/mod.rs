//! Questions put to the simulation. Every answer comes from stepping it, and none from a formula.

pub(crate) mod camera;
pub(crate) mod death;
pub(crate) mod engines;
pub(crate) mod export;
pub(crate) mod figures;
pub(crate) mod flight;
pub(crate) mod margin;
pub(crate) mod measure;
mod moves;
mod spawns;
pub(crate) mod trace;
