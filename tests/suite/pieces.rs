//! Pens, pencil ground, fields and erasers.

use jumpnote::{Event, Level, Search, Simulation, Verdict};

use crate::desk::Desk;
use crate::scene::{Scene, assert_close, floor, map};

const GLIDE_PEN: &str = "[[pen]]; jump = 'feather'";

fn needs(with: &Scene, without: &Scene) {
    assert_eq!(
        [with.verdict(), without.verdict()],
        [Verdict::Found, Verdict::OutOfStates]
    );
}

fn chasm(between: &str) -> Scene {
    map(&format!(
        "P{}G\n#####{between}####",
        ".".repeat(between.len() + 7)
    ))
}

#[test]
fn a_pen_in_mid_air_lets_the_rise_finish_and_then_changes_the_fall() {
    let jump = floor(9)
        .at(4.0, 1.0)
        .with(GLIDE_PEN)
        .with("at = [4, 2.5]")
        .play("70,J");
    assert!(jump.count(Event::Pen) == 1 && jump.ticks_of(Event::Pen)[0] < 10);
    assert_close(jump.highest(), 4.35);
    assert_close(jump.end().vy, -3.2);
}

#[test]
fn a_respawn_gives_the_jump_that_was_had_at_the_checkpoint() {
    let speed_after = |pen: u32| {
        let level = map("P.....C........^\n################")
            .with(GLIDE_PEN)
            .with(&format!("at = [{pen}, 1]"));
        let trace = level.play("170,R");
        trace[trace.ticks_of(Event::Respawn)[0] + 12].vx.round()
    };
    assert_eq!([3, 10].map(speed_after), [8.0, 9.0]);
}

#[test]
fn the_search_uses_a_pen() {
    let wide = chasm(&".".repeat(11));
    needs(&wide.clone().with(GLIDE_PEN).with("at = [3, 1]"), &wide);
}

#[test]
fn a_pens_file_is_found_beside_the_level_and_weakened_by_a_margin() {
    let level = "map = '''\n........G\n........#\n........#\n........#\n........#\nP.......#\n#########'''\n\
                 [[pen]]\nat = [3, 1]\njump = 'high.toml'\n";
    let desk = Desk::with(&[("in/a.toml", level)]);
    desk.assert_refuses("check in/a.toml", "a.toml:11:8");
    desk.write("in/high.toml", "jump.height = 4.9");
    let codes = ["", "--jump memo-sine", "--margin 10"]
        .map(|flags| desk.run(&format!("check in/a.toml {flags}")).code);
    assert_eq!(codes, [0, 0, 1]);
    desk.assert_refuses("check in/a.toml --route in/high.toml", "being read");
}

#[test]
fn a_row_of_pencil_can_be_run_across_and_not_stood_on() {
    let row = chasm(&"%".repeat(90));
    for profile in ["", "run.speed = 3", "run.speed = 40"] {
        let run = row.clone().tuned(profile).play("2000,R");
        run.always(0, |row| row.grounded && row.y == run[0].y);
        assert_eq!(run.count(Event::Goal), 1, "{profile}");
    }
    let stand = row.at(20.5, 1.0).play("60");
    assert_eq!(
        (
            stand.ticks_of(Event::RubOut),
            stand[30].grounded,
            stand[32].grounded
        ),
        (vec![31], true, false)
    );
}

#[test]
fn pencil_is_redrawn_but_never_through_the_body() {
    let hole = map("P\n.\n#%#\n###").at(1.5, 2.0);
    hole.play("400").always(60, |row| row.y < 1.01);
    // Once the body has jumped clear, it lands on the block again.
    let out = hole.play("400 15,J 35");
    assert_close(out.end().y, 2.0);
}

#[test]
fn a_kick_rubs_out_pencil_and_a_death_redraws_it() {
    let wall = map(&format!("P{}\n^^^", "\n..%".repeat(12)))
        .tuned("base = 'inertia'")
        .at(1.6, 6.0);
    let [slid, kicked] = ["70,R", "10,R 60,J"].map(|inputs| wall.play(inputs).count(Event::RubOut));
    assert_eq!((slid, kicked), (0, 1));
    let again = map("P\n%").play("150");
    let back = again.ticks_of(Event::Respawn)[0];
    assert!(again[back + 20].grounded);
}

#[test]
fn the_search_crosses_pencil_and_waits_to_fall_through_it() {
    needs(&chasm(&"%".repeat(14)), &chasm(&".".repeat(14)));
    let cellar = |lid| map(&format!("P......\n###{lid}###\n.......\n.....G.\n#######"));
    needs(&cellar('%'), &cellar('#'));
}

#[test]
fn the_search_waits_for_a_bridge_to_be_redrawn_for_the_way_back() {
    let roof = "^".repeat(24);
    let (level, profile) = map(&format!(
        "{}\n{roof}\n.\nG.P...................o.\n####{}####",
        "#".repeat(24),
        "%".repeat(16)
    ))
    .load();
    let findings = Search::default()
        .with_traps()
        .run(&Simulation::new(&level, &profile));
    let report = findings.trap_report().unwrap();
    assert_eq!((report.all_stars(), report.traps().len()), (Some(true), 0));
}

