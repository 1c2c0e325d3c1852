//! The keys of `target.track`, what is read without them, and the tables that refusals and warnings offer.

use std::fmt::Write;

use lobshot::{Results, Scenario};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::{gallery, load_files, snapshot};

/// The launches are half a second apart, and each shot arrives half a second later.
fn load(track: &str, keys: &str) -> Result<Scenario, String> {
    let scenario = format!(
        "world.up = 'z'\nweapon = {{ flight_time = 0.5, gravity = 10 }}\nfire.count = 3\n[target]\n{}",
        if keys.starts_with("track") {
            keys.into()
        } else {
            format!("track = {{ file = 'run.csv', {keys} }}")
        },
    );
    load_files(scenario.as_bytes(), "run.csv", track.as_bytes())
}

fn solved(track: &str, keys: &str) -> Results {
    load(track, keys).unwrap_or_else(|error| panic!("{keys}\n{track}\n{error}")).solve().unwrap()
}

/// Where the walker is at a time.
fn walker(t: f64) -> [f64; 3] {
    [10.25 + 2.0 * t, 5.5 - t, 1.125 + 0.5 * t]
}

fn on_the_ground(t: f64) -> [f64; 3] {
    [walker(t)[0], walker(t)[1], 0.0]
}

/// A header, and a row for each tenth of 3 s, which `row` makes from its index and the walker's place.
fn table(header: &str, row: impl Fn(u64, [f64; 3]) -> String) -> String {
    (0..=30).fold(format!("{header}\n"), |text, index| text + &row(index, walker(index as f64 / 10.0)) + "\n")
}

#[track_caller]
fn assert_path(track: &str, keys: &str, expected: impl Fn(f64) -> [f64; 3]) -> Vec<String> {
    let results = solved(track, keys);
    assert_eq!(results.shots.len(), 3);
    for shot in &results.shots {
        let wanted = expected(shot.fired_at + 0.5);
        let is_there = shot.aim_point.iter().zip(wanted).all(|(got, wanted)| (got - wanted).abs() < 1e-7);
        assert!(is_there, "{keys}: {:?}, not {wanted:?}\n{track}", shot.aim_point);
    }
    results.warnings
}

/// The table in a message.
fn offered(message: &str) -> &str {
    let start = message.find("track = {").unwrap_or_else(|| panic!("no table is offered in\n{message}"));
    message[start..].split(['`', '\n']).next().unwrap()
}

fn seconds(index: u64) -> f64 {
    index as f64 / 10.0
}

#[test]
fn these_need_no_keys() {
    let stamp = |index: u64| format!("13050310{}.{}659", 90 + index / 10, index % 10);
    let clock = |index: u64| format!("23:59:{}.{}", 50 + index / 10, index % 10);
    let pose = |index, [x, y, z]: [f64; 3]| format!("{} {x} {y} {z} 0 0 0.6 0.8", stamp(index));
    let tracks = [
        table("# a trajectory\n# timestamp tx ty tz qx qy qz qw", pose),
        table("# timestamp(s) tx ty tz qx qy qz qw c11 c12 c13", pose),
        table("t,x,y,z,w,spare,more", |index, [x, y, z]| format!("{},{x},{y},{z},1", seconds(index))),
        table(
            "t,bias_x [rad s^-1],bias_y [rad s^-1],p_body_x [m],p_body_y [m],p_body_z [m]",
            |index, [x, y, z]| format!("{},7,7,{x},{y},{z}", seconds(index)),
        ),
        table("t,x,y,z,gait\n,mm,mm,mm", |index, [x, y, z]| {
            format!("{},{x},{y},{z},{}", seconds(index), index % 2)
        }),
        table("time,x,y,z", |index, [x, y, z]| format!("2024-02-29 {},{x},{y},{z}", clock(index))),
        table("# time;z;y;x", |index, [x, y, z]| format!("2024-02-29T{}Z;{z};{y};{x}", clock(index))),
        table("", |index, [x, y, z]| format!("{}\t{x}\t{y}\t{z}", clock(index))),
        // The offset changes, as at the end of summer time, and the date with it.
        table("time,x,y,z", |index, [x, y, z]| {
            let date = if index < 7 {
                format!("2024-10-27T{}+01:00", clock(index))
            } else {
                format!("2024-10-28T{}+02:00", clock(index).replace("23:", "00:"))
            };
            format!("{date},{x},{y},{z}")
        }),
    ];
    for track in tracks {
        assert_eq!(assert_path(&track, "track = 'run.csv'", walker), [""; 0]);
    }
}

