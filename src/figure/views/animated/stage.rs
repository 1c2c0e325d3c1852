//! What one panel of an animated sweep is drawn from.

use crate::figure::context::Context;
use crate::figure::layers::LayerInput;
use crate::figure::marks::{Series, Viewpoint};
use crate::figure::sweep::{ShotPose, Study, VariantStudy};
use crate::figure::views::film::{Film, Track};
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

    /// Follows what `pick` finds in a shot.
    pub fn follow<T>(&self, strand: Strand, pick: impl Fn(&'a ShotPose) -> Option<T>) -> Option<Track<T>> {
        self.film.track(|pose| pick(pose.shots_of(strand.role).nth(strand.order)?))
    }
}
