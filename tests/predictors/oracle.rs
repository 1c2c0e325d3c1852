//! A command that knows the future.

/// A shell script that answers with these formulas of the scenario's time `t`, which awk evaluates.
pub fn script([x, y]: [&str; 2]) -> String {
    format!(
        r#"export LC_ALL=C
while read -r request; do
    printf '%s\n' "$request" | awk '{{
        now = substr($0, index($0, "now") + 5, 30) + 0
        count = split(substr($0, index($0, "times") + 8), times, ",")
        for (i = 1; i <= count; i++) {{
            t = now + times[i]
            printf "%s[%.17g,%.17g]", (i > 1 ? "," : "{{\"positions\": ["), {x}, {y}
        }}
        print "]}}"
    }}'
done"#
    )
}