#[test]
fn the_newer_rules_change_no_file_that_the_first_release_read() {
    let plain = |index, [x, y, _]: [f64; 3]| format!("{} {x} {y}", seconds(index));
    let tracks = [
        table("# ty tx frame", plain),
        table("# t y x and whatever else is known", plain),
        table("t x[rad] y[rad]", plain),
        table("started,2024-05-01 10:00:00,60,1\nt,x,y", |index, place| {
            plain(index, place).replace(' ', ",")
        }),
        table("tx ty t enemy_x enemy_y", |index, place| format!("7 7 {}", plain(index, place))),
    ];
    for track in tracks {
        assert_path(&track, "track = 'run.csv'", on_the_ground);
    }
}

#[test]
fn a_stretch_starts_the_clock_and_ends_the_track() {
    let track = table("t,x,y,z", |index, [x, y, z]| format!("{},{x},{y},{z}", 100.0 + seconds(index)));
    assert_path(&track, "from = 0.75", |t| walker(t + 0.75));
    let warnings = assert_path(&track, "from = 0.3, to = 1.55", |t| walker((t + 0.3).min(1.55)));
    assert!(warnings[0].contains("ends at 1.25 s"), "{warnings:?}");
    assert_path(&track, "to = 99", walker);
}

#[test]
fn a_third_offset_lifts_a_map() {
    let track = table("t,x,y", |index, [x, y, _]| format!("{},{x},{y}", seconds(index)));
    assert_path(&track, "scale = [2, -1], offset = [1, 2, 3]", |t| {
        [2.0 * walker(t)[0] + 1.0, 2.0 - walker(t)[1], 3.0]
    });
}

#[test]
fn a_later_layer_adds_keys_to_a_bare_path() {
    let track = table("t,x,y,z", |index, [x, y, z]| format!("{},{x},{y},{z}", seconds(index)));
    assert_path(&track, "track = 'run.csv'\n[[variant]]\nname = 'late'\ntarget.track.from = 1", |t| {
        walker(t + 1.0)
    });
    assert_path(&track, "track = 'run.csv'\n[sweep]\nkey = 'target.track.from'\nvalues = [0.5]", |t| {
        walker(t + 0.5)
    });
}

/// The walker's columns are shuffled among others, between the rows of another walker, in any unit and frame.
#[test]
fn keys_read_any_layout() {
    for seed in 0..200 {
        let mut random = Pcg32::new(seed, 7);
        let mut below = |count: usize| random.next_u32() as usize % count;
        let mut order: Vec<usize> = (0..7).collect();
        (1..7).for_each(|index| order.swap(index, below(index + 1)));
        let names = ["when", "Who", "East (cm)", "north", "up", "note", "y"];
        let has_header = below(2) == 0;
        let separator = [",", ";", "\t", " | "][below(4)];
        let (pace, step, start) = [
            ("time_unit = 'ms'", 100, 1_700_000_000_000),
            ("time_unit = 'ns'", 100_000_000, 1_700_000_000_000_000_001),
            ("rate = 50", 5, 780_u64),
        ][below(3)];
        let [scale, offset] = [[0.25, 2.0, -4.0][below(3)], below(50) as f64];
        let (own, other, wanted) = [("6", "60", "6"), ("6.0", "7.0", "6"), ("ped", "car", "'ped'")][below(3)];

        let line = |cells: [String; 7]| {
            order.iter().map(|&index| cells[index].as_str()).collect::<Vec<_>>().join(separator)
        };
        let mut track = if has_header { line(names.map(String::from)) + "\n" } else { String::new() };
        for index in 0..=30 {
            let time = (start + step * index).to_string();
            let [x, y, z] = walker(seconds(index)).map(|value| format!("{:.6}", (value - offset) / scale));
            writeln!(
                track,
                "{}",
                line([
                    time.clone(),
                    other.into(),
                    "1.5".into(),
                    "2.5".into(),
                    "3.5".into(),
                    "a".into(),
                    "9".into()
                ])
            )
            .unwrap();
            writeln!(track, "{}", line([time, own.into(), x, y, z, "b".into(), "9".into()])).unwrap();
        }
        let mut column = |index: usize| match order.iter().position(|&other| other == index).unwrap() + 1 {
            _ if has_header && below(2) == 0 => {
                format!("'{}'", names[index].trim_end_matches(" (cm)").to_uppercase())
            }
            number => number.to_string(),
        };
        let [time, who, x, y, z] = [0, 1, 2, 3, 4].map(&mut column);
        let keys = format!(
            "time = {time}, {pace}, where = {{ {who} = {wanted} }}, position = [{x}, {y}, {z}], scale = {scale}, offset = [{offset}, {offset}, {offset}]"
        );
        assert_eq!(assert_path(&track, &keys, walker), [""; 0], "seed {seed}");
    }
}

