//! What one panel of an animated sweep is drawn from.

use glam::DVec3;

use crate::figure::context::Context;
use crate::figure::layers::LayerInput;
use crate::figure::marks::{Curve, Heading, Pictured, Series, Viewpoint};
use crate::figure::sweep::{Pose, ShotPose, Study, VariantStudy};
use crate::figure::views::film::{Film, Track};
use crate::picture::Picture;
use crate::solver::Role;

pub(super) struct Stage<'a> {
    pub context: Context<'a>,
    pub study: &'a Study<'a>,
    pub variant: &'a VariantStudy<'a>,
    pub film: Film<'a>,
    /// A few of the sweep's own runs, with the first and the last.
    pub inputs: &'a [LayerInput<'a>],
    pub viewpoint: Viewpoint,
}

/// One shot as it changes: the one with this `order` among those of its role.
#[derive(Clone, Copy)]
pub(super) struct Strand {
    pub role: Role,
    order: usize,
    pub series: Series,
}

impl<'a> Stage<'a> {
    /// The lob comes first, so that its label has the room above it when the two are close.
    pub fn strands(&self) -> Vec<Strand> {
        let mut strands = Vec::new();
        for role in [Role::Lob, Role::Optimal, Role::Given, Role::Other] {
            let series = self.context.series(&self.variant.runs[0], role);
            let count = self.film.poses().map(|pose| pose.shots_of(role).count()).max().unwrap_or(0);
            strands.extend((0..count).map(|order| Strand { role, order, series }));
        }
        strands
    }

    /// A picture for something whose position and direction `pick` finds in each pose.
    pub fn picture(
        &self,
        picture: &Option<Picture>,
        pick: impl Fn(&'a Pose) -> Option<[DVec3; 2]>,
    ) -> Option<Pictured> {
        picture.as_ref()?;
        let track = self.film.track(pick)?;
        let way = Curve::of_frames(track.map(|[position, _]| *position).values);
        let heading = Heading::Toward(track.map(|[_, direction]| *direction).values);
        Pictured::new(picture, &way, self.context.world().axes, heading)
    }

    pub fn weapon_picture(&self) -> Option<Pictured> {
        let aim = |pose: &Pose| {
            Some([pose.origin, pose.shots.first().map_or(DVec3::ZERO, |shot| shot.barrel.direction)])
        };
        Some(self.picture(&self.context.options.pictures.weapon, aim)?.aimed_if(true))
    }

    /// The target's picture at the launch.
    pub fn target_picture(&self) -> Option<Pictured> {
        self.picture(&self.context.options.pictures.target, |pose| {
            let state = pose.target.as_ref()?.motion.path().state(0.0);
            let away = state.position - pose.origin;
            Some([state.position, state.velocity.try_normalize().unwrap_or(away)])
        })
    }

    /// The shot's picture at the time that `when` finds in it.
    pub fn shot_picture(&self, strand: Strand, when: impl Fn(&ShotPose) -> f64) -> Option<Pictured> {
        self.picture(&self.context.options.pictures.shot, |pose| {
            let shot = pose.shots_of(strand.role).nth(strand.order)?;
            let state = shot.path.motion.path().state(when(shot));
            Some([state.position, state.velocity])
        })
    }

    /// Follows what `pick` finds in a shot.
    pub fn follow<T>(&self, strand: Strand, pick: impl Fn(&'a ShotPose) -> Option<T>) -> Option<Track<T>> {
        self.film.track(|pose| pick(pose.shots_of(strand.role).nth(strand.order)?))
    }
}
