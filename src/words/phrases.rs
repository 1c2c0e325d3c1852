//! The table of phrases. A `{name}` is a field that [`Words::fill`](super::Words::fill) is given.

macro_rules! phrases {
    ($($section:literal { $($phrase:ident = $english:literal,)* })*) => {
        /// Something that a figure can say.
        #[derive(Clone, Copy, Debug)]
        pub(crate) enum Phrase {
            $($($phrase,)*)*
        }

        impl Phrase {
            pub const ALL: &[Self] = &[$($(Self::$phrase,)*)*];

            pub fn english(self) -> &'static str {
                const ENGLISH: &[&str] = &[$($($english,)*)*];
                ENGLISH[self as usize]
            }
        }

        /// The phrases, under headings that say where they are used.
        #[cfg(feature = "cli")]
        pub(crate) const SECTIONS: &[(&str, &[Phrase])] = &[$(($section, &[$(Phrase::$phrase,)*]),)*];
    };
}

impl Phrase {
    /// Its key in `[words]`. Files have these, so a phrase keeps its name and its fields for ever.
    pub fn key(self) -> String {
        let mut key = String::new();
        for letter in format!("{self:?}").chars() {
            if letter.is_uppercase() && !key.is_empty() {
                key.push('_');
            }
            key.push(letter.to_ascii_lowercase());
        }
        key
    }
}

