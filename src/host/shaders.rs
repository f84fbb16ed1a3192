//! The shaders: one for each of the page's materials, and one for the panels.

use macroquad::material::{
    Material as Shader, MaterialParams, gl_use_default_material, gl_use_material, load_material,
};
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, Equation, PipelineParams, ShaderSource,
};

use super::draw_list::LAMP_LOSS;

/// `extra` is the vertex's `normal`, whose meaning depends on the
/// [`Material`](super::draw_list::Material).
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

/// `normal` is the box that a triangle is clipped to: its left, top, right and bottom.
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

/// Each is `None` if it did not compile.
pub struct Shaders {
    pub ink: Option<Shader>,
    pub wash: Option<Shader>,
    pub copy: Option<Shader>,
    pub panels: Option<Shader>,
}

impl Shaders {
    pub fn compile() -> Self {
        let straight_alpha = Some(blend_over(BlendFactor::Value(BlendValue::SourceAlpha)));
        let premultiplied_alpha = Some(blend_over(BlendFactor::One));
        Self {
            ink: compile(VERTEX, INK_FRAGMENT, straight_alpha),
            wash: compile(VERTEX, WASH_FRAGMENT, straight_alpha),
            copy: compile(VERTEX, &copy_fragment(), None),
            panels: compile(PANEL_VERTEX, PANEL_FRAGMENT, premultiplied_alpha),
        }
    }
}

/// Draws with `shader` from now on or, if it did not compile, with macroquad's own.
pub fn use_shader(shader: Option<&Shader>) {
    match shader {
        Some(shader) => gl_use_material(shader),
        None => gl_use_default_material(),
    }
}

/// Lays the new colour, times `source`, over what is there.
fn blend_over(source: BlendFactor) -> BlendState {
    let destination = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    BlendState::new(Equation::Add, source, destination)
}

fn compile(vertex: &str, fragment: &str, color_blend: Option<BlendState>) -> Option<Shader> {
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
