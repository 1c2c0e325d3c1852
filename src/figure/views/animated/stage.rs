//! What one panel of an animated sweep is drawn from.

use glam::DVec3;

use crate::figure::context::Context;
use crate::figure::layers::LayerInput;
use crate::figure::marks::{Heading, Pictured, Series, Viewpoint};
use crate::figure::sweep::{Pose, ShotPose, Study, VariantStudy};
use crate::figure::views::film::{Film, Track};
use crate::picture::Picture;
use crate::solver::Role;

pub(super) struct Stage<'a> {
    pub context: Context<'a>,
    pub study: &'a Study<'a>,
    pub variant: &'a VariantStudy<'a>,
    /// The frames for what is drawn, and all of them for numbers and headings.
    pub film: Film<'a>,
    pub whole_film: Film<'a>,
    /// A few of the sweep's own runs, with the first and the last.
    pub inputs: &'a [LayerInput<'a>],
    pub viewpoint: Viewpoint,
    pub strands: Vec<Strand>,
    /// Whether the target can be seen to move during a flight, at any value.
    pub has_moving_target: bool,
}

/// One shot as it changes: the one with this `order` among those of its role.
#[derive(Clone, Copy)]
pub(super) struct Strand {
    pub role: Role,
    order: usize,
    pub series: Series,
}

/// Every shot that a variant has at any value. The lob comes first, so that its label has the room above it when the
/// two are close.
pub(super) fn strands(context: Context<'_>, variant: &VariantStudy<'_>, film: &Film<'_>) -> Vec<Strand> {
    let mut strands = Vec::new();
    for role in [Role::Lob, Role::Optimal, Role::Given, Role::Other] {
        let series = context.series(&variant.runs[0], role);
        let count = film.poses().map(|pose| pose.shots_of(role).count()).max().unwrap_or(0);
        strands.extend((0..count).map(|order| Strand { role, order, series }));
    }
    strands
}

impl Strand {
    pub fn shot_in(self, pose: &Pose) -> Option<&ShotPose> {
        pose.shots_of(self.role).nth(self.order)
    }
}

/// Where a picture is, and which way it points.
struct Stance {
    position: DVec3,
    direction: DVec3,
}

impl<'a> Stage<'a> {
    /// Where the weapon is at each value.
    pub fn origins(&self) -> Option<Track<DVec3>> {
        self.film.track(|pose| Some(pose.origin))
    }

    fn picture(
        &self,
        picture: &Option<Picture>,
        stance: &dyn Fn(&Pose) -> Option<Stance>,
    ) -> Option<Pictured> {
        picture.as_ref()?;
        let track = self.whole_film.track(stance)?;
        let way = track.map(|stance| stance.position).curve();
        let heading = Heading::Toward(track.reel.map(|stance| stance.direction).to_frames());
        Pictured::new(picture, &way, self.context.world().axes, heading)
    }

    pub fn weapon_picture(&self) -> Option<Pictured> {
        let picture = self.picture(&self.context.options.pictures.weapon, &|pose| {
            let direction = pose.shots.first().map_or(DVec3::ZERO, |shot| shot.barrel.direction);
            Some(Stance { position: pose.origin, direction })
        })?;
        Some(picture.aimed_if(true))
    }

    /// The target's picture at the launch.
    pub fn target_picture(&self) -> Option<Pictured> {
        self.picture(&self.context.options.pictures.target, &|pose| {
            let state = pose.target.as_ref()?.motion.path().state(0.0);
            let away = state.position - pose.origin;
            Some(Stance {
                position: state.position,
                direction: state.velocity.try_normalize().unwrap_or(away),
            })
        })
    }

    /// The shot's picture where it comes closest to the target.
    pub fn shot_picture(&self, strand: Strand) -> Option<Pictured> {
        self.picture(&self.context.options.pictures.shot, &|pose| {
            let shot = strand.shot_in(pose)?;
            let state = shot.path.motion.path().state(shot.closest.time);
            Some(Stance { position: state.position, direction: state.velocity })
        })
    }

    /// Follows what `pick` finds in a shot.
    pub fn follow<T>(&self, strand: Strand, pick: impl Fn(&'a ShotPose) -> Option<T>) -> Option<Track<T>> {
        self.film.track(|pose| pick(strand.shot_in(pose)?))
    }
}
