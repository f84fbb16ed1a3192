//! Handing a frame's triangles to macroquad.

use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;

use super::{Medium, Painter};
use crate::sketch::colour::{HATCH_WIDTH, HATCHES_A_TILE};

const VERTEX: &str = "#version 100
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

const WASH_FRAGMENT: &str = "#version 100
varying lowp vec4 wash;
void main() {
    gl_FragColor = wash;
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

/// Where a material does not compile, the ink's stands in, and the ground has no hatching.
pub struct Gpu {
    wash: Option<Material>,
    hatching: Option<Material>,
}

impl Gpu {
    pub fn new() -> Self {
        let fragment = format!(
            "#version 100\n#define HALF_WIDTH {:.4}{HATCH_FRAGMENT}",
            HATCH_WIDTH * HATCHES_A_TILE / 2.0
        );
        let over = BlendState::new(
            Equation::Add,
            BlendFactor::Value(BlendValue::SourceAlpha),
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        );
        Self { wash: material(WASH_FRAGMENT, Some(over)), hatching: material(&fragment, None) }
    }

    pub fn show(&self, painter: &mut Painter) {
        let [red, green, blue, _] = painter.tint.paper.0;
        clear_background(Color::from_rgba(red, green, blue, 255));
        let size = vec2(painter.window.x as f32, painter.window.y as f32);
        set_camera(&Camera2D { target: size / 2.0, zoom: 2.0 / size, ..Camera2D::default() });
        for batch in &mut painter.picture.0 {
            let material = match batch.medium {
                Medium::Ink => None,
                Medium::Wash => self.wash.as_ref(),
                Medium::Ground => self.hatching.as_ref(),
            };
            material.map_or_else(gl_use_default_material, gl_use_material);
            let mesh = Mesh {
                vertices: std::mem::take(&mut batch.vertices),
                indices: std::mem::take(&mut batch.indices),
                texture: (batch.medium == Medium::Ink).then(|| painter.glyphs.texture.clone()),
            };
            draw_mesh(&mesh);
            (batch.vertices, batch.indices) = (mesh.vertices, mesh.indices);
        }
        gl_use_default_material();
    }
}

fn material(fragment: &str, color_blend: Option<BlendState>) -> Option<Material> {
    let pipeline_params = PipelineParams { color_blend, ..PipelineParams::default() };
    let params = MaterialParams { pipeline_params, ..MaterialParams::default() };
    load_material(ShaderSource::Glsl { vertex: VERTEX, fragment }, params).ok()
}
