//! One variant's frames in the order in which an animated sweep shows them, and what can be followed through them.

use glam::DVec3;

use crate::figure::marks::{Curve, Depth, Glyph, Mark, PathPart, Pen, Series, Shape, Timed, Timing};
use crate::figure::sweep::{Frame, Pose, Study, VariantStudy};

pub(super) struct Film<'a> {
    frames: Vec<Timed<&'a Frame>>,
}

/// Something that is in some of the frames.
pub(super) struct Track<T> {
    /// There is at least one.
    pub values: Vec<Timed<T>>,
    /// It is hidden in the other frames.
    pub timing: Timing,
}

impl<'a> Film<'a> {
    /// `None` if the sweep is not animated.
    pub fn new(study: &Study<'_>, variant: &'a VariantStudy<'_>) -> Option<Self> {
        Some(Self { frames: study.schedule.as_ref()?.played(&variant.frames) })
    }

    /// The frames that a drawing needs. A number needs them all, since it may bend where nothing that is drawn does.
    pub fn thinned(&self) -> Self {
        Self { frames: self.frames.iter().filter(|frame| !frame.value.is_spare).copied().collect() }
    }

    pub fn poses(&self) -> impl Iterator<Item = &'a Pose> {
        self.frames.iter().map(|frame| &*frame.value.pose)
    }

    /// `None` if no pose has it.
    pub fn track<T>(&self, pick: impl Fn(&'a Pose) -> Option<T>) -> Option<Track<T>> {
        self.track_frames(&|frame| pick(&frame.pose))
    }

    pub fn track_frames<T>(&self, pick: &dyn Fn(&'a Frame) -> Option<T>) -> Option<Track<T>> {
        let mut values = Vec::with_capacity(self.frames.len());
        let mut strengths = Vec::with_capacity(self.frames.len());
        for &Timed { t, value: frame } in &self.frames {
            let value = pick(frame);
            strengths.push(Timed::new(t, f64::from(value.is_some())));
            values.extend(value.map(|value| Timed::new(t, value)));
        }
        if values.is_empty() { None } else { Some(Track { values, timing: timing_of(&strengths) }) }
    }
}

/// Only the frames on each side of a change matter, and those are so close together that it is a jump.
fn timing_of(strengths: &[Timed<f64>]) -> Timing {
    let stretches = strengths.chunk_by(|a, b| a.value == b.value);
    Timing::Through(stretches.flat_map(|alike| [alike[0], alike[alike.len() - 1]]).collect())
}

impl<T> Track<T> {
    pub fn map<U>(&self, change: impl Fn(&T) -> U) -> Track<U> {
        let values = self.values.iter().map(|value| Timed::new(value.t, change(&value.value)));
        Track { values: values.collect(), timing: self.timing.clone() }
    }

    /// A mark whose shape is made of its values.
    pub fn mark(self, shape: impl FnOnce(Vec<Timed<T>>) -> Shape, series: Series, depth: Depth) -> Mark {
        Mark::new(shape(self.values), series, depth).timed(self.timing)
    }
}

impl Track<DVec3> {
    /// It has no name, since that would promise the scenario's own time.
    pub fn marker(self, glyph: Glyph, series: Series, depth: Depth) -> Mark {
        self.mark(
            |frames| Shape::Marker { along: Curve::of_frames(frames), glyph, name: None },
            series,
            depth,
        )
    }

    pub fn shadow(self, series: Series) -> Mark {
        self.mark(
            |frames| Shape::Shadow { of: Curve::of_frames(frames), only_if_raised: false },
            series,
            Depth::Details,
        )
    }
}

impl Track<PathPart> {
    pub fn line(self, pen: Pen, series: Series) -> Mark {
        self.mark(|frames| Shape::Morph { frames, pen, is_on_floor: false }, series, Depth::Trails)
    }

    pub fn on_floor(self, series: Series) -> Mark {
        self.mark(
            |frames| Shape::Morph { frames, pen: Pen::GroundTrack, is_on_floor: true },
            series,
            Depth::Trails,
        )
    }
}
