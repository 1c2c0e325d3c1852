//! One variant's frames in the order in which an animated sweep shows them, and what can be followed through them.

use glam::DVec3;

use crate::figure::marks::{Curve, Depth, Glyph, Mark, PathPart, Pen, Reel, Series, Shape, Timed, Timing};
use crate::figure::sweep::{Frame, Pose, Study, VariantStudy};

pub(super) struct Film<'a> {
    frames: Reel<&'a Frame>,
}

/// Something that is in some of the frames.
pub(super) struct Track<T> {
    /// There is at least one.
    pub reel: Reel<T>,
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
        Self { frames: self.frames.map(|&frame| (!frame.is_spare).then_some(frame)).flatten() }
    }

    pub fn poses(&self) -> impl Iterator<Item = &'a Pose> {
        self.frames.values().iter().map(|frame| &*frame.pose)
    }

    /// `None` if no pose has it.
    pub fn track<T>(&self, pick: impl Fn(&'a Pose) -> Option<T>) -> Option<Track<T>> {
        self.track_frames(&|frame| pick(&frame.pose))
    }

    pub fn track_frames<T>(&self, pick: &dyn Fn(&'a Frame) -> Option<T>) -> Option<Track<T>> {
        let picked = self.frames.map(|frame| pick(frame));
        if picked.values().iter().all(Option::is_none) {
            return None;
        }
        let timing = timing_of(&picked.map(Option::is_some));
        Some(Track { reel: picked.flatten(), timing })
    }
}

/// Only the frames on each side of a change matter, and those are so close together that it is a jump.
fn timing_of(are_shown: &Reel<bool>) -> Timing {
    if !are_shown.values().contains(&false) {
        return Timing::Always;
    }
    let frames = are_shown.to_frames();
    let ends =
        frames.chunk_by(|a, b| a.value == b.value).flat_map(|alike| [alike[0], alike[alike.len() - 1]]);
    Timing::Through(ends.map(|end| Timed::new(end.t, f64::from(end.value))).collect())
}

impl<T> Track<T> {
    pub fn map<U>(&self, change: impl Fn(&T) -> U) -> Track<U> {
        Track { reel: self.reel.map(change), timing: self.timing.clone() }
    }
}

impl<T: Clone + PartialEq> Track<T> {
    /// A mark whose shape is made of its frames, or of the first and the last if nothing changes.
    pub fn mark(self, shape: impl FnOnce(Vec<Timed<T>>) -> Shape, series: Series, depth: Depth) -> Mark {
        Mark::new(shape(self.reel.to_changes()), series, depth).timed(self.timing)
    }
}

impl Track<DVec3> {
    pub fn curve(&self) -> Curve {
        Curve::of_frames(self.reel.to_changes())
    }

    /// It has no name, since that would promise the scenario's own time.
    pub fn marker(self, glyph: Glyph, series: Series, depth: Depth) -> Mark {
        Mark::new(Shape::Marker { along: self.curve(), glyph, name: None }, series, depth).timed(self.timing)
    }

    pub fn shadow(self, series: Series) -> Mark {
        let shadow = Shape::Shadow { of: self.curve(), only_if_raised: false };
        Mark::new(shadow, series, Depth::Details).timed(self.timing)
    }
}

impl Track<PathPart> {
    pub fn line(self, pen: Pen, series: Series) -> Mark {
        self.morph(pen, false, series)
    }

    pub fn on_floor(self, series: Series) -> Mark {
        self.morph(Pen::GroundTrack, true, series)
    }

    fn morph(self, pen: Pen, is_on_floor: bool, series: Series) -> Mark {
        Mark::new(Shape::Morph { paths: self.reel, pen, is_on_floor }, series, Depth::Trails)
            .timed(self.timing)
    }
}