phrases! {
    "Units." {
        WithUnit = "{number} {unit}",
        SecondUnit = "s",
        DegreeUnit = "°",
        PercentUnit = "%",
        SpeedUnit = "{unit}/s",
        AccelerationUnit = "{unit}/s²",
    }

    "The title, when the author gives none." {
        StationaryTitle = "Aiming at a stationary target",
        MovingTitle = "Aiming at a moving target",
        UntargetedTitle = "Where the shot lands",
    }

    "The line of parameters." {
        Speed = "speed {speed} {unit}/s",
        Pitch = "pitch {pitch}°",
        FlightTime = "flight time {time} s",
        Apex = "apex {apex} {unit}",
        LeastSpeed = "least speed",
        PitchRange = "pitch {low}° to {high}°",
        ArrivalRange = "arrival {low}° to {high}°",
        FakedParabola = "faked parabola",
        Gravity = "gravity {gravity} {unit}/s²",
        NoGravity = "no gravity",
        LinearDrag = "linear drag {drag}",
        QuadraticDrag = "quadratic drag {drag}",
        Ticks = "{rate} ticks/s",
        TicksKeeping = "{rate} ticks/s, keeping {keep}",
        EngineTicks = "{engine} at {ticks}",
        Barrel = "barrel {barrel} {unit}",
        Thrust = "thrust {thrust} {unit}/s²",
        TimedThrust = "thrust {thrust} {unit}/s² for {time} s",
        MaxSpeed = "at most {speed} {unit}/s",
        BackLift = "backspin {lift}",
        TopLift = "topspin {lift}",
        SideLift = "sidespin {lift}",
        WindSpeed = "wind {speed} {unit}/s",
        WeaponSpeed = "weapon moving at {speed} {unit}/s",
        MovingWeapon = "weapon on the move",
        TurnRate = "turning {rate}°/s",
        Spread = "spread {spread}°",
        FirstClearShot = "first clear shot",
        AssumingTextbook = "aimed by the textbook",
        Assuming = "aimed for {parameters}",
        Ignoring = "the aim ignores {parameters}",
        NamedPredictor = "{name} predictor",
        Noise = "noise {length}",
        Latency = "latency {time} s",
        SteppingBy = "stepping by {time} s",
        OneIteration = "{count} iteration",
        Iterations = "{count} iterations",
        HeadingMethod = "heading method",
        AimedByCommand = "aimed by a command",
        AimedByLog = "shots from a log",
        LeadFactor = "lead × {lead}",
        SeenFromAbove = "seen from above",
        SweptRange = "{name} from {from} to {to}",
    }

    "Above a panel." {
        WorstLaunch = "Launch {number} of {count}, the worst, fired at {time}",
        WorstLaunchBriefly = "Launch {number}, the worst",
        ChosenLaunch = "Launch {number} of {count}, fired at {time}",
        ChosenLaunchBriefly = "Launch {number} of {count}",
        SweptValue = "{name} {value}",
        LaunchTime = "launch time",
    }

    "The shots and their outcomes, in labels, the legend and the alternative text." {
        Optimal = "Optimal",
        Lob = "Lob",
        Other = "Other",
        Given = "Shot",
        NoShot = "No shot",
        NoShotBecause = "No shot —",
        VariantSentence = "{name}.",
        OutcomeSentence = "{name}: {outcome}.",
        NoteSentence = "{text}.",
        NoteOfRun = "{name}: {text}",
        Comma = ", ",
        Yaw = "yaw {yaw}",
        PitchAndYaw = "pitch {pitch}, yaw {yaw}",
        AnglesAtSpeed = "{angles} at {speed} {unit}/s",
        HitsAt = "hits at {time}",
        LandsAt = "lands {length} away, at {time}",
        StillFlying = "is still flying at {time}, {length} away",
        StoppedByGround = "stopped by the ground at {time}",
        BlockedAt = "blocked at {time}",
        MissesBy = "misses by {length}",
        MissesLedTooFar = "misses by {length}, led too far",
        MissesLedTooLittle = "misses by {length}, led too little",
        HitCount = "{hits} of {count} hit",
        HitShare = "{hits}/{count}",
        UnsolvedCount = "{count} had no shot",
        ThisLaunch = "this one: {outcome}",
        NoneBecause = "none: {reason}",
        AtFirstLaunch = "{reason} (at the first launch)",
        OneMoreIntercept = "{count} more intercept",
        MoreIntercepts = "{count} more intercepts",
    }

    "The reasons why there is no shot." {
        NoLob = "this weapon has no lob",
        WorkLimit = "the search reached its limit on work, so intercepts may be missing",
        NoPrediction = "the predicted path has no value at {time}",
        OnlyOneIntercept = "there is only one intercept within {time}",
        ArcsMerge = "the two arcs merge at maximum range",
        NeverSooner = "no guess up to {time} was later than the shot's arrival",
        AimPointAtWeapon = "the aim point is at the weapon",
        TargetAtWeapon = "the target is at the weapon",
        LeadOutOfRange = "with this `lead`, the aim point is out of range",
        OutOfRangeAtLaunch = "the method gives up: the target is out of range at the launch",
        GuessOutOfRange = "the method gives up: its guess at {time} is out of range",
        PitchCannotReach = "no speed reaches the target at a pitch of {pitch} within {time}",
        TooMuchDrag = "no speed overcomes the drag in {time}",
        NoSpeedArrives = "no speed gets there in {time}",
        NoSpeedReaches = "no speed reaches the target within {time}",
        ApexCannotReach = "no shot that peaks at {length} comes down on the target",
        PitchOutside = "it needs a pitch of {pitch}, outside {low}° to {high}°",
        ArrivalOutside = "it arrives at {pitch}, outside {low}° to {high}°",
        HeldFire = "the command held its fire",
        WouldBeStopped = "it would be stopped at {time}",
        OutOfRange = "out of range",
        OutOfRangeWithin = "out of range within {time}",
        AsPredicted = "{range} as predicted",
        NeedsSpeed = "{range}: it needs a speed of {needed} {unit}/s, not {speed}",
        NeedsUnknownSpeed = "{range}; the search for the speed that it needs reached its limit on work",
        NoSpeedHelps = "{range}: no shot meets the target within {time}",
    }

    "The clock." {
        AtPlayback = "at {playback}× speed",
        Aiming = "aiming",
    }

    "The world views." {
        SideHeading = "From the side",
        TopHeading = "From above",
        ThreeDHeading = "In three dimensions",
        Pointing = "{name} {arrow}",
        AlongLineOfFire = "along the line of fire",
        Target = "Target",
        Prediction = "Prediction",
        AimPoint = "Aim point",
        Observations = "Observations",
        DotInterval = "a dot every {time} s",
        Velocity = "velocity",
        StartsHere = "starts here",
        PredictedLabel = "predicted",
        AimLabel = "aim",
        SeenLabel = "seen",
        LeadLabel = "lead {length}",
        Stretched = "heights stretched × {factor}",
        StretchedBriefly = "heights × {factor}",
        BlockedLabel = "blocked",
        HitLabel = "hits",
        MissLabel = "miss {length}",
        RangeLabel = "range {length}",
        LedTooFar = "led too far",
        LedTooLittle = "led too little",
        LedTooFarBy = "led {length} too far",
        LedTooLittleBy = "led {length} too little",
        ReachLabel = "reach",
        DeadZoneLabel = "dead zone",
        AssumedFlight = "Assumed flight",
        AssumedLabel = "assumed",
        WouldHitLabel = "would have hit",
        WouldHitAtLabel = "would have hit, at {pitch}",
        BurnoutLabel = "burnout",
        WeaponVelocity = "weapon",
        BarrelVelocity = "barrel",
        ShotVelocity = "shot",
        WindLabel = "wind",
    }

    "The timeline." {
        TimelineHeading = "Position over time",
        TimelineDetail = "with each launch’s prediction",
        AxisOverTime = "{axis} over time",
        Thinned = "1 launch in {stride} is marked",
        TruePath = "True path",
        Worst = "Worst",
        NumberedLaunch = "Launch {number}",
        PlayedLaunch = "Launch played",
        HitRadius = "Hit radius",
        Hit = "Hit",
        Miss = "Miss",
    }

    "The scatter view." {
        ScatterHeading = "Where each shot was, from the target",
        ScatterHeadingBriefly = "From the target",
        AheadLabel = "ahead",
        BehindLabel = "behind",
        ShortLabel = "short",
        BeyondLabel = "beyond",
        LeftLabel = "left",
        RightLabel = "right",
        HighLabel = "high",
        LowLabel = "low",
        OutsideTurnLabel = "outside the turn",
        OutsideTurnBriefly = "outside",
        InsideTurnLabel = "inside",
        Bias = "bias {length}",
        ScatterSpread = "spread {length}",
        UnfiredCount = "{count} with no shot",
        BiasEntry = "Bias",
        SpreadEntry = "Spread",
        OffTheScale = "Off the scale",
    }

    "The error view." {
        PredictionError = "Prediction error",
        ErrorDetail = "against how far ahead it looks",
        Median = "Median",
        HighPercentile = "95th percentile",
        RadiusLabel = "hit radius {length}",
        RadiusBriefly = "hit radius",
        SmallestRadiusLabel = "smallest hit radius {length}",
        TypicalFlightLabel = "typical flight {time}",
    }

    "Sweeps." {
        Against = "{quantity} against {key}",
        AgainstBoth = "{quantity}: {across} across, {up} up",
        MedianOf = "median {quantity}",
        NoShotAnywhere = "No value has a shot. At {point}: {reason}",
        NoShotLabel = "no shot",
        NoLobEdge = "No lob",
        NoOptimalEdge = "No optimal shot",
        LobNotChosen = "The lob is not chosen",
        OptimalNotChosen = "The optimal shot is not chosen",
        Below = "below {value}",
        Above = "above {value}",
        LacksWith = "{lack} with {key} {side}",
        AtLaunch = "at launch",
        TargetOnArrival = "Target when a shot arrives",
        MergeThen = "{lack}, where the two arcs merge",
        MergeLabel = "merge at {value}",
        StartLabel = "starts at {value}",
        EndLabel = "ends at {value}",
        BestLabel = "best at {value}",
        FarthestLabel = "farthest at {value}",
        BestSentence = "{best}: {result}",
        Band = "{low}–{high}",
        BlankCells = "blank: no shot",
        BlankCellsNotChosen = "blank: not chosen",
        PlottedPitch = "pitch",
        PlottedYaw = "yaw",
        PlottedSpeed = "speed",
        PlottedFlightTime = "flight time",
        PlottedRange = "range",
        PlottedApex = "apex",
        PlottedArrivalSpeed = "arrival speed",
        PlottedArrivalPitch = "arrival pitch",
        PlottedAimError = "aim error",
        PlottedMiss = "miss",
        PlottedPitchError = "pitch error",
        PlottedYawError = "yaw error",
        PlottedHitRate = "hit rate",
    }

    "The search view." {
        SearchHeading = "How the aim is found",
        SearchFailed = "No shot: {reason}.",
    }

    "The search view of the `exact` and `stepping` methods." {
        GuessChart = "The shot’s time against the guess",
        GuessChartBriefly = "Time against guess",
        NextGuess = "On to the next guess…",
        OnlyArc = "shot",
        LowArc = "low arc",
        HighArc = "high arc",
        GuessIsIntercept = "Guess {guess}: the {arc} takes {time}, just as long. That is an intercept.",
        GuessIsLate = "Guess {guess}: at last the {arc} takes no longer than that ({time}). Aim there.",
        GuessUnreachable = "Guess {guess}: the target will be out of range then.",
        GuessTried = "Guess {guess}: to reach the target then, {trials}.",
        ArcTakes = "the {arc} takes {time}",
        BothArcs = "{first} and {second}",
        ExactSummary = "A shot that takes just as long as the guess is a hit.",
        SteppingSummary = "Aim at the first guess that the shot can keep up with.",
        TooFar = "too far",
        DiagonalLabel = "time = guess",
    }

    "The search view of the `iterate` method." {
        RoundsChart = "The gap after each round",
        RoundsChartBriefly = "Gap by round",
        AimPoints = "Aim points",
        FirstRound = "Round {number}: aim where the target is now. {result}",
        LaterRound = "Round {number}: aim where the target will be at {guess}. {result}",
        RoundResult = "The shot takes {time}, and ends {length} from it.",
        RoundUnreachable = "That is out of range.",
        RoundsSummary = "Each round aims where the target will be when the last round’s shot would arrive.",
    }

    "The search view of the `heading` method." {
        FactorChart = "The factor 1 + cos θ against θ",
        FactorChartBriefly = "1 + cos θ against θ",
        LineOfSight = "line of sight",
        PlainLead = "plain lead {length}",
        SightStep = "A shot along the line of sight takes {time}.",
        LeadStep = "In that time the target moves {length}: the plain lead.",
        AngleStep = "It moves at θ = {angle} to the line of sight, so the factor is 1 + cos θ = {factor}.",
        AimStep = "{summary} Aim there.",
        HeadingSummary = "The lead is {plain} × (1 + cos {angle}) ≈ {length}.",
        ThetaLabel = "θ = {angle}",
        FactorLabel = "× {factor}",
        FleeingLabel = "fleeing",
        CrossingLabel = "crossing",
        ChargingLabel = "charging",
    }

    "The player's controls." {
        Play = "Play",
        Pause = "Pause",
        PlayOrPause = "Play or pause",
        StepBack = "Step back",
        StepForward = "Step forward",
        TimeControl = "Time",
        SpeedControl = "Speed",
        ThemeControl = "Theme",
        AutoTheme = "Auto",
        LightTheme = "Light",
        DarkTheme = "Dark",
        Redrawing = "Redrawing…",
        TimeReading = "t = {time}",
        FiresIn = "fires in {time}",
        RestartsIn = "restarts in {time}",
        EndsIn = "ends in {time}",
        SpaceKey = "Space",
        ShiftKey = "Shift",
        HomeKey = "Home",
        EndKey = "End",
        PlayHelp = "{keys} play",
        StepHelp = "{keys} step, ten with {shift}",
        JumpHelp = "{keys} jump",
        SpeedHelp = "{keys} speed",
        ThemeHelp = "{keys} theme",
    }

    "A live figure's controls, and what a screen reader calls its handles." {
        Reset = "Reset",
        DragHelp = "Drag any ring",
        NudgeHelp = "The arrow keys move it",
        DefaultValue = "default",
        TargetHandle = "target",
        VelocityHandle = "target's velocity",
        WeaponHandle = "weapon",
        WaypointHandle = "waypoint {number}",
        ObstacleHandle = "obstacle {number}",
    }

    "The player's tables. Their other headings are the names of what a sweep can plot." {
        Results = "Results",
        FirstRows = "These are the first {shown} of {count} rows.",
        WorstRows = "These are the {shown} of {count} rows that miss by most.",
        Launches = "Launches",
        ChooseLaunch = "Choose a row, or a point in the figure, to play that launch. Choose it again to go back.",
        LaunchColumn = "launch",
        VariantColumn = "variant",
        FiredColumn = "fired",
        ShotColumn = "shot",
        ArcColumn = "arc",
        FlightColumn = "flight",
        AimPointColumn = "aim point",
        OutcomeColumn = "outcome",
        ReasonColumn = "reason",
        OptimalCell = "optimal",
        LobCell = "lob",
        OtherCell = "other",
        GivenCell = "given",
        LowCell = "low",
        HighCell = "high",
        HitCell = "hit",
        BlockedCell = "blocked",
        MissCell = "miss",
        LandedCell = "landed",
    }
}
