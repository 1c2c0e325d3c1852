//! Words and numbers as people read them.

/// Users' text on one line, without the characters that XML forbids or that steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    let forbidden = |c: char| {
        c.is_control()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    let mut line = String::with_capacity(text.len());
    line.extend(text.chars().map(|c| if c.is_whitespace() { ' ' } else { c }).filter(|&c| !forbidden(c)));
    line
}

/// Text as a string in TOML, whose escapes include those of JSON.
pub(crate) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// A measured quantity, to three significant digits or the nearest whole number.
pub(crate) fn rounded(value: f64) -> String {
    significant(value, 3)
}

/// A quantity that the user chose, so without the zeros that would claim precision.
pub(crate) fn trimmed(value: f64) -> String {
    let text = significant(value, 6);
    let (digits, exponent) = text.split_at(text.find('e').unwrap_or(text.len()));
    let digits =
        if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits };
    format!("{digits}{exponent}")
}

/// A lower limit, rounded up so that the printed number is itself enough.
pub(crate) fn at_least(value: f64) -> String {
    // A value that is round but for the arithmetic's error must not be raised by a whole step.
    const SLACK: f64 = 1e-6;
    let fourth_digit = 10_f64.powf(value.log10().floor() - 3.0);
    trimmed((value / fourth_digit - SLACK).ceil() * fourth_digit)
}

/// A number of seconds: to the hundredth where a reader thinks in those, and otherwise rounded.
pub(crate) fn duration(time: f64) -> String {
    if (1.0..1e4).contains(&time.abs()) { format!("{time:.2}") } else { rounded(time) }
}

/// A time, with its unit.
pub(crate) fn seconds(time: f64) -> String {
    format!("{} s", duration(time))
}

/// A number with exactly this many decimals, never "-0.00".
pub(crate) fn fixed(value: f64, decimals: usize) -> String {
    let scale = 10_f64.powi(decimals as i32);
    format!("{:.decimals$}", (value * scale).round() / scale + 0.0)
}

/// The same as `format!("{value:.decimals$}")`, which is slow for the round numbers of clocks and axes.
pub(crate) fn with_decimals(value: f64, decimals: usize) -> String {
    /// Up to these, a count of last decimals is exact, and far enough from a half to be rounded alike.
    const MOST_DECIMALS: usize = 9;
    const MOST_UNITS: f64 = 1e12;
    const NEAR: f64 = 0.25;
    let units_in_one = 10_u64.pow(decimals.min(MOST_DECIMALS) as u32);
    let scaled = value.abs() * units_in_one as f64;
    if !(decimals <= MOST_DECIMALS && scaled < MOST_UNITS && (scaled - scaled.round()).abs() < NEAR) {
        return format!("{value:.decimals$}");
    }
    let mut text = String::from(if value.is_sign_negative() { "-" } else { "" });
    write_digits(&mut text, scaled.round() as u64, decimals + 1, decimals);
    text
}

/// Writes a count of last decimals with its point, and with zeros before it if it has fewer than `least_digits`.
pub(crate) fn write_digits(text: &mut String, mut units: u64, least_digits: usize, decimals: usize) {
    /// A `u64` has no more digits.
    const MOST_DIGITS: usize = 20;
    let mut backward = [b'0'; MOST_DIGITS];
    let mut count = 0;
    while units > 0 {
        backward[count] += (units % 10) as u8;
        units /= 10;
        count += 1;
    }
    for place in (0..count.max(least_digits).min(MOST_DIGITS)).rev() {
        if place + 1 == decimals {
            text.push('.');
        }
        text.push(char::from(backward[place]));
    }
}

/// Drops the digits that are only the rounding of numbers of this `size`, so that 0.1 + 0.2 is 0.3.
pub(crate) fn tidied(number: f64, size: f64) -> f64 {
    const SOUND_DIGITS: f64 = 14.0;
    let decimals = (SOUND_DIGITS - size.log10().ceil()).max(0.0) as usize;
    // Adding zero turns -0 into 0.
    format!("{number:.decimals$}").parse().unwrap_or(number) + 0.0
}

/// The greatest power of ten that is no more than a positive number.
pub(crate) fn power_below(value: f64) -> f64 {
    // Only parsing gives the number that prints as a 1 and zeros on every platform.
    format!("1e{}", value.log10().floor()).parse().unwrap_or(value)
}

/// A share as a whole percentage, which is 0% or 100% only if that is exact.
pub(crate) fn percent(share: f64) -> String {
    percent_to(share, 0)
}

/// One of some `shares` as a percentage, with the fewest decimals at which no two that differ read the same.
pub(crate) fn percent_among(share: f64, shares: &[f64]) -> String {
    const MOST_DECIMALS: usize = 6;
    let tells_apart = |&decimals: &usize| {
        let is_clear = |a: f64, b: f64| a == b || percent_to(a, decimals) != percent_to(b, decimals);
        shares.iter().all(|&a| shares.iter().all(|&b| is_clear(a, b)))
    };
    percent_to(share, (0..MOST_DECIMALS).find(tells_apart).unwrap_or(MOST_DECIMALS))
}

fn percent_to(share: f64, decimals: usize) -> String {
    let steps_in_a_point = 10_f64.powi(decimals as i32);
    let all = 100.0 * steps_in_a_point;
    // The nudge rounds every half upward, though 0.575 is stored as a little less.
    let steps = (all * share + 1e-9).round();
    let steps = if share > 0.0 && share < 1.0 { steps.clamp(1.0, all - 1.0) } else { steps };
    format!("{:.decimals$}%", steps / steps_in_a_point)
}

/// A whole number with its thousands set apart.
pub(crate) fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

/// A count with its noun, as in "1 launch" and "2 launches".
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

fn significant(value: f64, digits: i32) -> String {
    // Outside these powers of ten, a number is easier to read with an exponent.
    const PLAIN_MAGNITUDES: std::ops::Range<f64> = -4.0..7.0;
    if value == 0.0 {
        return "0".into();
    }
    // This is the magnitude after rounding, which takes 0.99999 to 1.00.
    let magnitude = (value.abs() * (1.0 + 0.5 * 10_f64.powi(-digits))).log10().floor();
    if PLAIN_MAGNITUDES.contains(&magnitude) {
        format!("{value:.*}", (digits - 1 - magnitude as i32).max(0) as usize)
    } else {
        format!("{value:.*e}", (digits - 1) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well_at_any_scale() {
        assert_eq!([rounded(13.2985), rounded(0.99999), rounded(12345.6)], ["13.3", "1.00", "12346"]);
        assert_eq!(
            [trimmed(9.81), trimmed(600.0), trimmed(2.5e-7), trimmed(1e10)],
            ["9.81", "600", "2.5e-7", "1e10"]
        );
        assert_eq!([at_least(31.3209), at_least(30.0)], ["31.33", "30"]);
        assert_eq!(fixed(-0.001, 2), "0.00");
    }

    #[test]
    fn decimals_are_written_as_the_standard_library_writes_them() {
        let steps = [1.0, 0.1, 0.01, 0.125, 0.005, 1.0 / 3.0, 7e9, 1e-11, f64::INFINITY, -0.0];
        for value in steps.into_iter().flat_map(|step| (-300..300).map(move |count| step * f64::from(count)))
        {
            for decimals in [0, 1, 2, 3, 9, 16] {
                assert_eq!(with_decimals(value, decimals), format!("{value:.decimals$}"));
            }
        }
    }

    #[test]
    fn control_characters_are_dropped() {
        assert_eq!(printable("a\x1b[31m\n\u{202e}é\0"), "a[31m é");
    }
}
