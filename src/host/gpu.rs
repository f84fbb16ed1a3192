//! Handing a frame's triangles to macroquad.

use std::collections::HashMap;

use macroquad::prelude::*;

use super::draw_list::{ATLAS, BATCH_VERTICES, DrawList, Material, Offscreen, Picture, Upload};
use super::shaders::{Shaders, use_shader};
use crate::geometry::Vector;

/// The most indices in one draw call of the panels: whole triangles, and few enough that the run of
/// vertices which they use fits in a batch.
const PANEL_BATCH_INDICES: usize = BATCH_VERTICES / 6 * 3;
/// egui's clip boxes may be infinite, so they are clamped to this many pixels for the shader.
const LARGEST_CLIP: f32 = 1e5;

pub struct Gpu {
    shaders: Shaders,
    /// The painter's atlas.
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
        Self {
            shaders: Shaders::compile(),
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
        if let Some(target) = slot
            && target.texture.size() != target_size.as_vec2()
        {
            *slot = None;
        }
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
                Material::Ink => (&self.shaders.ink, Some(&self.letters)),
                Material::Wash => (&self.shaders.wash, None),
                Material::Copy(target) => {
                    let target = self.targets[target as usize].as_ref();
                    (&self.shaders.copy, target.map(|target| &target.texture))
                }
            };
            use_shader(shader.as_ref());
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
        if let Some(at) = change.pos
            && let Some(whole) = self.panel_textures.get(&id)
        {
            upload(whole, Upload { at, size, rgba });
        } else {
            self.panel_textures.insert(id, texture(size, &rgba));
        }
    }

    pub fn draw_panels(&mut self, egui: &egui::Context, mut panels: egui::FullOutput) {
        for (id, changes) in panels.textures_delta.set.drain() {
            for change in changes {
                self.update_panel_texture(id, change);
            }
        }
        use_shader(self.shaders.panels.as_ref());
        let scale = panels.pixels_per_point;
        for clipped in egui.tessellate(panels.shapes, scale) {
            if let egui::epaint::Primitive::Mesh(mesh) = clipped.primitive {
                self.draw_panel_mesh(&mesh, clipped.clip_rect, scale);
            }
        }
        gl_use_default_material();
        for id in panels.textures_delta.free.drain() {
            self.panel_textures.remove(&id);
        }
    }

    /// `mesh` and `clip` are in egui's points, each of which is `scale` pixels.
    fn draw_panel_mesh(&self, mesh: &egui::Mesh, clip: egui::Rect, scale: f32) {
        let egui::Rect { min, max } = clip * scale;
        let clip = vec4(min.x, min.y, max.x, max.y)
            .clamp(Vec4::ZERO, Vec4::splat(LARGEST_CLIP))
            .round();
        let vertex = |corner: &egui::epaint::Vertex| Vertex {
            position: vec3(corner.pos.x * scale, corner.pos.y * scale, 0.0),
            uv: vec2(corner.uv.x, corner.uv.y),
            color: corner.color.to_array(),
            normal: clip,
        };
        // A mesh may be too large for one draw call. Neighbouring triangles use neighbouring
        // vertices, so each part needs only a short run of them.
        for indices in mesh.indices.chunks(PANEL_BATCH_INDICES) {
            let first = indices.iter().copied().min().unwrap_or(0);
            let last = indices.iter().copied().max().unwrap_or(0);
            let vertices = &mesh.vertices[first as usize..=last as usize];
            draw_mesh(&Mesh {
                vertices: vertices.iter().map(vertex).collect(),
                indices: indices.iter().map(|index| (index - first) as u16).collect(),
                texture: self.panel_textures.get(&mesh.texture_id).cloned(),
            });
        }
    }
}

/// A camera in whose view one unit is one pixel.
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

fn upload(texture: &Texture2D, part: Upload) {
    let [x, y] = part.at;
    let [width, height] = part.size;
    let image = Image {
        bytes: part.rgba,
        width: width as u16,
        height: height as u16,
    };
    texture.update_part(&image, x as i32, y as i32, width as i32, height as i32);
}
