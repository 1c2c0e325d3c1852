//! The author's notes, each with the places and the numbers that it has in each run.

mod numbers;
mod played;
mod swept;
mod whereabouts;

use super::film::Film;
use crate::figure::context::Context;
use crate::figure::layers::names::NOTES;
use crate::figure::marks::{Annotation, Curve, Depth, Mark, Readings, Series, Shape, Timing};
use crate::figure::replay::{LaunchPicker, Replay};
use crate::figure::warning::Warning;
use crate::scenario::note::Note;
use crate::scene::Reading;
use crate::words::Phrase;
use played::{Actor, Cast};
use whereabouts::Absence;

#[derive(Default)]
pub(crate) struct Notes {
    /// Those of one note are together.
    instances: Vec<Instance>,
    pub warnings: Vec<Warning>,
}

/// A note in one run or, in an animated sweep, one variant.
struct Instance {
    /// The index of that, or `None` for a caption that is the same in all.
    run: Option<usize>,
    /// What tells it from the same note in other runs, if that says something else there.
    name: Option<String>,
    annotation: Annotation,
}

/// What came of a note in one run.
struct Attempt {
    run: usize,
    name: Option<String>,
    annotation: Result<Annotation, Absence>,
}

impl Notes {
    /// `launches` picks those of a run that are played.
    pub fn new<'a>(context: Context<'a>, launches: LaunchPicker<'a>) -> Self {
        let mut notes = Self::default();
        if context.notes.is_empty() || context.hides(NOTES) {
            return notes;
        }
        let played = if context.options.shows_each_run() { context.replays } else { &context.replays[..1] };
        let actors: Vec<Actor<'_>> =
            played.iter().map(|replay| Actor::new(replay, launches(replay))).collect();
        for note in context.notes {
            notes.add(note, attempts(context, note, &actors));
        }
        notes
    }

    fn add(&mut self, note: &Note, attempts: Vec<Attempt>) {
        let is_all_absent = attempts.iter().all(|attempt| attempt.annotation.is_err());
        let mut instances = Vec::new();
        for Attempt { run, name, annotation } in attempts {
            match annotation {
                Ok(annotation) => instances.push(Instance { run: Some(run), name, annotation }),
                Err(because) => {
                    let run = if is_all_absent { None } else { name };
                    self.warnings.push(Warning::NoteLeftOut { text: note.written.clone(), run, because });
                }
            }
        }
        if instances.windows(2).all(|pair| pair[0].annotation.saying == pair[1].annotation.saying) {
            instances.iter_mut().for_each(|instance| instance.name = None);
            if note.pins.is_empty() && note.variant().is_none() {
                instances = Vec::from_iter(for_all_runs(instances));
            }
        }
        self.instances.extend(instances);
    }

    /// The callouts and dimensions of the run with this index.
    pub fn mark(&self, run: usize) -> Option<Mark> {
        let own = self.instances.iter().filter(|instance| instance.run == Some(run));
        mark_of(own.map(|instance| instance.annotation.clone()).collect())
    }

    /// Those of all the runs, for an overlay. What they have in common comes once, and the rest each after its run's name.
    pub fn joint_mark(&self, context: Context<'_>) -> Option<Mark> {
        // Room is short in a plot, so the name is the brief one that the run's path has.
        let named = |Instance { run, name, annotation }: &Instance| {
            let brief = name.as_ref().and(*run).and_then(|run| context.brief_name(&context.replays[run]));
            after_name(context, brief.as_deref(), annotation)
        };
        mark_of(self.instances.iter().map(named).collect())
    }

    /// The captions of the run with this index, for where it has a panel to itself.
    pub fn captions_of(&self, run: usize) -> Vec<Annotation> {
        self.captions()
            .filter(|caption| caption.run == Some(run))
            .map(|caption| caption.annotation.clone())
            .collect()
    }

    /// The captions of the whole figure. Unless the runs have `panels`, theirs are among these, each after its name.
    pub fn shared_captions(&self, context: Context<'_>, has_panels: bool) -> Vec<Annotation> {
        let shared = self.captions().filter(|caption| !has_panels || caption.run.is_none());
        shared.map(|caption| after_name(context, caption.name.as_deref(), &caption.annotation)).collect()
    }

    fn captions(&self) -> impl Iterator<Item = &Instance> {
        self.instances.iter().filter(|instance| instance.annotation.anchors.is_empty())
    }

    /// What each says in the end, for the alternative text.
    pub fn sentences(&self, context: Context<'_>) -> Vec<String> {
        let sentence = |Instance { name, annotation, .. }: &Instance| {
            let text = of_run(context, name.as_deref(), annotation.text());
            if text.ends_with(['.', '!', '?', '。', '！', '？']) {
                return text;
            }
            context.words.fill(Phrase::NoteSentence, &[("text", &text)])
        };
        let mut sentences: Vec<String> = self.instances.iter().map(sentence).collect();
        sentences.dedup();
        sentences
    }
}

