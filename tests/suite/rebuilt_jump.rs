use std::f64::consts::FRAC_PI_2;

const DT: f64 = 1.0 / 60.0;

/// The height after each tick of a held standing jump. `rise` gives the heights up to the peak.
pub fn jump(
    rise: Vec<f64>,
    [gravity, safe_height, max_fall_speed, hang, hang_gravity]: [f64; 5],
) -> Vec<f64> {
    let (mut height, mut drop, mut heights) = (rise[rise.len() - 1], 0.0, rise);
    for tick in 0.. {
        let share = if f64::from(tick) < (hang / DT).round() { hang_gravity } else { 1.0 };
        drop = f64::min(drop + share * gravity * DT * DT / 2.0, max_fall_speed * DT);
        height = if height <= drop.max(safe_height) + 1e-6 { 0.0 } else { height - drop };
        heights.push(height);
        if height == 0.0 {
            break;
        }
    }
    heights
}

pub fn sine(height: f64, animation: f64) -> Vec<f64> {
    let rise_time = animation * 1.1 * 0.5;
    let times = (0..).map(|tick| f64::from(tick) * DT).take_while(|&time| time < rise_time);
    times.map(|time| height * (FRAC_PI_2 * time / rise_time).sin()).chain([height]).collect()
}

pub fn parabola(height: f64, time_to_apex: f64) -> Vec<f64> {
    let shares_left = (0..).map(|tick| 1.0 - f64::from(tick) * DT / time_to_apex);
    let rising = shares_left.take_while(|&left| left > 1e-9);
    rising.map(|left| height * (1.0 - left * left)).chain([height]).collect()
}

pub fn impulse(impulse: f64, gravity: f64) -> Vec<f64> {
    let (mut heights, mut lift, mut drop) = (vec![0.0], impulse, 0.0);
    while lift >= 0.0 {
        drop += gravity * DT * DT / 2.0;
        lift -= drop;
        heights.push(heights[heights.len() - 1] + lift.max(0.0));
    }
    heights
}
