//! What a layer is given: one variant's played launches, with the curves that layers share.

use glam::DVec3;

use crate::diagnostic::Error;
use crate::figure::context::Context;
use crate::figure::marks::{Curve, Heading, PathPart, Pictured, Series, Timed, Viewpoint};
use crate::figure::replay::{Replay, featured};
use crate::motion::Motion;
use crate::scenario::Setup;
use crate::simulate::{FiredShot, Launch, Outcome, target_has_no_value, weapon_has_no_value};
use crate::solver::Role;

/// The target and the weapon are checked to have a position at this many even steps of the clock.
const PROBES: u32 = 64;
/// The figure's seconds for a burst to spread, or a spent shot to fade.
const SETTLING: f64 = 0.3;
/// A difference below this share of the distance to the target is less than a pixel or two.
pub(crate) const VISIBLE_SHARE: f64 = 2e-3;
/// But in a close-up, this share of a miss can be seen.
const SHARE_OF_A_MISS: f64 = 0.1;
/// A target that goes no further than this share of its distance hardly leaves its own marker.
const STANDING_SHARE: f64 = 0.03;
/// Of one launch's shots, only so many get labels. With `shots = "all"` there may be a thousand.
const MOST_LABELLED: usize = 5;

pub(crate) struct LayerInput<'a> {
    pub context: Context<'a>,
    pub replay: &'a Replay<'a>,
    pub setup: &'a Setup,
    /// The launches that this view plays. There is at least one.
    pub launches: &'a [Launch],
    /// Their shots, in order.
    pub shots: Vec<PlayedShot<'a>>,
    /// The paths of any target and of the weapon, for as long as the clock runs.
    pub target: Option<Curve>,
    pub weapon: Curve,
    pub viewpoint: Viewpoint,
    /// The level direction in which the shots of all variants go, on the whole.
    pub forward: DVec3,
}

pub(crate) struct PlayedShot<'a> {
    pub launch: &'a Launch,
    pub shot: &'a FiredShot,
    pub series: Series,
    /// Its whole path, by the time since the launch.
    pub path: Motion,
    /// The part of that which is played.
    pub curve: Curve,
    /// The figure's times when it is fired, and when there is no more of it to see.
    pub fired: f64,
    pub spent: f64,
    /// Whether it is of the last launch that has any shot. A volley's earlier shots fade, and go without labels.
    pub is_featured: bool,
    /// Whether it is featured, and is not lost among many others.
    pub is_labelled: bool,
}

impl PlayedShot<'_> {
    /// Where it is, some time after its launch.
    pub fn position(&self, after: f64) -> DVec3 {
        self.path.path().position(after)
    }
}

/// A path of the featured launch, by the time since that launch.
pub(crate) struct FeaturedPath<'a> {
    pub motion: &'a Motion,
    pub duration: f64,
    pub series: Series,
}

impl<'a> LayerInput<'a> {
    /// Fails if the target or the weapon has no position at some time while the clock runs.
    pub fn new(
        context: Context<'a>,
        replay: &'a Replay<'a>,
        launches: &'a [Launch],
        viewpoint: Viewpoint,
        forward: DVec3,
    ) -> Result<Self, Error> {
        let setup = replay.setup();
        let clock = context.clock;
        let first_undefined = |motion: &Motion| {
            let mut times =
                (0..=PROBES).map(|step| replay.start + clock.span * f64::from(step) / f64::from(PROBES));
            times.find(|&t| !motion.path().position(t).length().is_finite())
        };
        if let Some(t) = first_undefined(replay.truth()) {
            return Err(target_has_no_value(setup, t));
        }
        if let Some(t) = first_undefined(&setup.mount.motion) {
            return Err(weapon_has_no_value(setup, t));
        }
        let throughout = |motion: &Motion| context.throughout(motion.starting(replay.start));

        let mut input = Self {
            context,
            replay,
            setup,
            launches,
            shots: Vec::new(),
            target: setup.target.as_ref().map(|target| throughout(target.motion())),
            weapon: throughout(&setup.mount.motion),
            viewpoint,
            forward,
        };
        input.shots = input.played_shots();
        Ok(input)
    }