/// An annotation after its run's name, if it has one.
fn after_name(context: Context<'_>, name: Option<&str>, annotation: &Annotation) -> Annotation {
    let named = |readings: &[Reading]| {
        readings
            .iter()
            .map(|reading| Reading::new(reading.t, of_run(context, name, &reading.words)))
            .collect()
    };
    let saying = Readings::new(named(&annotation.saying.exact), named(&annotation.saying.coarse));
    Annotation { saying, ..annotation.clone() }
}

/// The callouts and dimensions among these, without repeats.
fn mark_of(annotations: Vec<Annotation>) -> Option<Mark> {
    let places =
        |annotation: &Annotation| annotation.anchors.iter().map(Curve::outline).collect::<Vec<_>>().concat();
    let mut placed: Vec<Annotation> = Vec::new();
    for annotation in annotations {
        let is_twin =
            |known: &Annotation| known.saying == annotation.saying && places(known) == places(&annotation);
        if !annotation.anchors.is_empty() && !placed.iter().any(is_twin) {
            placed.push(annotation);
        }
    }
    (!placed.is_empty()).then(|| Mark::new(Shape::Notes(placed), Series::Foreground, Depth::Front))
}

/// A note in each run that it is of.
fn attempts(context: Context<'_>, note: &Note, actors: &[Actor<'_>]) -> Vec<Attempt> {
    let series = note.color.map_or(Series::Foreground, Series::Chosen);
    let is_of = |replay: &Replay<'_>| {
        note.variant().is_none_or(|name| replay.setup().variant.as_deref() == Some(name))
    };
    let mut attempts = Vec::new();
    if let Some(study) = context.animation() {
        for (run, variant) in study.variants.iter().enumerate().filter(|(_, variant)| is_of(&variant.runs[0]))
        {
            let Some(film) = Film::new(study, variant) else { continue };
            let name = variant.setup().variant.clone();
            attempts.push(Attempt {
                run,
                name,
                annotation: swept::annotation(context, study, &film, note, series),
            });
        }
        return attempts;
    }
    for (run, own) in actors.iter().enumerate().filter(|(_, actor)| is_of(actor.replay)) {
        let annotation = Cast { context, own, all: actors }.annotation(note, series);
        attempts.push(Attempt { run, name: context.name(own.replay), annotation });
    }
    attempts
}

/// One caption for several that say the same. It comes and goes once its events have happened in every run.
fn for_all_runs(instances: Vec<Instance>) -> Option<Instance> {
    let annotation = instances.into_iter().map(|instance| instance.annotation).reduce(|one, other| {
        let [own, others] = [&one, &other].map(|annotation| annotation.timing.seen());
        Annotation { timing: Timing::during(own.start.max(others.start), own.end.max(others.end)), ..one }
    })?;
    Some(Instance { run: None, name: None, annotation })
}

fn of_run(context: Context<'_>, name: Option<&str>, text: &str) -> String {
    name.map_or_else(
        || text.into(),
        |name| context.words.fill(Phrase::NoteOfRun, &[("name", name), ("text", text)]),
    )
}
