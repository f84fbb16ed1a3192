//! Questions put to the simulation. Every answer comes from stepping it, and none from a formula.

pub(crate) mod flight;
pub(crate) mod measure;
pub(crate) mod search;
pub(crate) mod tape;
pub(crate) mod timeline;
pub(crate) mod trace;
pub(crate) mod tuning;