#[test]
fn a_field_adds_its_push_to_the_velocity_on_each_tick() {
    let blown = floor(99)
        .with("[[field]]; from = [0, 0]; to = [99, 99]; push = [12, 50]")
        .at(9.0, 35.0)
        .play("30");
    assert_close(blown[30].vx, 12.0 * 0.5);
    assert_close(blown[30].vy, (50.0 - 80.0) * 0.5);
}

#[test]
fn an_updraught_lifts_only_a_body_that_it_outweighs() {
    let top = |base: &str, push: u32, inputs| {
        let field = format!("[[field]]; from = [0, 1]; to = [9, 11]; push = [0, {push}]");
        floor(9)
            .with(&field)
            .tuned(&format!("base = '{base}'"))
            .at(4.0, 1.0)
            .play(inputs)
            .highest()
    };
    assert!(top("standard", 100, "200") > 11.0 && top("feather", 20, "200") > 11.0);
    assert!(top("standard", 20, "200") < 1.01 && top("feather", 20, "200,D") < 1.01);
}

#[test]
fn a_wind_on_the_ground_can_be_walked_against() {
    let windy = floor(99)
        .with("[[field]]; from = [0, 0]; to = [99, 9]; push = [-20, 0]")
        .at(50.0, 1.0);
    assert_eq!(
        ["200", "200,R"].map(|inputs| windy.play(inputs).end().vx.round()),
        [-5.0, 4.0]
    );
}

#[test]
fn the_search_rides_fields() {
    let wide = chasm(&".".repeat(13));
    needs(
        &wide
            .clone()
            .with("[[field]]; from = [5, 0]; to = [18, 9]; push = [40, 0]"),
        &wide,
    );
    let tower = map(&format!(
        "......G{}\nP....##\n#######",
        "\n.....##".repeat(12)
    ));
    needs(
        &tower
            .clone()
            .with("[[field]]; from = [2, 1]; to = [4, 14]; push = [0, 100]"),
        &tower,
    );
}

#[test]
fn an_eraser_is_swept_at_any_speed() {
    for (speed, phase) in [(2.0, 0.0), (61.0, 0.003), (240.0, 0.0), (240.0, 0.011)] {
        let table = format!(
            "[[eraser]]; path = [[2, 1], [21, 1], [21, 9]]; size = 0.2; speed = {speed}; phase = {phase}"
        );
        let trace = floor(40)
            .with(&table.replace(", 1]", ", 1.3]"))
            .at(20.0, 1.0)
            .play("600");
        assert!(
            trace.ticks_of(Event::Die)[0] as f64 <= 18.0 / speed * 60.0 + 1.0,
            "{speed}"
        );
    }
    let still = floor(900)
        .with("[[eraser]]; path = [[400.3, 1.3]]; size = 0.2")
        .tuned("run.speed = 600; run.acceleration = inf");
    assert_eq!(still.at(1.0, 1.0).play("50,R").count(Event::Die), 1);
}

fn chase(speed: f64) -> Scene {
    map(&format!(
        "......P{0}C{0}G\n{1}",
        ".".repeat(40),
        "#".repeat(90)
    ))
    .with(&format!(
        "[[eraser]]; path = [[-4, 0], [99, 0]]; size = [6, 30]; speed = {speed}"
    ))
}

#[test]
fn after_a_respawn_a_chaser_is_its_lead_behind_the_checkpoint() {
    let trace = chase(5.0).play("290,R 900");
    let [first, second] = trace.ticks_of(Event::Die)[..2] else {
        unreachable!()
    };
    assert!(
        first > 500 && (24 + 180..24 + 184).contains(&(second - first)),
        "{first}, {second}"
    );
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn the_search_outruns_a_chaser_if_that_can_be_done_and_slips_past_a_patrol() {
    needs(&chase(9.3), &chase(10.5));
    let corridor = |size| {
        let table = format!(
            "[[eraser]]; path = [[10, 1], [10, 6]]; size = [3, {size}]; speed = 3; phase = 0.7"
        );
        map("P..................G\n####################")
            .block([5.0, 2.2], [15.0, 99.0])
            .with(&table)
    };
    needs(
        &corridor(2),
        &corridor(2).with("[[eraser]]; path = [[13, 1]]"),
    );
}

#[test]
fn bad_tables_say_what_to_write() {
    for (table, cure) in [
        (
            "[[field]]\nfrom = [1, 1]\npush = [0, 9]",
            "add a line such as to = [4, 2]",
        ),
        (
            "[[field]]\nfrom = [1, 1]\nto = [2, 2]\npush = 9",
            "write it as [0, 30]",
        ),
        (
            "[[eraser]]\npath = [[1, 1]]\nsize = [0, 1]",
            "two numbers from 0.2",
        ),
        ("[[pen]]\nat = [1, 1]", "add a line such as jump ="),
        (
            "[[pen]]\nat = [1, 1]\njump = 'fether'",
            "did you mean the preset `feather`",
        ),
    ] {
        let error = Level::parse("a.toml", &format!("map = '''\nP..\n###'''\n{table}"))
            .err()
            .unwrap();
        assert!(error.to_string().contains(cure), "{error}");
    }
}
