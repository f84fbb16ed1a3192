//! Handing a frame's triangles to macroquad.

use macroquad::material::Material as Shader;
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;

use super::draw_list::{ATLAS, BATCH_VERTICES, DrawList, Material, Upload};
use crate::geometry::Vector;
use crate::sketch::colour::{Colour, HATCH_WIDTH, HATCHES_A_TILE};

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

/// `normal` is the box that a triangle is clipped to.
const PANEL_VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;
varying highp vec2 uv;
varying highp vec4 inside;
varying lowp vec4 colour;
uniform mat4 Model;
uniform mat4 Projection;
void main() {
    gl_Position = Projection * Model * vec4(position, 1);
    uv = texcoord;
    inside = vec4(position.xy - normal.xy, normal.zw - position.xy);
    colour = color0 / 255.0;
}";

const PANEL_FRAGMENT: &str = "#version 100
precision highp float;
varying highp vec2 uv;
varying highp vec4 inside;
varying lowp vec4 colour;
uniform sampler2D Texture;
void main() {
    float depth = min(min(inside.x, inside.y), min(inside.z, inside.w));
    gl_FragColor = colour * texture2D(Texture, uv) * step(0.0, depth);
}";

/// Where a shader does not compile, the ink's stands in, and the ground has no hatching.
pub struct Gpu {
    wash: Option<Shader>,
    hatching: Option<Shader>,
    panels: Option<Shader>,
    letters: Texture2D,
    panel_letters: Texture2D,
}

impl Gpu {
    pub fn new() -> Self {
        let hatch_fragment = format!(
            "#version 100\n#define HALF_WIDTH {:.4}{HATCH_FRAGMENT}",
            HATCH_WIDTH * HATCHES_A_TILE / 2.0
        );
        let letters = texture([ATLAS; 2], &vec![0; ATLAS * ATLAS * 4]);
        letters.set_filter(FilterMode::Nearest);
        Self {
            wash: shader(
                VERTEX,
                WASH_FRAGMENT,
                Some(BlendFactor::Value(BlendValue::SourceAlpha)),
            ),
            hatching: shader(VERTEX, &hatch_fragment, None),
            panels: shader(PANEL_VERTEX, PANEL_FRAGMENT, Some(BlendFactor::One)),
            letters,
            panel_letters: texture([1, 1], &[255; 4]),
        }
    }

    pub fn draw_page(
        &self,
        window: Vector,
        paper: Colour,
        letters: Vec<Upload>,
        list: &mut DrawList,
    ) {
        letters
            .into_iter()
            .for_each(|part| upload(&self.letters, part));
        let [red, green, blue, _] = paper.0;
        clear_background(Color::from_rgba(red, green, blue, 255));
        let size = vec2(window.x as f32, window.y as f32);
        set_camera(&Camera2D {
            target: size / 2.0,
            zoom: 2.0 / size,
            ..Camera2D::default()
        });
        for batch in &mut list.batches {
            let shader = match batch.material {
                Material::Ink => None,
                Material::Wash => self.wash.as_ref(),
                Material::Ground => self.hatching.as_ref(),
            };
            shader.map_or_else(gl_use_default_material, gl_use_material);
            let mesh = Mesh {
                vertices: std::mem::take(&mut batch.vertices),
                indices: std::mem::take(&mut batch.indices),
                texture: (batch.material == Material::Ink).then(|| self.letters.clone()),
            };
            draw_mesh(&mesh);
            (batch.vertices, batch.indices) = (mesh.vertices, mesh.indices);
        }
    }

    pub fn draw_panels(&mut self, egui: &egui::Context, panels: egui::FullOutput) {
        // The panels show no images, so their only texture is the font's.
        for (_, delta) in panels.textures_delta.set {
            let egui::ImageData::Font(font) = &delta.image else {
                continue;
            };
            let rgba: Vec<_> = font
                .srgba_pixels(None)
                .flat_map(|it| it.to_array())
                .collect();
            match delta.pos {
                Some(at) => upload(
                    &self.panel_letters,
                    Upload {
                        at,
                        size: font.size,
                        rgba,
                    },
                ),
                None => self.panel_letters = texture(font.size, &rgba),
            }
        }
        self.panels
            .as_ref()
            .map_or_else(gl_use_default_material, gl_use_material);
        let scale = panels.pixels_per_point;
        for clipped in egui.tessellate(panels.shapes, scale) {
            let egui::epaint::Primitive::Mesh(mesh) = clipped.primitive else {
                continue;
            };
            let egui::Rect { min, max } = clipped.clip_rect * scale;
            let clip = vec4(min.x, min.y, max.x, max.y)
                .clamp(Vec4::ZERO, Vec4::splat(1e5))
                .round();
            let vertex = |it: &egui::epaint::Vertex| Vertex {
                position: vec3(it.pos.x * scale, it.pos.y * scale, 0.0),
                uv: vec2(it.uv.x, it.uv.y),
                color: it.color.to_array(),
                normal: clip,
            };
            // egui's triangles use vertices that lie close together in its list.
            for indices in mesh.indices.chunks(BATCH_VERTICES / 6 * 3) {
                let first = indices.iter().copied().min().unwrap_or(0);
                let last = indices.iter().copied().max().unwrap_or(0);
                draw_mesh(&Mesh {
                    vertices: mesh.vertices[first as usize..=last as usize]
                        .iter()
                        .map(vertex)
                        .collect(),
                    indices: indices.iter().map(|index| (index - first) as u16).collect(),
                    texture: Some(self.panel_letters.clone()),
                });
            }
        }
        gl_use_default_material();
    }
}

fn texture([width, height]: [usize; 2], rgba: &[u8]) -> Texture2D {
    Texture2D::from_rgba8(width as u16, height as u16, rgba)
}

fn upload(
    texture: &Texture2D,
    Upload {
        at: [x, y],
        size: [width, height],
        rgba,
    }: Upload,
) {
    let image = Image {
        bytes: rgba,
        width: width as u16,
        height: height as u16,
    };
    texture.update_part(&image, x as i32, y as i32, width as i32, height as i32);
}

/// With a `weight`, what it draws is weighted so and laid over what is there.
fn shader(vertex: &str, fragment: &str, weight: Option<BlendFactor>) -> Option<Shader> {
    let behind = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let color_blend = weight.map(|weight| BlendState::new(Equation::Add, weight, behind));
    let pipeline_params = PipelineParams {
        color_blend,
        ..PipelineParams::default()
    };
    let params = MaterialParams {
        pipeline_params,
        ..MaterialParams::default()
    };
    load_material(ShaderSource::Glsl { vertex, fragment }, params).ok()
}
