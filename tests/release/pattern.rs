//! Whether a line of output matches a recorded one. The recordings' README explains the wildcards.

use serde_json::Value;

pub fn is_match(pattern: &str, line: &str) -> bool {
    let json = |text: &str| {
        let (before, _) = text.split_once("{\"")?;
        Some((before.to_owned(), serde_json::from_str::<Value>(&text[before.len()..]).ok()?))
    };
    let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    match json(pattern) {
        Some((before, recorded)) => {
            json(line).is_some_and(|found| found.0 == before && json_matches(&recorded, &found.1))
        }
        None => text_matches(&squeezed(pattern), &squeezed(line)),
    }
}

fn text_matches(pattern: &str, text: &str) -> bool {
    let wildcards =
        ["…", "<word>", "<number>"].into_iter().filter_map(|wildcard| Some((pattern.find(wildcard)?, wildcard)));
    let Some((start, wildcard)) = wildcards.min() else { return pattern == text };
    let Some(rest) = text.strip_prefix(&pattern[..start]) else { return false };
    let covers = |part: &str| match wildcard {
        "<word>" => !part.is_empty() && !part.contains(' '),
        "<number>" => part.parse().is_ok_and(f64::is_finite),
        _ => true,
    };
    let mut splits = (0..=rest.len()).filter_map(|length| rest.split_at_checked(length));
    splits.any(|(part, after)| covers(part) && text_matches(&pattern[start + wildcard.len()..], after))
}

fn json_matches(recorded: &Value, found: &Value) -> bool {
    match (recorded, found) {
        (Value::String(wildcard), _) if wildcard == "<any>" => true,
        (Value::String(wildcard), Value::Number(_)) => wildcard == "<number>",
        (Value::String(wildcard), Value::Bool(_)) => wildcard == "<bool>",
        (Value::String(wildcard), Value::String(_)) if wildcard == "<word>" => true,
        (Value::Number(number), Value::Number(other)) if number.is_f64() => {
            (number.as_f64().unwrap() - other.as_f64().unwrap()).abs() < 1e-3
        }
        (Value::Object(recorded), Value::Object(found)) => {
            recorded.iter().all(|(key, value)| found.get(key).is_some_and(|other| json_matches(value, other)))
        }
        (Value::Array(recorded), Value::Array(found)) if recorded.first().is_some_and(|first| first == "…") => {
            recorded[1..].iter().all(|value| found.iter().any(|other| json_matches(value, other)))
        }
        (Value::Array(recorded), Value::Array(found)) => {
            let known = recorded.iter().take_while(|&value| value != "…").count();
            let is_long_enough = found.len() == known || known < recorded.len() && known < found.len();
            is_long_enough && recorded[..known].iter().zip(found).all(|(value, other)| json_matches(value, other))
        }
        _ => recorded == found,
    }
}

#[test]
fn wildcards_let_through_only_what_they_stand_for() {
    let json = r#"= {"a":"<number>","b":[1,"…"],"c":["<any>"]}"#;
    for (pattern, line, expected) in [
        ("<word> score <number> pv …", "a1  score +1.50 pv a1 b1", true),
        ("<word> score <number> pv …", "a1 score high pv a1", false),
        ("= <word>", "= a1 b1", false),
        ("= <word>", "= ", false),
        (json, r#"= {"new":0,"a":2,"b":[1,5],"c":[null]}"#, true),
        (json, r#"? {"a":2,"b":[1,5],"c":[null]}"#, false),
        (json, r#"= {"a":"2","b":[1,5],"c":[null]}"#, false),
        (json, r#"= {"a":2,"b":[],"c":[null]}"#, false),
        (json, r#"= {"a":2,"b":[1],"c":[1,2]}"#, false),
        (json, r#"= {"a":2,"b":[1]}"#, false),
        (r#"{"a":["…",1,2]}"#, r#"{"a":[2,3,1]}"#, true),
        (r#"{"a":["…",1,2]}"#, r#"{"a":[2,3]}"#, false),
    ] {
        assert_eq!(is_match(pattern, line), expected, "{line}");
    }
}
