//! A frame as triangles, in pixels.

pub use macroquad::math::{Vec2, Vec4, vec2};
pub use macroquad::models::Vertex;

/// The most vertices in one draw call.
pub const BATCH_VERTICES: usize = 20_000;
/// The side of the texture that holds the letters, in pixels.
pub const ATLAS: usize = 2048;

#[derive(Clone, Copy, PartialEq)]
pub enum Material {
    /// Strokes and letters, which share the atlas and so a draw call.
    Ink,
    /// Large boxes, which a software renderer fills faster with no texture.
    Wash,
    Ground,
}

/// Triangles of one draw call.
#[derive(Clone)]
pub struct Batch {
    pub material: Material,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u16>,
}

#[derive(Clone, Default)]
pub struct DrawList {
    pub batches: Vec<Batch>,
    /// Each line of writing and its middle, for the fake host to read and click on.
    #[cfg(test)]
    pub writing: Vec<(String, Vec2)>,
}

/// New pixels for part of a texture.
pub struct Upload {
    pub at: [usize; 2],
    pub size: [usize; 2],
    pub rgba: Vec<u8>,
}
