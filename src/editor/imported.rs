//! The report on a map that has been opened in the editor, with a menu of roles for each name in it.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use egui::{RichText, Ui};

use super::draft::Draft;
use crate::file::{Error, Source};
use crate::host::COMMAND;
use crate::host::latest::{Latest, Question};
use crate::import::role::{Meaning, Measure, Role, name_of};
use crate::import::roles_file::{self, RolesFile};
use crate::import::{self, Choices, Imported, Report};
use crate::search::CancelToken;
use crate::sketch::colour::{INK, OCHRE};
use crate::ui::document::{Content, Document};
use crate::ui::panels::{ink, pencil, title};
use crate::ui::screen::Context;

/// A map of thousands of names is better settled in its roles file.
const MOST_ROWS: usize = 200;

#[derive(Clone, PartialEq)]
struct Import {
    map: PathBuf,
    choices: Choices,
}

impl Question for Import {
    type Answer = Result<Imported, Error>;

    fn answer(self, _: &CancelToken, send: &dyn Fn(Self::Answer)) {
        send(import::import(&self.map, &self.choices, &mut Vec::new()));
    }
}

pub struct ImportedMap {
    /// What the report is of, and what has been asked for since.
    shown: Import,
    wanted: Import,
    importing: Latest<Import>,
    imported: Imported,
    /// Those that an undo or a redo may bring back.
    earlier: Vec<(Import, Imported)>,
}

impl ImportedMap {
    pub fn open(map: &Path, choices: &Choices) -> Result<Self, Error> {
        let shown = Import {
            map: map.into(),
            choices: choices.clone(),
        };
        Ok(Self {
            imported: import::import(map, choices, &mut Vec::new())?,
            wanted: shown.clone(),
            shown,
            importing: Latest::default(),
            earlier: Vec::new(),
        })
    }

    pub fn level_text(&self) -> &str {
        &self.imported.text
    }

    /// Puts the level in the document once it has been imported with other roles.
    pub fn update(&mut self, document: &mut Document<Draft>, cx: &mut Context) {
        self.follow_undo(&document.content().source().text);
        let Some(answer) = self.importing.update(cx.seconds).cloned() else {
            return;
        };
        let with_draft = |imported: Imported| {
            let source = Source::new(document.path().display().to_string(), &imported.text);
            Ok((Draft::read(source)?, imported))
        };
        match answer.and_then(with_draft) {
            Ok((draft, imported)) => {
                if document.content().source().text != self.imported.text {
                    cx.toast(format!(
                        "Imported afresh, without your edits. {COMMAND}+Z brings them back."
                    ));
                }
                document.history.replace(draft);
                self.report_on(self.wanted.clone(), imported);
            }
            Err(error) => {
                cx.toast(error.summary());
                self.wanted = self.shown.clone();
            }
        }
        self.importing.withdraw();
    }

    fn report_on(&mut self, import: Import, imported: Imported) {
        let old_import = std::mem::replace(&mut self.shown, import);
        let old_imported = std::mem::replace(&mut self.imported, imported);
        self.earlier.push((old_import, old_imported));
    }

    /// When the level's `text` is that of an earlier import again, so are the report and the roles.
    fn follow_undo(&mut self, text: &str) {
        if text != self.imported.text
            && let Some(index) = self
                .earlier
                .iter()
                .rposition(|(_, imported)| imported.text == text)
        {
            let (import, imported) = self.earlier.remove(index);
            self.wanted = import.clone();
            self.importing.withdraw();
            self.report_on(import, imported);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let heading = egui::CollapsingHeader::new(title("Imported map")).default_open(true);
        heading.show_unindented(ui, |ui| {
            if let Some(said) = rows(ui, &self.imported.report) {
                self.wanted
                    .choices
                    .roles
                    .retain(|(name, _)| *name != said.0);
                self.wanted.choices.roles.push(said);
                self.importing.ask(self.wanted.clone());
            }
            let hint = "Writes jumpnote.roles beside the map, for every map in its folder.";
            if ui.button("Keep these roles").on_hover_text(hint).clicked() {
                let path = roles_file::beside(&self.shown.map);
                let said = RolesFile {
                    roles: self.shown.choices.roles.clone(),
                    scale: self.shown.choices.scale,
                };
                match said.add_to(&path, &self.imported.report) {
                    Ok(()) => cx.toast(format!("Wrote {}", path.display())),
                    Err(error) => cx.toast(error.summary()),
                }
            }
        });
        ui.separator();
    }
}

/// Gives a name and the meaning that has been chosen for it.
fn rows(ui: &mut Ui, report: &Report) -> Option<(String, Meaning)> {
    let mut said = None;
    let mut menu = |ui: &mut Ui, id: (usize, &str), shown: RichText, meanings: &[Meaning]| {
        egui::ComboBox::from_id_salt(id)
            .selected_text(shown)
            .height(400.0)
            .show_ui(ui, |ui| {
                for meaning in meanings {
                    if ui.selectable_label(false, meaning.name()).clicked() {
                        said = Some((id.1.to_owned(), *meaning));
                    }
                }
            });
    };
    let roles = Vec::from_iter(Role::value_variants().iter().copied().map(Meaning::Role));
    let measures = Vec::from_iter(
        Measure::value_variants()
            .iter()
            .copied()
            .map(Meaning::Measure),
    );
    for (index, entry) in report.entries.iter().enumerate().take(MOST_ROWS) {
        let (shown, colour) = match entry.verdict.role {
            None => ("left out".into(), OCHRE),
            Some(role) if entry.verdict.is_guess => (format!("{}?", name_of(role)), OCHRE),
            Some(role) => (name_of(role), INK),
        };
        ui.label(RichText::new(entry.subject()).size(12.0));
        menu(
            ui,
            (index, &entry.name),
            RichText::new(shown).color(ink(colour)),
            &roles,
        );
        if entry.verdict.is_guess {
            ui.label(pencil(entry.why()));
        }
        for unread in &entry.unread {
            let shown = pencil(format!("not understood: {:.22}", unread.text()));
            match unread.is_property() {
                true => menu(ui, (index, &unread.name), shown, &measures),
                false => _ = ui.label(shown),
            }
        }
        ui.add_space(3.0);
    }
    for (name, measure) in &report.guessed_measures {
        let shown = RichText::new(format!("{name:.12}: {}?", name_of(*measure))).color(ink(OCHRE));
        menu(ui, (usize::MAX, name), shown, &measures);
    }
    for remark in &report.remarks {
        ui.label(pencil(
            remark
                .line()
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" "),
        ));
    }
    said
}
