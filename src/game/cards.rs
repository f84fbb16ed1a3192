//! The menus of the cards that are laid over a level, and the pause card itself.

use super::setting_rows::ASSISTS;
use crate::geometry::{Bounds, Point, point, vector};
use crate::host::Key;
use crate::save::bindings::Control;
use crate::sketch::Canvas;
use crate::sketch::colour::{INK, PENCIL};
use crate::ui::menu::{Action, Menu, card, heading, rows};
use crate::ui::paint::Painter;
use crate::ui::screen::Context;

const ROW_HEIGHT: f64 = 0.92;

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Resume,
    Next,
    Checkpoint,
    Restart,
    ShowMe,
    Skip,
    /// Steps the assist at this index of [`ASSISTS`] on to its next value.
    Assist(usize),
    /// Steps the ghost to race on to the next choice.
    Ghost,
    WatchTries,
    SaveRun,
    Options,
    Contents,
    /// Open the card of authors' tools.
    Tools,
    Tool(Tool),
    Pause,
    Leave,
    BackToEditor,
    BackToLab,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Editor,
    Sweeps,
    Lab,
    Reach,
    Route,
    Crowd,
}

/// Each tool, its shortcut and its label, in the order of [`Tool`]'s variants.
pub const TOOLS: [(Tool, Key, &str); 6] = [
    (Tool::Editor, Key::F2, "Edit this level"),
    (Tool::Sweeps, Key::F3, "Show the sweeps"),
    (Tool::Lab, Key::F4, "Take it to the lab"),
    (Tool::Reach, Key::F5, "Shade what can be reached"),
    (Tool::Route, Key::F6, "Watch a route"),
    (Tool::Crowd, Key::F7, "Watch simulated players"),
];

impl Choice {
    fn label(self) -> &'static str {
        match self {
            Self::Resume => "Resume",
            Self::Next => "Turn the page",
            Self::Checkpoint => "Back to the flag",
            Self::Restart => "Try again",
            Self::ShowMe => "Show me a way",
            Self::Skip => "Skip this level",
            Self::Assist(row) => ASSISTS[row].label,
            Self::Ghost => "Ghost",
            Self::WatchTries => "Watch every try",
            Self::SaveRun => "Save this run",
            Self::Options => "Options",
            Self::Contents => "Contents",
            Self::Tools => "For level authors…",
            Self::Tool(tool) => {
                let (_, _, label) = TOOLS[tool as usize];
                label
            }
            Self::Pause => "Back",
            Self::Leave => "Leave",
            Self::BackToEditor => "Back to the editor",
            Self::BackToLab => "Back to the lab",
        }
    }

    /// What is written at its right: its value, or its key.
    fn aside(self, cx: &Context) -> String {
        match self {
            Self::Assist(row) => (ASSISTS[row].show)(&cx.store.settings),
            Self::Ghost => cx.store.settings.ghost.label().into(),
            Self::Checkpoint => cx.input.hint(Control::Back),
            Self::Restart => cx.input.hint(Control::Restart),
            Self::Tool(tool) => {
                let (_, key, _) = TOOLS[tool as usize];
                key.name().into()
            }
            _ => String::new(),
        }
    }
}

/// A card's menu.
#[derive(Default)]
pub struct Choices {
    menu: Menu,
    list: Vec<Choice>,
    areas: Vec<Bounds>,
}

impl Choices {
    /// Adds a column of choices. `top` is the middle of its top edge.
    pub fn with_column(mut self, top: Point, width: f64, list: Vec<Choice>) -> Self {
        self.areas
            .extend(rows(top, vector(width, ROW_HEIGHT), list.len()));
        self.list.extend(list);
        self
    }

