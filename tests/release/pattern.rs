//! Whether a line of output fits a recorded one, whose masks the recordings' README explains.

use serde_json::Value;

pub fn fits(pattern: &str, line: &str) -> bool {
    let json = |text: &str| {
        let (before, _) = text.split_once("{\"")?;
        Some((before.to_owned(), serde_json::from_str::<Value>(&text[before.len()..]).ok()?))
    };
    let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    match json(pattern) {
        Some((before, pinned)) => json(line).is_some_and(|found| found.0 == before && json_fits(&pinned, &found.1)),
        None => text_fits(&squeezed(pattern), &squeezed(line)),
    }
}

fn text_fits(pattern: &str, text: &str) -> bool {
    let masks = ["…", "<word>", "<number>"].into_iter().filter_map(|mask| Some((pattern.find(mask)?, mask)));
    let Some((start, mask)) = masks.min() else { return pattern == text };
    let Some(rest) = text.strip_prefix(&pattern[..start]) else { return false };
    let covers = |part: &str| match mask {
        "<word>" => !part.is_empty() && !part.contains(' '),
        "<number>" => part.parse().is_ok_and(f64::is_finite),
        _ => true,
    };
    let mut splits = (0..=rest.len()).filter_map(|length| rest.split_at_checked(length));
    splits.any(|(part, after)| covers(part) && text_fits(&pattern[start + mask.len()..], after))
}

fn json_fits(pinned: &Value, found: &Value) -> bool {
    match (pinned, found) {
        (Value::String(mask), _) if mask == "<any>" => true,
        (Value::String(mask), Value::Number(_)) => mask == "<number>",
        (Value::String(mask), Value::Bool(_)) => mask == "<bool>",
        (Value::String(mask), Value::String(_)) if mask == "<word>" => true,
        (Value::Number(number), Value::Number(other)) if number.is_f64() => {
            (number.as_f64().unwrap() - other.as_f64().unwrap()).abs() < 1e-3
        }
        (Value::Object(pinned), Value::Object(found)) => {
            pinned.iter().all(|(key, value)| found.get(key).is_some_and(|other| json_fits(value, other)))
        }
        (Value::Array(pinned), Value::Array(found)) if pinned.first().is_some_and(|first| first == "…") => {
            pinned[1..].iter().all(|value| found.iter().any(|other| json_fits(value, other)))
        }
        (Value::Array(pinned), Value::Array(found)) => {
            let known = pinned.iter().take_while(|&value| value != "…").count();
            let is_long_enough = found.len() == known || known < pinned.len() && known < found.len();
            is_long_enough && pinned[..known].iter().zip(found).all(|(value, other)| json_fits(value, other))
        }
        _ => pinned == found,
    }
}

#[test]
fn masks_let_through_only_what_they_stand_for() {
    let json = r#"= {"a":"<number>","b":[1,"…"],"c":["<any>"]}"#;
    for (pattern, line, is_fit) in [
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
        assert_eq!(fits(pattern, line), is_fit, "{line}");
    }
}
