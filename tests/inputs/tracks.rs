//! Tracks as loggers and spreadsheets write them.

use lobshot::Scenario;

use crate::{gallery, load_files, snapshot, utf16};

fn load(track: &[u8]) -> Result<Scenario, String> {
    let scenario = "weapon = { flight_time = 0.25, gravity = 10 }\ntarget.track = 'run.csv'\nfire = { count = 7, every = 0.25 }";
    load_files(scenario.as_bytes(), "run.csv", track)
}

/// Where the target is at 0.25 s, 0.5 s and so on.
fn path(track: &[u8]) -> Vec<Vec<f64>> {
    let scenario = load(track).unwrap_or_else(|error| panic!("{}\n{error}", String::from_utf8_lossy(track)));
    scenario.solve().unwrap().shots.into_iter().map(|shot| shot.aim_point).collect()
}

const CLEAN: &str = "t,x,y\n0,1000.5,0\n0.5,1010.5,-2\n1.5,1050.5,6\n";
const PATH: [[f64; 2]; 7] = [
    [1005.5, -1.0],
    [1010.5, -2.0],
    [1020.5, 0.0],
    [1030.5, 2.0],
    [1040.5, 4.0],
    [1050.5, 6.0],
    [1050.5, 6.0],
];

fn assert_all_clean(tracks: &[String]) {
    for track in tracks {
        assert_eq!(path(track.as_bytes()), PATH, "{track}");
    }
}

fn headed(header: &str) -> String {
    CLEAN.replace("t,x,y", header)
}

#[test]
fn any_separator_and_decimal_mark() {
    let with_commas = |separator: &str| CLEAN.replace(',', separator).replace('.', ",");
    let quoted = |text: String| text.lines().map(|line| format!("\"{line}\"\n")).collect::<String>();
    assert_all_clean(
        &[",", ", ", " , ", ";", "; ", "\t", ",\t", " ", "   ", " \t", "|", " | "]
            .map(|one| CLEAN.replace(',', one)),
    );
    assert_all_clean(&[";", "\t", " "].map(with_commas));
    assert_all_clean(&["\",\"", "\", \"", "\";\"", "\" \""].map(|one| quoted(CLEAN.replace(',', one))));
    assert_all_clean(&[
        quoted(with_commas("\";\"")).replace(';', ","),
        with_commas(";").replace("10", "1.0").replace("1.01.0", "1.010"),
        with_commas(";").replace(";10", ";1\u{a0}0"),
        CLEAN.replace(',', ";").replace(";10", ";1,0"),
        "t;x;y\n0,000;1000,500;0,000\n0,500;1010,500;-2,000\n1,500;1050,500;6,000".into(),
        "t,x,y\n0e0,1.0005E+3,+0\n.5,1010.50,−2.\n15e-1,1.050500000000000000e+03,6".into(),
    ]);
}

#[test]
fn any_encoding_and_line_end() {
    assert_all_clean(
        &["\r\n", "\r", "\r\r\n", "\n\n", ",\n", "  \n", "\n,,\n"].map(|end| CLEAN.replace('\n', end)),
    );
    let marked = format!("\u{feff}{CLEAN}");
    assert_all_clean(&[marked.clone(), format!("\u{feff}{marked}"), format!("{CLEAN}\u{1a}")]);
    for text in [CLEAN, &marked] {
        assert_eq!(path(&utf16(text, u16::to_le_bytes)), PATH);
        assert_eq!(path(&utf16(text, u16::to_be_bytes)), PATH);
    }
}

#[test]
fn windows_1252_keeps_its_meaning() {
    let titled = [b"H\xf6he \xfcber Grund\n", CLEAN.as_bytes()].concat();
    assert_eq!(path(&titled), PATH);
    // In this encoding B5 is `µ`, and A0 is a no-break space.
    assert_eq!(path(b"t [\xb5s],x,y\n0,1000.5,0\n500000,1010.5,-2\n1500000,1050.5,6"), PATH);
    assert_eq!(path(b"t;x;y\n0;1\xa0000,5;0\n0,5;1\xa0010,5;-2\n1,5;1\xa0050,5;6"), PATH);
}

/// The clean track with a column of notes, which starts with `first` and `second`.
fn with_notes(separator: &str, first: &str, second: &str) -> String {
    let rows = [
        ["t", "x", "y", "note"],
        ["0", "1000.5", "0", first],
        ["0.5", "1010.5", "-2", second],
        ["1.5", "1050.5", "6", "end"],
    ];
    rows.map(|row| row.join(separator)).join("\n")
}