    fn played_shots(&self) -> Vec<PlayedShot<'a>> {
        let featured_index = self.featured_launch().index;
        let sampler = self.context.launch_sampler();
        let mut shots = Vec::new();
        for launch in self.launches {
            let is_featured = launch.index == featured_index;
            for (order, shot) in launch.shots.iter().enumerate() {
                let path = launch.path_of(self.setup, shot);
                let part = PathPart { motion: path.clone(), duration: shot.end(), sampler };
                shots.push(PlayedShot {
                    launch,
                    shot,
                    series: self.context.series(self.replay, shot.role),
                    path,
                    curve: Curve::played(part, self.context.clock, launch.time - self.replay.start),
                    fired: self.when(launch, 0.0),
                    spent: self.when(launch, shot.end()),
                    is_featured,
                    is_labelled: is_featured && (shot.role != Role::Other || order < MOST_LABELLED),
                });
            }
        }
        shots
    }

    /// A shot's path, and on to its aim point if an obstacle stops it.
    pub fn intended_curve(&self, played: &PlayedShot<'_>) -> Curve {
        if played.shot.outcome == Outcome::Blocked && !played.shot.ends_in_the_ground() {
            self.curve(played.path.clone(), played.shot.aim.flight_time)
        } else {
            played.curve.clone()
        }
    }

    /// With no gravity and no ground nothing is up, so a flat scene may as well be a game's screen.
    pub fn is_weightless(&self) -> bool {
        let flight = &self.setup.weapon.flight;
        !flight.has_gravity() && !flight.is_faked() && self.setup.world.ground.is_none()
    }

    /// The weapon's picture, which faces the way that it fires.
    pub fn weapon_picture(&self) -> Option<Pictured> {
        let aims =
            self.shots.iter().map(|played| Timed::new(played.fired, played.shot.aim.departure.direction));
        let heading = if self.shots.is_empty() {
            Heading::Along(self.forward)
        } else {
            Heading::Toward(aims.collect())
        };
        let picture = Pictured::new(
            &self.context.options.pictures.weapon,
            &self.weapon,
            self.setup.world.axes,
            heading,
        )?;
        Some(picture.aimed_if(!self.shots.is_empty()))
    }

    pub fn target_picture(&self) -> Option<Pictured> {
        let picture = &self.context.options.pictures.target;
        Pictured::new(picture, self.target.as_ref()?, self.setup.world.axes, Heading::Along(self.forward))
    }

    pub fn is_volley(&self) -> bool {
        self.launches.len() > 1
    }

    /// The series of what the shooter believes. In an overlay, each run's belief has the colour of its shot.
    pub fn belief_series(&self) -> Series {
        match self.shots.first() {
            Some(played) if self.context.is_overlay() && !self.context.has_both_roles() => played.series,
            _ => Series::Prediction,
        }
    }

    /// Whether the target's start is apart from where it goes, and so needs a label of its own.
    pub fn target_travels(&self) -> bool {
        let launch = &self.launches[0];
        let start = launch.true_position(0.0);
        let least = STANDING_SHARE * launch.origin.distance(start);
        self.target.iter().flat_map(Curve::outline).any(|point| point.distance(start) > least)
    }

    /// The figure's time, `after` seconds from a launch.
    pub fn when(&self, launch: &Launch, after: f64) -> f64 {
        self.context.clock.at(launch.time - self.replay.start + after)
    }

    /// When a burst or a fade that begins at `t` is over. The loop's last frame is the poster, so that is no later.
    pub fn settled(&self, t: f64) -> f64 {
        (t + SETTLING).min(self.context.clock.end() + self.context.options.pause)
    }

    /// A path of one launch that is only drawn, from its time 0 to `duration`. Further laps would add nothing.
    pub fn curve(&self, motion: Motion, duration: f64) -> Curve {
        let duration = motion.path().lap().map_or(duration, |lap| lap.min(duration));
        Curve::of_path(PathPart { motion, duration, sampler: self.context.launch_sampler() })
    }

    /// The last launch that has any shot, or else the first.
    pub fn featured_launch(&self) -> &'a Launch {
        featured(self.launches)
    }

    /// The further intercepts that get a name and a barrel each.
    pub fn labelled_others(&self) -> impl Iterator<Item = &PlayedShot<'a>> {
        self.shots.iter().filter(|played| played.is_labelled && played.shot.role == Role::Other)
    }

    pub fn featured_shots(&self) -> impl Iterator<Item = &PlayedShot<'a>> {
        self.shots.iter().filter(|shot| shot.is_featured)
    }

    /// The featured launch's shots, and then its target.
    pub fn featured_paths(&self) -> Vec<FeaturedPath<'_>> {
        let launch = self.featured_launch();
        let shots = self.featured_shots().map(|played| FeaturedPath {
            motion: &played.path,
            duration: played.shot.end(),
            series: played.series,
        });
        let target = FeaturedPath {
            motion: &launch.truth,
            duration: self.replay.span(launch),
            series: Series::Target,
        };
        shots.chain(self.target.is_some().then_some(target)).collect()
    }

    /// What the shooter saw and believed at each launch stands until the next replaces it. The last
    /// launch that had a shot is never replaced.
    pub fn beliefs(&self) -> impl Iterator<Item = BeliefSpan<'a>> {
        let last = self.launches.iter().rposition(|launch| !launch.shots.is_empty());
        let launches = last.map_or(self.launches, |last| &self.launches[..=last]);
        launches.iter().enumerate().map(|(index, launch)| BeliefSpan {
            launch,
            from: self.when(launch, 0.0),
            until: launches.get(index + 1).map_or(f64::INFINITY, |next| self.when(next, 0.0)),
        })
    }
}

/// A launch, and the figure's times between which its belief is the latest.
pub(crate) struct BeliefSpan<'a> {
    pub launch: &'a Launch,
    pub from: f64,
    pub until: f64,
}

impl BeliefSpan<'_> {
    pub fn is_last(&self) -> bool {
        self.until.is_infinite()
    }
}

/// Whether a length is large enough to be seen in a frame that holds a launch, or in a close-up of its miss.
pub(super) fn is_visible(launch: &Launch, length: f64) -> bool {
    let misses = launch.shots.iter().filter(|shot| shot.outcome == Outcome::Miss);
    let least = VISIBLE_SHARE * launch.origin.distance(launch.true_position(0.0));
    length > misses.map(|shot| SHARE_OF_A_MISS * shot.approach.distance).fold(least, f64::min)
}

/// The level direction in which some launches fire, on the whole. One with no shot counts toward its target.
pub(crate) fn forward<'a>(context: Context<'_>, launches: impl Iterator<Item = &'a Launch>) -> DVec3 {
    let direction = |launch: &Launch| {
        let point = launch.shots.first().map_or(launch.true_position(0.0), |shot| shot.aim.point);
        context.world().axes.level(point - launch.origin).normalize_or_zero()
    };
    launches.map(direction).sum::<DVec3>().try_normalize().unwrap_or(DVec3::X)
}
