//! How a shot flies: the keys that `[weapon]` and `solver.assume` share.

use glam::DVec3;

use super::checker::{Checker, Decision};
use super::findings::Checked;
use super::values::{choice, each, non_negative, number, positive, vector};
use crate::flight::{Drag, Engine, Flight, Spin, Thrust, Tick, TickStage};
use crate::motion::Axes;
use crate::spec::{DragSpec, FlightKeys, Key, LiftSpec, List, Origin, ThrustSpec, TickSpec, Vector};
use crate::text::trimmed;

/// Which of `drag` and `tick` count, once the layers that wrote them have been weighed.
#[derive(Clone, Copy)]
pub(super) struct Air {
    has_drag: bool,
    has_tick: bool,
    /// The last layer that had a say.
    pub decided_by: Option<Origin>,
}

impl Air {
    /// Quadratic drag goes with a tick if some one layer has both. Otherwise the later of the two replaces the other.
    pub fn of(checker: &mut Checker<'_>, keys: FlightKeys<'_>) -> Self {
        let sites = checker.sites;
        let both = [keys.drag.site, keys.tick.site];
        let is_linear =
            |drag: &DragSpec| sites.latest(&[drag.linear.site, drag.quadratic.site]) == [drag.linear.site];
        let linear = keys.drag.value.as_ref().filter(|drag| is_linear(drag));
        if linear.is_none() && sites.share_a_layer(keys.drag.site, keys.tick.site) {
            let decided_by = sites.origin(keys.drag.site).max(sites.origin(keys.tick.site));
            return Self { has_drag: true, has_tick: true, decided_by };
        }
        if let Some(drag) = linear
            && sites.latest(&both).len() > 1
        {
            let hint =
                "a tick's linear drag is its `keep` or its `damping`; only quadratic drag can be added";
            checker.report(sites.mistake(drag.linear.site, "cannot go with `tick`", hint));
            return Self { has_drag: false, has_tick: true, decided_by: sites.origin(keys.tick.site) };
        }
        let winner = checker.one_of(&both);
        let is = |key| winner.is_some_and(|winner| winner.site == key);
        Self {
            has_drag: is(keys.drag.site),
            has_tick: is(keys.tick.site),
            decided_by: winner.map(|key| key.origin),
        }
    }

    /// The value of a `wind`, which is idle unless these `keys` let the shots feel it.
    pub fn wind(
        self,
        checker: &mut Checker<'_>,
        keys: FlightKeys<'_>,
        wind: &Key<Vector>,
        decided_by: Option<Origin>,
    ) -> Checked<DVec3> {
        if !checker.sites.is_written(wind.site) {
            return Ok(DVec3::ZERO);
        }
        let feels_air = self.has_drag || self.has_tick || checker.sites.is_written(keys.lift.site);
        let table = checker.sites.name(checker.sites.parent(keys.drag.site));
        let needs = format!("`drag`, `tick` or `lift` in [{table}]");
        let decision = Decision { origin: decided_by, because: &"on shots that feel no air" };
        Ok(checker.optional_if(feels_air, wind, vector, &decision, &needs)?.unwrap_or_default())
    }
}

/// The flight in still air.
pub(super) fn check(
    checker: &mut Checker<'_>,
    keys: FlightKeys<'_>,
    air: Air,
    gravity: Checked<f64>,
    axes: Checked<Axes>,
) -> Checked<Flight> {
    let drag = air.has_drag.then(|| drag(checker, keys.drag)).transpose();
    let tick = air.has_tick.then(|| tick(checker, keys.tick, air.has_drag)).transpose();
    let barrel = checker.optional(keys.barrel, non_negative);
    let thrust = checker.optional(keys.thrust, thrust);
    let max_speed = checker.optional(keys.max_speed, positive);
    let spin = checker.optional(keys.lift, spin);
    Ok(Flight {
        drag: drag?.unwrap_or(Drag::NONE),
        tick: tick?,
        barrel: barrel?.unwrap_or(0.0),
        thrust: thrust?.unwrap_or(Thrust::NONE),
        max_speed: max_speed?.unwrap_or(f64::INFINITY),
        spin: spin?.unwrap_or(Spin::NONE),
        ..Flight::in_vacuum(axes?.up(), gravity?)
    })
}

