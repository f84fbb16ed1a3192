//! The editor's box for a pack: starting one, ordering its levels, and exporting it.

use std::path::{Path, PathBuf};

use egui::{self, Button, RichText, TextEdit, Ui};

use super::draft::Draft;
use super::{Command, Editor};
use crate::file::{Error, Source, file_stem_for, fresh_path, resolve, write_making_folder};
use crate::host::job::Job;
use crate::pack::{MANIFEST, Pack};
use crate::save::{Folder, Store};
use crate::search::{CancelToken, Search};
use crate::sim::Simulation;
use crate::sketch::colour::RED;
use crate::ui::document::Content;
use crate::ui::file_chooser::{FileChooser, Outcome};
use crate::ui::panels::{ink, modal, pencil, title};
use crate::ui::screen::Context;

pub enum Packing {
    /// The level is in no pack yet. This is the name for one.
    Naming(String),
    /// The open level is being saved into the pack.
    Saving,
    Ordering(Pack),
    Adding(Pack, FileChooser),
    ChoosingZipPath(Pack, FileChooser),
    Exporting(Export),
}

pub struct Export {
    pack: Pack,
    to: PathBuf,
    /// What is wrong with each level that has been searched so far.
    warnings: Vec<Option<String>>,
    search: Job<Option<String>>,
}

/// The nearest folder above a level that has a manifest, or that lies in the player's levels.
fn pack_folder(level: &Path, store: &Store) -> Option<PathBuf> {
    let (level, shelf) = (resolve(level), resolve(&store.folder(Folder::Levels)));
    let mut folders = level
        .ancestors()
        .skip(1)
        .take_while(|it| *it != shelf)
        .take(3);
    folders
        .find(|it| it.join(MANIFEST).is_file() || it.parent() == Some(&shelf))
        .map(Into::into)
}

fn warning_for(pack: &Pack, name: &str, token: &CancelToken) -> Option<String> {
    let search = || {
        let level = pack.level(name)?;
        let profile = level.profile()?;
        let rules = Simulation::new(&level, &profile);
        Ok::<_, Error>(Search::default().with_traps_alone().run_watched(
            &rules,
            &rules.start(),
            token,
        ))
    };
    let fault = search().map_or_else(
        |error| Some(error.first_fault()),
        |findings| match findings.trap_report()? {
            _ if findings.route().is_none() => Some("no route was found".into()),
            report if report.traps().is_empty() => {
                (!report.is_complete()).then(|| "it is too large to be searched for traps".into())
            }
            report => {
                let [x, y] = report.traps()[0].position();
                Some(format!("a player can be trapped at {x:.1}, {y:.1}"))
            }
        },
    );
    fault.map(|fault| format!("{name}: {fault}"))
}

impl Packing {
    pub fn holds(level: &Path, store: &Store) -> bool {
        pack_folder(level, store).is_some()
    }

    pub fn open(level: &Path, store: &Store) -> Result<Self, Error> {
        let folder = pack_folder(level, store);
        folder.map_or(Ok(Self::Naming("My pack".into())), |it| {
            Pack::open(&it).map(Self::Ordering)
        })
    }
}

impl Export {
    fn start(pack: Pack, to: PathBuf) -> Self {
        let searched = pack.clone();
        let search = Job::stream(move |token, send| {
            let names = searched.levels.iter().take_while(|_| !token.is_cancelled());
            names.for_each(|name| send(warning_for(&searched, name, token)));
        });
        Self {
            pack,
            to,
            warnings: Vec::new(),
            search,
        }
    }

