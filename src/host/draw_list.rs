//! What the painter hands to the GPU: a frame as batches of triangles, in pixels.

pub use macroquad::math::{IVec2, Vec2, Vec4, ivec2, vec2};
pub use macroquad::models::Vertex;

/// The most vertices in one draw call.
pub const BATCH_VERTICES: usize = 20_000;
/// The side of the texture that holds the letters, in pixels.
pub const ATLAS: usize = 2048;

/// Which shader and texture draw a batch. macroquad's vertex has a `normal` that 2D has no use for,
/// so each material keeps data of its own there.
#[derive(Clone, Copy, PartialEq)]
pub enum Material {
    /// Strokes and letters, which share the atlas and so a draw call. A vertex's `normal` has its
    /// offset in pixels from the middle of a stroke, and then how far from there the ink ends.
    Ink,
    /// Large boxes, which a software renderer fills faster with no texture.
    Wash,
    /// Copied from a render target, with no blending, and tinted by the vertices' colour. The longer a
    /// vertex's `normal`, the further it is from the lamp, and the darker.
    Copy(Target),
}

/// The vignette: the shares of red, green and blue that are lost where `normal` has a length of 1.
pub const LAMP_LOSS: [f64; 3] = [0.36, 0.42, 0.4];

/// A texture that can be drawn into.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    /// The parts of the page that do not move.
    TileCache,
    /// The last frame of the screen before, while it is turned over.
    LastPage,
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

/// A picture to draw into part of a target, before the frame that uses it.
pub struct Offscreen {
    pub target: Target,
    /// A target that has another size is made anew, and so loses all that it held.
    pub target_size: IVec2,
    pub at: IVec2,
    pub size: IVec2,
    pub list: DrawList,
}

/// New pixels for part of a texture.
pub struct Upload {
    pub at: [usize; 2],
    pub size: [usize; 2],
    pub rgba: Vec<u8>,
}

/// All that the GPU is given for the page, in the order in which it takes it.
pub struct Picture<'a> {
    /// New letters, for the atlas that ink uses.
    pub letters: Vec<Upload>,
    pub offscreen: Vec<Offscreen>,
    pub list: &'a mut DrawList,
}