fn drag(checker: &mut Checker<'_>, table: &Key<DragSpec>) -> Checked<Drag> {
    let spec = checker.table(table)?;
    let laws = [spec.linear.site, spec.quadratic.site];
    match checker.one_of(&laws) {
        Some(law) if law.site == spec.linear.site => non_negative(checker, &spec.linear).map(Drag::Linear),
        Some(_) => non_negative(checker, &spec.quadratic).map(Drag::Quadratic),
        None => checker.missing(&laws, "write `drag = { quadratic = 0.002 }`"),
    }
}

fn tick(checker: &mut Checker<'_>, table: &Key<TickSpec>, has_drag: bool) -> Checked<Tick> {
    let spec = checker.table(table)?;
    let winner = checker.one_or_others(spec.engine.site, &[spec.keep.site, spec.order.site]);
    if winner.is_some_and(|winner| winner.site == spec.engine.site) {
        return engine_tick(checker, spec);
    }
    let decision = Decision { origin: winner.map(|key| key.origin), because: &"without an engine" };
    checker.idle(spec.damping.site, &decision, "an `engine`, which gives it its meaning");
    let rate = checker.required(&spec.rate, "60", positive);
    let mut keep = checker.optional(&spec.keep, positive);
    if keep.is_ok_and(|keep| keep > Some(1.0)) {
        let hint = "it is the share of the velocity that survives a tick, like 0.99";
        keep = checker.refuse(spec.keep.site, "cannot be above 1", hint);
    }
    let order = tick_order(checker, &spec.order, has_drag || checker.sites.is_written(spec.keep.site));
    Ok(Tick::new(rate?, keep?.unwrap_or(1.0), order?))
}

fn engine_tick(checker: &mut Checker<'_>, spec: &TickSpec) -> Checked<Tick> {
    let rate = checker.optional(&spec.rate, positive);
    let engine = choice(checker, &spec.engine)?;
    let because = &"in Minecraft, where an arrow always keeps 0.99";
    let decision = Decision { origin: checker.sites.origin(spec.engine.site), because };
    let has_damping = engine != Engine::Minecraft;
    let damping =
        checker.optional_if(has_damping, &spec.damping, non_negative, &decision, "another engine")?;
    let tick = engine.tick(rate?, damping);
    if !tick.is_sound() {
        let culprit = if damping.is_some() { &spec.damping } else { &spec.rate };
        let is = format!("makes a tick keep {} of the velocity", trimmed(tick.keep.max(0.0)));
        let hint =
            "that must be above 0 and at most 1; docs/engines.md says what damping means in each engine";
        return checker.refuse(culprit.site, &is, hint);
    }
    Ok(tick)
}

/// The drag stage may be left out of a tick that has no drag.
fn tick_order(
    checker: &mut Checker<'_>,
    key: &Key<List<TickStage>>,
    has_drag: bool,
) -> Checked<[TickStage; 3]> {
    let Some(mut order) = checker.optional(key, each(choice))? else { return Ok(Tick::USUAL_ORDER) };
    if !has_drag && !order.contains(&TickStage::Drag) {
        order.push(TickStage::Drag);
    }
    match order.try_into() {
        Ok(order) if Tick::is_an_order(order) => Ok(order),
        _ => checker.refuse(
            key.site,
            "must name each stage once",
            "write it like [\"gravity\", \"drag\", \"move\"]",
        ),
    }
}

fn thrust(checker: &mut Checker<'_>, table: &Key<ThrustSpec>) -> Checked<Thrust> {
    let spec = checker.table(table)?;
    let acceleration = checker.required(&spec.acceleration, "50", non_negative);
    let duration = checker.optional(&spec.duration, non_negative);
    Ok(Thrust::new(acceleration?, duration?.unwrap_or(f64::INFINITY)))
}

fn spin(checker: &mut Checker<'_>, table: &Key<LiftSpec>) -> Checked<Spin> {
    let spec = checker.table(table)?;
    let back = checker.optional(&spec.back, number);
    let side = checker.optional(&spec.side, number)?;
    if back?.is_none() && side.is_none() {
        return checker.missing(&[spec.back.site, spec.side.site], "write `lift = { back = 0.002 }`");
    }
    let spin = Spin { back: back?.unwrap_or(0.0), side: side.unwrap_or(0.0) };
    if spin.side != 0.0 && checker.is_plane()? {
        let is = "curves shots out of the plane of a scenario in two dimensions";
        return checker.refuse(spec.side.site, is, "give vectors three components");
    }
    Ok(spin)
}