#[test]
fn a_quoted_cell_may_follow_a_space_and_hold_separators_and_line_breaks() {
    for separator in [",", ", ", " , ", ",\t", "; ", " | ", "\t", "  "] {
        let holds_separator = format!("\"a{separator}b\"");
        let holds_row = format!("\"a\n{}\n\"\"b\"\"\"", ["0.75", "9", "9"].join(separator));
        assert_all_clean(&[with_notes(separator, &holds_separator, &holds_row)]);
    }
}

#[test]
fn a_stray_quote_hides_no_row() {
    for separator in [",", ", ", ";", "\t", " "] {
        assert_all_clean(&[
            with_notes(separator, "\"unclosed", "plain"),
            with_notes(separator, "\"unclosed", "5\"shell"),
            with_notes(separator, "\"unclosed", "\"closed\""),
            with_notes(separator, "\"half\"quoted", "5\""),
        ]);
    }
    assert_all_clean(&[
        format!("\"My run\n{CLEAN}"),
        CLEAN.replace("\n0.5", "\n# quotes,\"open\n0.5").replace("\n1.5", "\n% and close\"\n1.5"),
    ]);
}

#[test]
fn any_run_of_blanks_is_one_separator() {
    assert_all_clean(&[
        "  t \t x\t\ty\n    0   1000.5\t 0  \n  0.5\t1010.5  -2\n\t1.5 1050.5 \t 6\t".into(),
        "# Time [s]   X [m]   Y [m]\n0 1000.5 0\n0.5 1010.5 -2\n1.5 1050.5 6".into(),
    ]);
}

#[test]
fn titles_comments_and_no_header() {
    assert_all_clean(
        &[
            "",
            "My run",
            "# recorded at 60 fps, on 2 laps, in 3 parts",
            "sep=,\nt,x,y",
            "Run 3, 2024-05-01\n\nfps,60\norigin,0,0,0\nt,x,y",
            "# the time, x, y\n\"An \"\"odd\"\" title\n// more\nt,x,y\n---,---,---",
            "# t,x,y",
        ]
        .map(headed),
    );
    assert_all_clean(&[
        CLEAN.replace("\n0.5", "\n# it turns here\n0.5"),
        "# y x t\n0 1000.5 0\n-2 1010.5 0.5\n6 1050.5 1.5".into(),
        "0;1000,5;0\n0,5;1010,5;-2\n1,5;1050,5;6".into(),
        "0 1000,5 0\n0,5 1010,5 -2\n1,5 1050,5 6".into(),
        format!("```csv\n{CLEAN}```"),
    ]);
}

#[test]
fn columns_are_found_by_name() {
    assert_all_clean(
        &[
            "T,X,Y",
            "Time (s),X (m),Y (m)",
            "time [s],pos_x,pos_y",
            "timestamp,position.x,position.y",
            "gameTime,posX,posY",
            "seconds,xpos,ypos",
            "t/s,x/px,y/px",
            "Zeit,px,py",
            "elapsed_sec,enemy_x,enemy_y",
            "\"Time\n(s)\",Position (x),Position (y)",
        ]
        .map(headed),
    );
    assert_all_clean(&[
        "y,note,t,x\n0,\"a, \"\"b\"\"\nc\",0,1000.5\n-2,,0.5,1010.5\n6,5\" shell,1.5,1050.5".into(),
        ",frame,delta_time,time,vel_x,vel_y,x,y,rot_z\n0,1,9,0,7,7,1000.5,0,3\n1,2,9,.5,7,7,1010.5,-2,3\n2,3,9,1.5,7,7,1050.5,6,".into(),
        "t,player_x,player_y,target_x,target_y\n0,1,1,1000.5,0\n0.5,1,1,1010.5,-2\n1.5,1,1,1050.5,6".into(),
        "Time (s)  X (m)  Y (m)  note\n0  1000.5  0\n0.5  1010.5  -2  turn\n1.5  1050.5  6".into(),
    ]);
    assert_all_clean(&[
        "Run 3\nTime\tNote\tPos X\tPos Y\n0\tlap 1\t1000.5\t0\n0.5\t\t1010.5\t-2\n1.5\tlap 2\t1050.5\t6"
            .into(),
    ]);
    assert_eq!(path(b"z,t,y,x\n1,0,2,30\n5,1,2,30")[0], [30.0, 2.0, 2.0]);
    assert_eq!(path(b"0,30,2,1\n1,30,2,5")[0], [30.0, 2.0, 2.0]);
}

