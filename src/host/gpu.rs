//! Handing a frame's triangles to macroquad.

use std::collections::HashMap;

use macroquad::material::Material as Shader;
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;

use super::draw_list::{
    ATLAS, BATCH_VERTICES, DrawList, LAMP_LOSS, Material, Offscreen, Picture, Upload,
};
use crate::geometry::Vector;

/// [`Material`] says what `extra` is for each.
const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;
varying highp vec2 uv;
varying highp vec3 extra;
varying lowp vec4 colour;
uniform mat4 Model;
uniform mat4 Projection;
void main() {
    gl_Position = Projection * Model * vec4(position, 1);
    uv = texcoord;
    extra = normal.xyz;
    colour = color0 / 255.0;
}";

const INK_FRAGMENT: &str = "#version 100
precision highp float;
varying highp vec2 uv;
varying highp vec3 extra;
varying lowp vec4 colour;
uniform sampler2D Texture;
void main() {
    float cover = clamp(extra.z - length(extra.xy), 0.0, 1.0);
    gl_FragColor = vec4(colour.rgb, colour.a * cover * texture2D(Texture, uv).a);
}";

const WASH_FRAGMENT: &str = "#version 100
varying lowp vec4 colour;
void main() {
    gl_FragColor = colour;
}";

const COPY_FRAGMENT: &str = "#version 100
precision highp float;
varying highp vec2 uv;
varying highp vec3 extra;
varying lowp vec4 colour;
uniform sampler2D Texture;
void main() {
    vec3 light = colour.rgb - dot(extra.xy, extra.xy) * LAMP_LOSS;
    gl_FragColor = vec4(texture2D(Texture, uv).rgb * light, 1);
}";

fn copy_fragment() -> String {
    let [red, green, blue] = LAMP_LOSS;
    COPY_FRAGMENT.replace("LAMP_LOSS", &format!("vec3({red:?}, {green:?}, {blue:?})"))
}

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

/// Where a shader does not compile, macroquad's own stands in.
pub struct Gpu {
    ink: Option<Shader>,
    wash: Option<Shader>,
    copy: Option<Shader>,
    panels: Option<Shader>,
    letters: Texture2D,
    /// The panels' letters and pictures.
    panel_textures: HashMap<egui::TextureId, Texture2D>,
    /// One for each [`Target`](super::draw_list::Target), once it has been drawn into.
    targets: [Option<RenderTarget>; 2],
}

impl Gpu {
    pub fn new() -> Self {
        let letters = texture([ATLAS; 2], &vec![0; ATLAS * ATLAS * 4]);
        letters.set_filter(FilterMode::Nearest);
        let by_alpha = Some(BlendFactor::Value(BlendValue::SourceAlpha));
        Self {
            ink: shader(VERTEX, INK_FRAGMENT, by_alpha),
            wash: shader(VERTEX, WASH_FRAGMENT, by_alpha),
            copy: shader(VERTEX, &copy_fragment(), None),
            panels: shader(PANEL_VERTEX, PANEL_FRAGMENT, Some(BlendFactor::One)),
            letters,
            panel_textures: HashMap::new(),
            targets: [None, None],
        }
    }

    pub fn draw_page(&mut self, window: Vector, picture: Picture) {
        for part in picture.letters {
            upload(&self.letters, part);
        }
        for offscreen in picture.offscreen {
            self.draw_offscreen(offscreen);
        }
        set_camera(&pixel_camera(vec2(window.x as f32, window.y as f32)));
        self.draw_list(picture.list);
    }

    fn draw_offscreen(&mut self, mut offscreen: Offscreen) {
        let Offscreen {
            target_size,
            at,
            size,
            ..
        } = offscreen;
        let slot = &mut self.targets[offscreen.target as usize];
        slot.take_if(|target| target.texture.size() != target_size.as_vec2());
        let target =
            slot.get_or_insert_with(|| render_target(target_size.x as u32, target_size.y as u32));
        target.texture.set_filter(FilterMode::Nearest);
        set_camera(&Camera2D {
            render_target: Some(target.clone()),
            viewport: Some((at.x, at.y, size.x, size.y)),
            ..pixel_camera(size.as_vec2())
        });
        self.draw_list(&mut offscreen.list);
    }

    fn draw_list(&self, list: &mut DrawList) {
        for batch in &mut list.batches {
            let (shader, texture) = match batch.material {
                Material::Ink => (self.ink.as_ref(), Some(&self.letters)),
                Material::Wash => (self.wash.as_ref(), None),
                Material::Copy(target) => {
                    let target = self.targets[target as usize].as_ref();
                    (self.copy.as_ref(), target.map(|target| &target.texture))
                }
            };
            shader.map_or_else(gl_use_default_material, gl_use_material);
            // The batch gets its lists back, as a page turn may want this frame again.
            let mesh = Mesh {
                vertices: std::mem::take(&mut batch.vertices),
                indices: std::mem::take(&mut batch.indices),
                texture: texture.cloned(),
            };
            draw_mesh(&mesh);
            batch.vertices = mesh.vertices;
            batch.indices = mesh.indices;
        }
    }

    fn update_panel_texture(&mut self, id: egui::TextureId, change: egui::epaint::ImageDelta) {
        let egui::ImageData::Color(image) = change.image;
        let rgba: Vec<_> = image
            .pixels()
            .iter()
            .flat_map(egui::Color32::to_array)
            .collect();
        let size = image.resolution();
        match change.pos.zip(self.panel_textures.get(&id)) {
            Some((at, whole)) => upload(whole, Upload { at, size, rgba }),
            None => _ = self.panel_textures.insert(id, texture(size, &rgba)),
        }
    }

    pub fn draw_panels(&mut self, egui: &egui::Context, mut panels: egui::FullOutput) {
        for (id, changes) in panels.textures_delta.set.drain() {
            for change in changes {
                self.update_panel_texture(id, change);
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
            let vertex = |corner: &egui::epaint::Vertex| Vertex {
                position: vec3(corner.pos.x * scale, corner.pos.y * scale, 0.0),
                uv: vec2(corner.uv.x, corner.uv.y),
                color: corner.color.to_array(),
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
                    texture: self.panel_textures.get(&mesh.texture_id).cloned(),
                });
            }
        }
        gl_use_default_material();
        for id in panels.textures_delta.free.drain() {
            self.panel_textures.remove(&id);
        }
    }
}

fn pixel_camera(size: Vec2) -> Camera2D {
    Camera2D {
        target: size / 2.0,
        zoom: 2.0 / size,
        ..Camera2D::default()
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