#[test]
fn each_refusal_offers_a_table_that_reads_the_file_rightly() {
    // These rows are 30 to a second, which is the rate that is guessed.
    let frames = |header: &str, row: &dyn Fn(u64, [f64; 3]) -> String| {
        (0..=90)
            .fold(format!("{header}\n"), |text, index| text + &row(index, walker(index as f64 / 30.0)) + "\n")
    };
    let whole = |index, [x, y, z]: [f64; 3]| format!("{},{x},{y},{z}", seconds(index));
    let tracks = [
        table("", |index, [x, y, z]| format!("{} {x} {y} {z} 0 0 0 1", seconds(index))),
        table("", |index, [x, y, z]| format!("{} 3 {x} {y} {z}", seconds(index))),
        table("", |index, [x, y, z]| {
            format!("2023-09-04 15:59:0{}.{},{x},{y},{z},0,0", index / 10, index % 10)
        }),
        table("a,b,c,d", whole),
        table("#timestamp,x,y,z", |index, [x, y, z]| {
            format!("{},{x},{y},{z}", 1_403_715_524_907_143_168 + index * 100_000_000)
        }),
        table("timestamp,x,y,z", |index, [x, y, z]| {
            format!("{},{x},{y},{z}", 1_700_000_000_000 + index * 100)
        }),
        table("time,timestamp,x,y,z", |index, place| format!("{},{}", seconds(index), whole(index, place))),
        table("t,a_b,foe_x,foe_y,foe_z,pal_x,pal_y,pal_z", |index, [x, y, z]| {
            format!("{},1,{x},{y},{z},1,2,3", seconds(index))
        }),
        table("t,x (m),y (cm),z (mm)", |index, [x, y, z]| whole(index, [x, 100.0 * y, 1000.0 * z])),
        table("t,x,y,z", |index, place| {
            if index % 7 == 3 { format!("{},NaN,,", seconds(index)) } else { whole(index, place) }
        }),
        table("t,x,y,z", |index, place| whole(if index == 12 { 2 } else { index }, place)),
        table("id,t,x,y,z", |index, place| format!("4,{}", whole(index, place))) + "9,0,1,1,1\n9,0.1,2,2,2\n",
        frames("frame,id,x,y,z", &|index, [x, y, z]| format!("{},1,{x},{y},{z}", 101 + index)),
        frames("x,y,z", &|_, [x, y, z]| format!("{x},{y},{z}")),
        frames("date,x,y,z", &|index, [x, y, z]| format!("01/02/2024 10:00:0{},{x},{y},{z}", index / 30)),
    ];
    for track in tracks {
        let refusal = load(&track, "track = 'run.csv'").expect_err(&track);
        assert_path(&track, offered(&refusal), walker);
    }
    let thousands = table("t;x;y", |index, _| format!("{};1,{:03};0", seconds(index), 250 + index));
    let refusal = load(&thousands, "track = 'run.csv'").unwrap_err();
    assert_path(&thousands, offered(&refusal), |t| [1250.0 + 10.0 * t, 0.0, 0.0]);
    assert_path(&thousands, "decimal = ','", |t| [1.25 + 0.01 * t, 0.0, 0.0]);
}

