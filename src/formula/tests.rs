use super::bounds::Bounds;
use super::jet::Jet;
use super::parse::parse;

fn value(text: &str, t: f64) -> f64 {
    parse(text, &["t"], &[]).unwrap().evaluate(&|_| t)
}

/// Between them, these use every operation.
const VARIED: [&str; 9] = [
    "sin(3*t) * cos(t) - tan(t/4)",
    "asin(t/5) + acos(t/6) * atan(t)",
    "sqrt(t + 1) / (t + 2) + ln(t + 1) * exp(-t)",
    "abs(t - 1.05) + min(t, 2.05) - max(t^2, 3)",
    "atan2(sin(2*t), cos(t) - 0.2)",
    "(t + 1)^t + (t - 2)^3 + 2^-t",
    "(3*t) % 1.7 + floor(t + 0.05) * sign(t - 1.55)",
    "clamp(t*t, 1.1, 4.1)",
    "sqrt(0) + t^1",
];

#[test]
fn follows_the_usual_rules() {
    for (text, expected) in [
        ("-t^2", -9.0),
        ("2^3^2", 512.0),
        ("1/2", 0.5),
        ("1e3 + 1E-1", 1000.1),
        ("2^-1", 0.5),
        ("8 - 2 - 1", 5.0),
        ("-1 % 3", 2.0),
        ("2 * −t", -6.0),
        ("CLAMP(T, 0, 2) + sign(0)", 2.0),
    ] {
        assert_eq!(value(text, 3.0), expected, "{text}");
    }
}

#[test]
fn derivatives_match_finite_differences() {
    let h = 1e-4;
    for text in VARIED {
        for t in [0.3, 0.9, 1.4, 2.2, 2.9] {
            let jet = parse(text, &["t"], &[]).unwrap().evaluate(&|_| Jet::time(t));
            let before = value(text, t - h);
            let here = value(text, t);
            let after = value(text, t + h);
            assert_eq!(jet.value, here);
            assert!((jet.first - (after - before) / (2.0 * h)).abs() < 1e-4, "{text} at {t}");
            assert!((jet.second - (after - 2.0 * here + before) / (h * h)).abs() < 1e-3, "{text} at {t}");
        }
    }
}

#[test]
fn bounds_hold_every_value_and_slope() {
    for text in VARIED {
        for (from, to) in [(0.0, 3.0), (0.1, 0.2), (1.0, 1.1), (1.5, 1.7), (2.0, 2.6)] {
            let bounds = parse(text, &["t"], &[]).unwrap().evaluate(&|_| Bounds::time(from, to));
            let step = (to - from) / 200.0;
            for t in (0..200).map(|i| from + step * f64::from(i)) {
                let slope = (value(text, t + step) - value(text, t)) / step;
                for (range, x) in [(bounds.value, value(text, t)), (bounds.slope, slope)] {
                    assert!(range.low - 1e-9 <= x && x <= range.high + 1e-9, "{text} at {t}: {x} {range:?}");
                }
            }
        }
    }
}

#[test]
fn depth_is_limited_and_length_is_not_depth() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(value(&nested(64), 0.0), 1.0);
    assert!(parse(&nested(65), &[], &[]).unwrap_err().message.contains("64 levels"));
    assert_eq!(value(&["1"; 2000].join("+"), 0.0), 2000.0);
    assert!(parse(&["1"; 2100].join("+"), &[], &[]).unwrap_err().message.contains("4 KiB"));
}
