//! Handing a frame's triangles to macroquad.

use macroquad::prelude::*;

use super::Painter;
use crate::sketch::colour::{HATCH_WIDTH, HATCHES_A_TILE};

const HATCH_VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;
varying highp vec2 stripe;
varying lowp vec4 wash;
varying lowp vec4 hatch;
uniform mat4 Model;
uniform mat4 Projection;
void main() {
    gl_Position = Projection * Model * vec4(position, 1);
    stripe = texcoord;
    wash = color0 / 255.0;
    hatch = normal;
}";

/// `stripe.x` counts stripes, and `stripe.y` is the pixels from one to the next along x.
const HATCH_FRAGMENT: &str = "
precision highp float;
varying highp vec2 stripe;
varying lowp vec4 wash;
varying lowp vec4 hatch;
void main() {
    float pixels_off = abs(fract(stripe.x) - 0.5) * stripe.y * 0.7071;
    float cover = clamp(HALF_WIDTH * stripe.y + 0.5 - pixels_off, 0.0, 1.0);
    gl_FragColor = mix(wash, hatch, cover * clamp(stripe.y * 0.25 - 0.7, 0.0, 1.0));
}";

pub struct Gpu {
    /// Without it the ground is a plain wash.
    hatching: Option<Material>,
}

impl Gpu {
    pub fn new() -> Self {
        let fragment = format!(
            "#version 100\n#define HALF_WIDTH {:.4}{HATCH_FRAGMENT}",
            HATCH_WIDTH * HATCHES_A_TILE / 2.0
        );
        let source = ShaderSource::Glsl { vertex: HATCH_VERTEX, fragment: &fragment };
        Self { hatching: load_material(source, MaterialParams::default()).ok() }
    }

    pub fn show(&self, painter: &mut Painter) {
        let [red, green, blue, _] = painter.tint.paper.0;
        clear_background(Color::from_rgba(red, green, blue, 255));
        let size = vec2(painter.window.x as f32, painter.window.y as f32);
        set_camera(&Camera2D { target: size / 2.0, zoom: 2.0 / size, ..Camera2D::default() });
        for batch in &mut painter.picture.0 {
            match &self.hatching {
                Some(material) if batch.is_ground => gl_use_material(material),
                _ => gl_use_default_material(),
            }
            let mesh = Mesh {
                vertices: std::mem::take(&mut batch.vertices),
                indices: std::mem::take(&mut batch.indices),
                texture: (!batch.is_ground).then(|| painter.glyphs.texture.clone()),
            };
            draw_mesh(&mesh);
            (batch.vertices, batch.indices) = (mesh.vertices, mesh.indices);
        }
        gl_use_default_material();
    }
}