    /// A pack with nothing to warn of is written with no question.
    fn show(mut self, egui: &egui::Context, cx: &mut Context) -> Result<Option<Packing>, Error> {
        self.warnings.extend(self.search.poll());
        let (done, all) = (self.warnings.len(), self.pack.levels.len());
        let replaced = self
            .to
            .exists()
            .then(|| format!("{} exists, and will be replaced", self.to.display()));
        let warnings: Vec<_> = self.warnings.iter().flatten().chain(&replaced).collect();
        let (mut goes_on, mut is_cancelled) = (done == all && warnings.is_empty(), false);
        let keys = modal(egui, cx, |ui| {
            ui.label(title("Export"));
            ui.label(format!(
                "{done} of {all} levels searched for a route and for traps"
            ));
            egui::ScrollArea::vertical()
                .max_height(300.0)
                .show(ui, |ui| {
                    warnings
                        .iter()
                        .for_each(|it| _ = ui.label(RichText::new(*it).color(ink(RED))));
                });
            ui.horizontal(|ui| {
                goes_on |= ui.button("Export anyway").clicked();
                is_cancelled = ui.button("Cancel").clicked();
            });
        });
        if goes_on {
            self.pack.export(&self.to)?;
            cx.toast(format!(
                "Wrote {}. A friend can put it in their levels folder.",
                self.to.display()
            ));
            return Ok(None);
        }
        Ok(Some(if is_cancelled || keys.escape {
            Packing::Ordering(self.pack)
        } else {
            Packing::Exporting(self)
        }))
    }
}

enum Choice {
    Open(PathBuf),
    New,
    Add,
    TakeOut(PathBuf),
    Export,
    Close,
}

impl Editor {
    pub(super) fn show_packing(
        &mut self,
        packing: Box<Packing>,
        egui: &egui::Context,
        cx: &mut Context,
    ) -> Option<Box<Packing>> {
        let next = match *packing {
            Packing::Naming(name) => self.name_pack(name, egui, cx),
            Packing::Saving if self.document.is_busy() => Ok(Some(Packing::Saving)),
            Packing::Saving => Packing::open(self.document.path(), &cx.store).map(Some),
            Packing::Ordering(pack) => self.order_pack(pack, egui, cx),
            Packing::Adding(pack, mut chooser) => match chooser.show(egui, cx) {
                Some(Outcome::Chosen(path)) => {
                    add(pack, &path).map(|it| Some(Packing::Ordering(it)))
                }
                Some(Outcome::Cancelled) => Ok(Some(Packing::Ordering(pack))),
                None => Ok(Some(Packing::Adding(pack, chooser))),
            },
            Packing::ChoosingZipPath(pack, mut chooser) => match chooser.show(egui, cx) {
                Some(Outcome::Chosen(to)) => {
                    Pack::open(&pack.path).map(|it| Some(Packing::Exporting(Export::start(it, to))))
                }
                Some(Outcome::Cancelled) => Ok(Some(Packing::Ordering(pack))),
                None => Ok(Some(Packing::ChoosingZipPath(pack, chooser))),
            },
            Packing::Exporting(export) => export.show(egui, cx),
        };
        next.inspect_err(|error| cx.toast(error.summary()))
            .ok()
            .flatten()
            .map(Box::new)
    }

    fn name_pack(
        &mut self,
        mut name: String,
        egui: &egui::Context,
        cx: &mut Context,
    ) -> Result<Option<Packing>, Error> {
        let (mut starts, mut is_cancelled) = (false, false);
        let keys = modal(egui, cx, |ui| {
            ui.label(title("Start a pack"));
            ui.label("A pack is a folder of levels, which can be given away as one zip. A copy of this level will be its first.");
            ui.add(
                TextEdit::singleline(&mut name)
                    .hint_text("its name")
                    .char_limit(200),
            );
            ui.horizontal(|ui| {
                starts = ui.button("Start").clicked();
                is_cancelled = ui.button("Cancel").clicked();
            });
        });
        if !starts && !keys.enter {
            return Ok((!is_cancelled && !keys.escape).then_some(Packing::Naming(name)));
        }
        let folder = cx
            .store
            .fresh_path(Folder::Levels, &file_stem_for(&name), "");
        Pack::start(&folder, &name)?;
        self.save_as(
            folder.join(self.document.path().file_name().unwrap_or_default()),
            cx,
        );
        Ok(Some(Packing::Saving))
    }

