//! A whole game on the library's public items: `cargo run --example game [LEVEL]`.

use jumpnote::{Buttons, Error, Event, Level, Motion, Simulation, State, TICK_RATE, Thing};
use macroquad::prelude::*;

const LEVEL: &str = "
jump = 'inertia'
map = '''
.........................o..........
....................................
.................................G..
..............................######
.P..........C.....%%%.........######
######^^^#######^^^^^^^^^^^^^^######
####################################
'''
spring = { at = [14.5, 2] }
rope = { at = [25, 12], length = 6 }
pendulum = { at = [7.5, 8] }
";
const PIXELS_A_TILE: f32 = 36.0;

fn buttons() -> Buttons {
    let keys = [
        (KeyCode::Left, Buttons::LEFT),
        (KeyCode::Right, Buttons::RIGHT),
        (KeyCode::Up, Buttons::UP),
        (KeyCode::Down, Buttons::DOWN),
        (KeyCode::Space, Buttons::JUMP),
    ];
    let held = keys.into_iter().filter(|(key, _)| is_key_down(*key));
    held.fold(Buttons::NONE, |all, (_, button)| all | button)
}

fn colour(thing: Thing, state: &State) -> Color {
    match thing {
        Thing::Player if state.is_dead() => RED,
        Thing::Player if state.motion() == Motion::OnWall => ORANGE,
        Thing::Player | Thing::Ground => WHITE,
        Thing::Hazard => RED,
        Thing::Star | Thing::Goal => GOLD,
        Thing::Platform | Thing::Spring | Thing::Rope => GREEN,
        _ => GRAY,
    }
}

fn draw(rules: &Simulation, state: &State, camera: Vec2) {
    let middle = vec2(screen_width(), screen_height()) / 2.0;
    let pixel = |[x, y]: [f64; 2]| {
        middle + (vec2(x as f32, y as f32) - camera) * vec2(1.0, -1.0) * PIXELS_A_TILE
    };
    let corners =
        [-1.0, 1.0].map(|side| (camera + middle * side / PIXELS_A_TILE).as_dvec2().into());
    for shape in rules.shapes(state, corners) {
        for pair in shape.points.windows(2) {
            let (from, to) = (pixel(pair[0]), pixel(pair[1]));
            draw_line(from.x, from.y, to.x, to.y, 2.0, colour(shape.thing, state));
        }
    }
    let [x, y] = state.position();
    let eye = pixel([x + if state.faces_left() { -0.15 } else { 0.15 }, y + 0.6]);
    draw_circle(eye.x, eye.y, 3.0, WHITE);
}

async fn play(level: Level) -> Result<(), Error> {
    let profile = level.profile()?;
    let rules = Simulation::new(&level, &profile);
    let (mut state, mut deaths) = (rules.start(), 0);
    let (mut camera, mut ticks_due) = (DVec2::from(state.position()).as_vec2(), 0.0);
    while !is_key_pressed(KeyCode::Escape) {
        if is_key_pressed(KeyCode::R) {
            (state, deaths) = (rules.start(), 0);
        }
        // The rules run at their own rate, whatever the screen's is.
        ticks_due += get_frame_time().min(0.1) * TICK_RATE as f32;
        while ticks_due >= 1.0 {
            ticks_due -= 1.0;
            deaths += u32::from(rules.step(&mut state, buttons()).contains(Event::Die));
            camera = camera.lerp(DVec2::from(state.position()).as_vec2(), 0.1);
        }
        draw(&rules, &state, camera);
        let seconds = state.ticks() as f32 / TICK_RATE as f32;
        let hint = if state.is_finished() {
            "Done! R plays again."
        } else {
            "Arrows and Space"
        };
        let status = format!(
            "{seconds:.2} s, {} stars, {deaths} deaths. {hint}",
            state.stars_taken()
        );
        draw_text(&status, 16.0, 32.0, 28.0, WHITE);
        next_frame().await;
    }
    Ok(())
}

#[macroquad::main("An example game")]
async fn main() -> Result<(), Error> {
    let path = std::env::args_os().nth(1);
    play(path.map_or_else(|| Level::parse("example.toml", LEVEL), Level::load)?).await
}