#[test]
fn what_may_be_misread_is_warned_of() {
    let warned = |track: &str, words: &str| {
        let warnings = solved(track, "track = 'run.csv'").warnings;
        warnings
            .iter()
            .find(|warning| warning.contains(words))
            .unwrap_or_else(|| panic!("{warnings:?}"))
            .clone()
    };
    let doubled =
        table("t,x,y,z", |index, [x, y, z]| format!("{0},{x},{y},{z}\n{0},0,0,{index}", seconds(index)));
    assert!(
        assert_path(&doubled, "track = 'run.csv'", walker)[0]
            .contains("31 rows are left out, from line 3 on")
    );

    let two =
        table("t,id,x,y,z", |index, [x, y, z]| format!("{0},b,0,0,0\n{0},a,{x},{y},{z}", seconds(index)))
            + "3.1,a,0,0,0";
    assert_eq!(assert_path(&two, offered(&warned(&two, "two places")), walker), [""; 0]);

    let staggered = table("t,id,x,y,z", |index, [x, y, z]| {
        format!("{},a,{x},{y},{z}\n{}5,b,0,0,0", seconds(index), format_args!("{:.1}", seconds(index)))
    });
    assert_eq!(assert_path(&staggered, offered(&warned(&staggered, "back and forth")), walker), [""; 0]);

    let high = table("t,x,y,Altitude (m)", |index, [x, y, z]| format!("{},{x},{y},{z}", seconds(index)));
    assert_eq!(assert_path(&high, offered(&warned(&high, "is not read")), walker), [""; 0]);

    let row = |frame: u32| {
        format!(
            "{},{}",
            f64::from(frame) * 12.5,
            walker(f64::from(frame) / 80.0).map(|value| value.to_string()).join(",")
        )
    };
    let milliseconds = format!("time,x,y,z\n{}", (0..200).map(row).collect::<Vec<_>>().join("\n"));
    assert_eq!(assert_path(&milliseconds, offered(&warned(&milliseconds, "milliseconds")), walker), [""; 0]);

    let serial = table("time,x,y,z", |index, [x, y, z]| {
        format!("45356.{:018.0},{x},{y},{z}", seconds(index) / 86_400.0 * 1e18)
    });
    assert_eq!(assert_path(&serial, offered(&warned(&serial, "spreadsheet")), walker), [""; 0]);

    let with_id = table("", |index, [x, y, _]| format!("{} 2.0 {x} {y}", seconds(index)));
    assert_eq!(assert_path(&with_id, offered(&warned(&with_id, "looks like an id")), on_the_ground), [""; 0]);

    let frames = table("", |index, [x, y, z]| format!("{}.000 {x} {y} {z}", 3 * index));
    assert_eq!(assert_path(&frames, offered(&warned(&frames, "count frames")), walker), [""; 0]);

    let gap = table("t,x,y,z", |index, [x, y, z]| {
        if (11..19).contains(&index) { String::new() } else { format!("{},{x},{y},{z}", seconds(index)) }
    });
    warned(&gap, "a gap of 0.900 s from t = 1.00 s");
}

#[test]
fn a_sweep_cannot_have_a_file_read_without_end() {
    let swept = |steps: u32| {
        load(
            "t,x,y\n0,1,1\n9,2,2",
            &format!(
                "track = 'run.csv'\n[sweep]\nkey = 'target.track.from'\nfrom = 0\nto = 1\nsteps = {steps}"
            ),
        )
    };
    assert!(swept(400).is_ok() && swept(600).unwrap_err().contains("limit of 500 ways"));
}

#[test]
fn mistakes() {
    let cases = [
        "time = 'frme'",
        "time = 0",
        "time = 9",
        "time = 'row'",
        "position = ['x']",
        "position = ['x', 'x']",
        "rate = 25, time_unit = 'ms'",
        "time_unit = 'fortnights'",
        "rate = 25, where = { id = 5 }",
        "rate = 25, where = { kind = 5 }",
        "rate = 25, where = 5",
        "rate = 25, where = { id = [1, 2] }",
        "rate = 25, from = 5",
        "rate = 25, from = 2, to = 1",
        "rate = 25, scale = [1, 2, 3, 4]",
        "rate = 25, offset = 1",
        "fps = 25",
        "track = { rate = 25 }",
    ];
    let message = |keys: &str| load("frame,id,x,y\n1,1,5,6\n2,1,6,7\n3,2,6,7", keys).expect_err(keys);
    snapshot("mappings", &gallery(&cases, message));
}

#[test]
fn rows_are_counted_for_the_time_in_at_most_16_million_lines() {
    for end in ["\n", "\r"] {
        let track = format!("x,y{end}9,8{end}7,6{}", end.repeat(16_000_000));
        let message = load(&track, "time = 'row', rate = 60").unwrap_err();
        assert!(message.contains("limit of 16,000,000 lines"), "{message}");
    }
}