    fn order_pack(
        &mut self,
        mut pack: Pack,
        egui: &egui::Context,
        cx: &mut Context,
    ) -> Result<Option<Packing>, Error> {
        let (mut choice, before) = (
            None,
            (pack.name.clone(), pack.author.clone(), pack.levels.clone()),
        );
        let open = resolve(self.document.path());
        let keys = modal(egui, cx, |ui| choice = pack_fields(ui, &mut pack, &open));
        if before != (pack.name.clone(), pack.author.clone(), pack.levels.clone()) {
            pack.save_manifest()?;
        }
        match choice.or(keys.escape.then_some(Choice::Close)) {
            None => return Ok(Some(Packing::Ordering(pack))),
            Some(Choice::Add) => {
                let from = cx.store.folder(Folder::Levels).join(" ");
                return Ok(Some(Packing::Adding(
                    pack,
                    FileChooser::new(["Add a copy of a level", "Add"], &["toml"], &from),
                )));
            }
            Some(Choice::Export) => {
                if self.document.is_changed() || !self.document.has_file() {
                    self.document.save();
                }
                let to = cx
                    .store
                    .folder(Folder::Exports)
                    .join(file_stem_for(&pack.name) + ".zip");
                return Ok(Some(Packing::ChoosingZipPath(
                    pack,
                    FileChooser::new(["Export the pack to", "Export"], &["zip"], &to),
                )));
            }
            Some(Choice::TakeOut(path)) => {
                let to = copy_into(&cx.store.folder(Folder::Levels), &path)?;
                std::fs::remove_file(&path).map_err(|it| {
                    Error::new(
                        format!("it is copied, but cannot be removed: {it}"),
                        "delete it yourself",
                    )
                })?;
                cx.toast(format!("It is now {}", to.display()));
                let pack = Pack::open(&pack.path)?;
                return pack.save_manifest().map(|()| Some(Packing::Ordering(pack)));
            }
            Some(Choice::Open(path)) => self.open_file(&path, cx),
            Some(Choice::New) => {
                // New levels then come after these, whatever they are called.
                pack.save_manifest()?;
                self.commands.push(Command::New);
            }
            Some(Choice::Close) => {}
        }
        Ok(None)
    }
}

fn copy_into(folder: &Path, level: &Path) -> Result<PathBuf, Error> {
    let draft = Draft::read(Source::read(level)?)?;
    let to = fresh_path(
        folder,
        &level.file_stem().unwrap_or_default().to_string_lossy(),
        "toml",
    );
    write_making_folder(&to, draft.moved(level, &to)?.source().text.as_bytes()).map(|()| to)
}

fn add(pack: Pack, level: &Path) -> Result<Pack, Error> {
    pack.save_manifest()?;
    copy_into(&pack.root, level)?;
    Pack::open(&pack.path)
}

fn pack_fields(ui: &mut Ui, pack: &mut Pack, open: &Path) -> Option<Choice> {
    ui.label(title("Pack"));
    let mut author = pack.author.clone().unwrap_or_default();
    for (text, hint) in [(&mut pack.name, "its name"), (&mut author, "its author")] {
        ui.add(
            TextEdit::singleline(text)
                .hint_text(hint)
                .char_limit(200)
                .desired_width(f32::INFINITY),
        );
    }
    pack.author = Some(author).filter(|it| !it.is_empty());
    ui.label(pencil(pack.root.display().to_string()));
    let (mut choice, mut swapped, count) = (None, None, pack.levels.len());
    egui::ScrollArea::vertical()
        .max_height(300.0)
        .show(ui, |ui| {
            for (index, name) in pack.levels.iter().enumerate() {
                ui.horizontal(|ui| {
                    for (arrow, other) in [("↑", index.wrapping_sub(1)), ("↓", index + 1)] {
                        if ui.add_enabled(other < count, Button::new(arrow)).clicked() {
                            swapped = Some((index, other));
                        }
                    }
                    let path = pack.root.join(name);
                    let out = ui.add_enabled(path != open, Button::new("×"));
                    if out
                        .on_hover_text("Move it out, to your own levels")
                        .clicked()
                    {
                        choice = Some(Choice::TakeOut(path.clone()));
                    }
                    if ui
                        .selectable_label(path == open, format!("{}. {name}", index + 1))
                        .clicked()
                    {
                        choice = Some(Choice::Open(path));
                    }
                });
            }
        });
    swapped.inspect(|&(a, b)| pack.levels.swap(a, b));
    ui.separator();
    ui.horizontal(|ui| {
        let choices = [
            ("New level", Choice::New),
            ("Add a level…", Choice::Add),
            ("Export zip…", Choice::Export),
            ("Close", Choice::Close),
        ];
        for (label, what) in choices {
            if ui.button(label).clicked() {
                choice = Some(what);
            }
        }
    });
    choice
}
