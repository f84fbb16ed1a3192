//! Tests of the library and the commands, from outside. They are one program so that they link once.

mod feel;
mod ground;
mod machines;
mod memo;
mod platforms;
mod random_play;
mod scene;
mod soak;