    /// `on_back` is what Esc means.
    pub fn update(&mut self, cx: &Context, on_back: Choice) -> Option<Choice> {
        let on_page =
            |area: &Bounds| Bounds::between(area.min * cx.text_zoom(), area.max * cx.text_zoom());
        let areas: Vec<_> = self.areas.iter().map(on_page).collect();
        match self.menu.update(&areas, cx) {
            _ if cx.input.pressed(Control::Restart) => Some(Choice::Restart),
            Action::Choose(index) => Some(self.list[index]),
            Action::Adjust(index, _) => {
                Some(self.list[index]).filter(|choice| matches!(choice, Choice::Assist(..)))
            }
            Action::Back => Some(on_back),
            Action::None => None,
        }
    }

    pub fn draw(&self, painter: &mut Painter, cx: &Context) {
        self.menu.draw_selection(painter, &self.areas);
        for (choice, area) in self.list.iter().zip(&self.areas) {
            let baseline = area.centre().y - 0.19;
            let aside = PENCIL.letters(0.55).flush_right();
            let taken = painter.text_fitted(
                &choice.aside(cx),
                point(area.max.x - 0.3, baseline),
                aside,
                2.8,
            );
            let room = area.size().x - taken - 0.7;
            painter.text_fitted(
                choice.label(),
                point(area.min.x + 0.3, baseline),
                INK.letters(0.64),
                room,
            );
        }
    }
}

/// The pause card, or the card of authors' tools that it leads to.
pub struct PauseCard {
    choices: Choices,
    is_tools: bool,
}

impl PauseCard {
    /// `help` is what the level offers besides the assists.
    pub fn new(main: Vec<Choice>, help: Vec<Choice>) -> Self {
        let assists = (0..ASSISTS.len()).map(Choice::Assist).chain(help);
        let choices = Choices::default()
            .with_column(point(-5.2, 3.5), 8.8, main)
            .with_column(point(5.2, 3.5), 8.8, assists.collect());
        Self {
            choices,
            is_tools: false,
        }
    }

    pub fn of_tools() -> Self {
        let tools = TOOLS
            .iter()
            .map(|(tool, ..)| Choice::Tool(*tool))
            .chain([Choice::Pause]);
        Self {
            choices: Choices::default().with_column(point(-3.6, 3.5), 12.0, tools.collect()),
            is_tools: true,
        }
    }

    pub fn update(&mut self, cx: &Context) -> Option<Choice> {
        self.choices.update(
            cx,
            if self.is_tools {
                Choice::Pause
            } else {
                Choice::Resume
            },
        )
    }

    pub fn draw(&self, painter: &mut Painter, cx: &Context) {
        card(painter, Bounds::around(point(0.0, 0.0), vector(10.4, 5.7)));
        let hint = |control| cx.input.hint(control);
        let remark = if self.is_tools {
            heading(painter, "For level authors", point(-9.3, 4.1), 1.0, 18.0);
            format!(
                "Each key also works while you play, and {} tries another jump.",
                hint(Control::NextJump)
            )
        } else {
            heading(painter, "Paused", point(-9.3, 4.1), 1.0, 8.0);
            painter.text("Make it yours", point(1.1, 4.1), INK.letters(0.8).bold());
            painter.line(
                &[point(0.0, 4.7), point(0.0, -3.9)],
                PENCIL.faded(0.35).pen(0.03),
            );
            match self.choices.list[self.choices.menu.selected] {
                Choice::Assist(row) => ASSISTS[row].help.into(),
                Choice::ShowMe => {
                    "A simulated player does the stretch that you last died on.".into()
                }
                Choice::Skip => "Go on to the next page. This one will wait for you.".into(),
                _ => {
                    let [left, right, jump, down] =
                        [Control::Left, Control::Right, Control::Jump, Control::Down].map(hint);
                    format!(
                        "{left} {right} run.   {jump} jumps; hold it to go higher.   {down} dives."
                    )
                }
            }
        };
        self.choices.draw(painter, cx);
        painter.text_fitted(
            &remark,
            point(0.0, -5.0),
            PENCIL.letters(0.5).centred(),
            19.6,
        );
    }
}
