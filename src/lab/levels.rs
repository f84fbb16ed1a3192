//! The Levels tab: each level with its own jump, and with the one in hand.

use egui::{self, Button, RichText, Ui};

use super::Lab;
use crate::file::{Error, resolve};
use crate::host::job::Job;
use crate::import::is_map;
use crate::level::campaign::CAMPAIGN;
use crate::profile::Profile;
use crate::save::shelf::{LevelHome, Shelved, levels_in};
use crate::save::{Folder, Store};
use crate::search::{CancelToken, Findings, Search};
use crate::sim::Simulation;
use crate::sketch::colour::{Colour, GREEN, PENCIL, RED};
use crate::stage::{Stage, StageFile};
use crate::ui::panels::{ink, pencil};
use crate::ui::playfield::Playfield;
use crate::ui::screen::{Context, Destination, Go};

/// The levels are searched once the tuning has been left alone for this many seconds.
const DELAY: f64 = 0.4;

#[derive(Clone, Copy, PartialEq)]
enum Question {
    /// Whether the jump in hand has a route, which is quick.
    Route,
    InHand,
    Own,
}

#[derive(Clone)]
struct Answer {
    jump: String,
    has_route: bool,
    figures: [String; 5],
}

struct Row {
    title: String,
    home: LevelHome,
    /// One for each question.
    answers: [Option<Result<Answer, Error>>; 3],
}

type Reply = (usize, Question, Result<Answer, Error>);

#[derive(Default)]
pub struct Levels {
    rows: Vec<Row>,
    /// The jump in hand, and since when it has been so.
    tuning: Option<(Profile, f64)>,
    /// The search, and whether it asks every question.
    search: Option<(Job<Reply>, bool)>,
    /// The level that gets the jump in hand once that has been saved.
    giving: Option<usize>,
}

impl LevelHome {
    fn can_be_written(&self) -> bool {
        matches!(self, Self::File(file) if file.path.is_file() && !is_map(&file.path))
    }

    fn answer(
        &self,
        question: Question,
        in_hand: &Profile,
        token: &CancelToken,
    ) -> Result<Answer, Error> {
        let stage = self.load()?;
        let search = match question {
            Question::Route => Search::default()
                .for_the_goal_alone()
                .with_budget(8_000_000),
            _ => Search::default().with_difficulty(),
        };
        let rules = Simulation::new(
            &stage.level,
            if question == Question::Own {
                &stage.profile
            } else {
                in_hand
            },
        );
        let findings = search.run_watched(&rules, &rules.start(), token);
        let (jump, has_route) = (stage.profile.name.clone(), findings.route().is_some());
        Ok(Answer {
            jump,
            has_route,
            figures: findings.in_short(),
        })
    }
}

impl Levels {
    /// The level that the lab was opened on comes first, then the player's, then the campaign.
    pub fn new(open: Option<StageFile>, store: &Store) -> Self {
        let name = |file: &StageFile| {
            file.path
                .file_name()
                .unwrap_or_default()
                .display()
                .to_string()
        };
        let mut files = Vec::from_iter(open.map(|file| {
            (
                format!("{} (open)", name(&file)),
                StageFile { jump: None, ..file },
            )
        }));
        for shelved in levels_in(&store.folder(Folder::Levels)) {
            match shelved {
                Shelved::Level(file) => files.push((name(&file), file)),
                Shelved::Pack(pack) => files.extend(pack.levels.iter().map(|it| {
                    (
                        format!("{} / {it}", pack.name),
                        StageFile::of_pack(&pack, it),
                    )
                })),
                Shelved::Unreadable(..) => {}
            }
        }
        if let Some(again) =
            (1..files.len()).find(|it| resolve(&files[*it].1.path) == resolve(&files[0].1.path))
        {
            files.remove(again);
        }
        let own = files
            .into_iter()
            .map(|(title, file)| (title, LevelHome::File(file)));
        let all = own.chain(
            CAMPAIGN
                .iter()
                .map(|it| (it.title().to_owned(), LevelHome::BuiltIn(it))),
        );
        let rows = all.map(|(title, home)| Row {
            title,
            home,
            answers: Default::default(),
        });
        Self {
            rows: rows.collect(),
            ..Self::default()
        }
    }

    pub fn forget_own_jumps(&mut self) {
        for row in self
            .rows
            .iter_mut()
            .filter(|row| matches!(row.home, LevelHome::File(_)))
        {
            row.answers = Default::default();
        }
        self.search = None;
    }

    /// How many have a route with the jump in hand.
    pub fn label(&self) -> String {
        let answers = || self.rows.iter().filter_map(Row::in_hand);
        let found = answers()
            .filter(|it| it.as_ref().is_ok_and(|it| it.has_route))
            .count();
        let more = if answers().count() < self.rows.len() {
            "…"
        } else {
            ""
        };
        format!("Levels {found}/{}{more}", self.rows.len())
    }