#[test]
fn a_stated_unit_is_honoured_and_large_times_keep_every_digit() {
    let timed = |(header, [first, second, third]): (&str, [&str; 3])| {
        format!("{header}\n{first},1000.5,0\n{second},1010.5,-2\n{third},1050.5,6")
    };
    assert_all_clean(
        &[
            ("timestamp_ms,x,y", ["0", "500", "1500"]),
            ("Time (mS),x,y", ["-100", "400", "1400"]),
            ("timeMs,x,y", ["20.25", "520.25", "1520.25"]),
            ("millis,x,y", ["1700000000123", "1700000000623", "1700000001623"]),
            ("time,x,y\nms,m,m", ["0", "500", "1500"]),
            ("t [µs],x,y", ["7", "500007", "1500007"]),
            ("t_ns,x,y", ["1700000000000000001", "1700000000500000001", "1700000001500000001"]),
            ("time,x,y", ["1700000000.123456789", "1700000000.623456789", "1.700000001623456789e9"]),
        ]
        .map(timed),
    );
    assert_eq!(path(b"time (min),x,y\n0,40,0\n1,280,0")[0], [41.0, 0.0]);
    // These three times are one and the same `f64`.
    assert_eq!(
        path(b"t_ns,x,y\n1700000000000000001,1,0\n1700000000000000002,2,0\n1700000000000000003,9,0")[0],
        [9.0, 0.0]
    );
}

#[test]
fn a_repeated_row_is_one_row() {
    assert_all_clean(&[CLEAN.replace("\n0.5,", "\n0.50,1010.5,-2.0\n0.5,"), format!("{CLEAN}1.5,1050.5,6")]);
    assert_eq!(path(b"t,x,y\n5,30,4"), [[30.0, 4.0]; 7]);
}

#[test]
fn mistakes() {
    let cases = [
        "",
        "t,x,y",
        "t,x,y\n0,1,2\n2,1,2\n1,1,2\n3,1,2",
        "t,x,y\n3,1,2\n2,1,2\n1,1,2\n0,1,2",
        "t,x,y\n0,1,2\n0,1,3\n0,1,4",
        "t,x,y\n0,1,2\n1,,2\n2,1\n3,1,2,4\n4,NaN,2\n#N/A,1,2\n6,1,2 m\n7,1e30,2\nTotal,7,14",
        "t,x,y,health\n0,1,2,100\n1,2,100",
        "t,x,y\n0,5,450,25,10,5\n1,5,460,25,12,5",
        "t;x;y\n0;1,250;2\n1;1,500;2",
        "t;x;y\n0,5;1.250;2\n1,5;990;2",
        "t,x,y\n0,\"1,2\n1,1,2",
        "t,x,y\n30:01,1,2\n30:02,1,2",
        "timestamp,x,y\n1700000000000,1,2\n1700000000033,1,2",
        "frame,x,y\n0,1,2",
        "time (frames),x,y\n0,1,2",
        "time,timestamp,x,y\n0,0,1,2",
        "t,x,z\n0,1,2",
        "a,b,c\n0,1,2",
        "t,player_x,player_y,enemy_x,enemy_y\n0,1,2,3,4",
        "t,x (m),y (cm)\n0,1,2",
        "0,1,2,3,4\n1,1,2,3,4",
        "0,1\n1,1,2\n2,1,2",
        "O,1,2\n1,1,2",
        "PK\u{3}\u{4}",
    ];
    let message = |track: &str| load(track.as_bytes()).expect_err(track);
    snapshot("tracks", &gallery(&cases, message).replace(['\u{3}', '\u{4}'], "·"));
}

#[test]
fn a_missing_file_or_a_folder_is_reported_at_its_key() {
    for (name, says) in [("gone.csv", "scenario's folder"), (".", "not a file")] {
        let text = format!("weapon = {{ speed = 1, gravity = 0 }}\ntarget.track = '{name}'");
        let message = load_files(text.as_bytes(), "unused", b"").unwrap_err();
        assert!(message.contains("scenario.toml:2:16") && message.contains(says), "{message}");
    }
}
