//! Tests of the library and the commands, from outside. They are one program so that they link
//! once.

mod brute_force;
mod campaign;
mod commands;
mod desk;
mod difficulty;
mod docs;
mod families;
mod feel;
mod files;
mod ground;
mod import;
mod machines;
mod memo;
mod momentum;
mod pieces;
mod platforms;
mod public_items;
mod random_play;
mod rebuilt_jump;
mod released;
mod scene;
mod search;
mod soak;
mod traps;
mod walls;