    /// The slow questions are asked only while the tab `is_shown`.
    pub fn update(&mut self, in_hand: &Profile, (is_shown, may_search): (bool, bool), clock: f64) {
        let Some((_, since)) = self
            .tuning
            .as_ref()
            .filter(|(it, _)| it.moves_like(in_hand))
        else {
            (self.tuning, self.search) = (Some((in_hand.clone(), clock)), None);
            return self
                .rows
                .iter_mut()
                .for_each(|row| row.answers[..2].fill(None));
        };
        let is_due = may_search && clock > since + DELAY;
        self.search.take_if(|(_, asks_all)| *asks_all != is_shown);
        if self.search.is_none() && is_due {
            self.search = Some((self.ask(in_hand.clone(), is_shown), is_shown));
        }
        while let Some((index, question, answer)) = self.search.as_ref().and_then(|it| it.0.poll())
        {
            self.rows[index].answers[question as usize] = Some(answer);
        }
    }

    fn ask(&self, in_hand: Profile, asks_all: bool) -> Job<Reply> {
        let each = 0..self.rows.len();
        let slow = each
            .clone()
            .filter(|_| asks_all)
            .flat_map(|it| [(it, Question::Own), (it, Question::InHand)]);
        let mut questions: Vec<_> = each.map(|it| (it, Question::Route)).chain(slow).collect();
        questions
            .retain(|&(index, question)| self.rows[index].answers[question as usize].is_none());
        // The player's own levels are done before the campaign is begun.
        let homes: Vec<_> = self.rows.iter().map(|row| row.home.clone()).collect();
        questions.sort_by_key(|(index, _)| matches!(homes[*index], LevelHome::BuiltIn(_)));
        Job::stream(move |token, send| {
            for (index, question) in questions.into_iter().take_while(|_| !token.is_cancelled()) {
                send((
                    index,
                    question,
                    homes[index].answer(question, &in_hand, token),
                ));
            }
        })
    }
}

impl Row {
    fn in_hand(&self) -> Option<&Result<Answer, Error>> {
        self.answers[Question::InHand as usize]
            .as_ref()
            .or(self.answers[Question::Route as usize].as_ref())
    }

    fn show_figures(&self, ui: &mut Ui) {
        let own = self.answers[Question::Own as usize].as_ref();
        if let Some(Err(error)) = own.or(self.in_hand()) {
            ui.label(RichText::new(error.first_fault()).small().color(ink(RED)));
            return;
        }
        let [own, in_hand] = [own, self.in_hand()].map(|it| it?.as_ref().ok());
        let is_rated = self.answers[Question::InHand as usize].is_some();
        let colour = in_hand.map_or(PENCIL, |it| if it.has_route { GREEN } else { RED });
        let own_name = own.map_or("its own", |it| &it.jump);
        for (name, answer, colour, known) in [
            (own_name, own, PENCIL, 5),
            ("in hand", in_hand, colour, if is_rated { 5 } else { 1 }),
        ] {
            let figures = answer
                .iter()
                .flat_map(|it| &it.figures[..known])
                .map(String::as_str);
            line(ui, [name].into_iter().chain(figures).chain(["…"]), colour);
        }
    }
}

fn line<'a>(ui: &mut Ui, cells: impl Iterator<Item = &'a str>, colour: Colour) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (cell, width) in cells.zip([48.0, 40.0, 42.0, 44.0, 84.0, 34.0]) {
            let label = egui::Label::new(RichText::new(cell).small().color(ink(colour))).truncate();
            let layout = egui::Layout::left_to_right(egui::Align::Center);
            ui.allocate_ui_with_layout(egui::vec2(width, 12.0), layout, |ui| {
                ui.set_min_width(width);
                ui.add(label)
            });
        }
    });
}

impl Lab {
    pub(super) fn levels_tab(&mut self, ui: &mut Ui, cx: &mut Context) {
        ui.label(pencil(
            "Each level with its own jump, and with the one in hand. Click its name to play it so.",
        ));
        ui.spacing_mut().interact_size.y = 12.0;
        line(ui, ["jump"].into_iter().chain(Findings::IN_SHORT), PENCIL);
        for (index, row) in self.levels.rows.iter().enumerate() {
            ui.separator();
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
                if row.home.can_be_written() && ui.button("Give it this jump").clicked() {
                    self.levels.giving = Some(index);
                    if self.tuning.on_offer().is_none() {
                        self.tuning.save_among_jumps(cx);
                    }
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Min), |ui| {
                    if ui
                        .add(Button::new(&row.title).frame(false).truncate())
                        .clicked()
                    {
                        let try_out = |stage: Stage| {
                            let field = Playfield::new(stage.level, self.tuning.profile().clone());
                            Go::visit(Destination::TryOut {
                                field,
                                at: None,
                                trail: None,
                                lead_in: None,
                            })
                        };
                        self.go = Some(row.home.load().map_or_else(|it| cx.refuse(&it), try_out));
                    }
                });
            });
            row.show_figures(ui);
        }
    }

    pub(super) fn finish_giving(&mut self, cx: &mut Context) {
        let Some(index) = self
            .levels
            .giving
            .take_if(|_| !self.tuning.document.is_busy())
        else {
            return;
        };
        let row = &self.levels.rows[index];
        if let Some((jump, LevelHome::File(file))) = self.tuning.on_offer().zip(Some(&row.home)) {
            let given = |key| format!("{} now has the jump {key}.", row.title);
            cx.toast(
                jump.give_to(&file.path)
                    .map_or_else(|it| it.summary(), given),
            );
            self.levels.forget_own_jumps();
        }
    }
}
