//! The variants with house rules, and their names: `abapa:slam=avoid,cycle=none`.

use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};

use super::{VARIANTS, Variant};
use crate::rules::{HouseRule, HouseRuleChoices};
use crate::support::text::quote;

/// Every variant under every set of house rules but the usual one.
static HOUSE_VARIANTS: LazyLock<Vec<Variant>> = LazyLock::new(|| {
    let of = |plain: &'static Variant| {
        let others = all_choices(plain.house_rules).into_iter().skip(1);
        others.map(move |choices| plain.under(choices, full_name(plain, choices).leak()))
    };
    VARIANTS.iter().flat_map(of).collect()
});

/// The plain variants, and then each under all its house rules.
pub fn every_variant() -> impl Iterator<Item = &'static Variant> {
    VARIANTS.iter().chain(HOUSE_VARIANTS.iter())
}

/// The plain variants, and then each with one house rule changed, which shows every option once.
pub fn listed_variants() -> impl Iterator<Item = &'static Variant> {
    every_variant().filter(|variant| variant.choices.0.iter().filter(|&&choice| choice > 0).count() <= 1)
}

/// The usual ones come first, and the first rule changes fastest.
fn all_choices(rules: &[HouseRule]) -> Vec<HouseRuleChoices> {
    let mut all = vec![HouseRuleChoices::DEFAULT];
    for (index, rule) in rules.iter().enumerate() {
        let earlier = all.len();
        for place in earlier..earlier * rule.values.len() {
            all.push(all[place % earlier]);
            all[place].0[index] = place / earlier;
        }
    }
    all
}

fn full_name(plain: &Variant, choices: HouseRuleChoices) -> String {
    let changed = plain.house_rules.iter().zip(choices.0).filter(|&(_, choice)| choice > 0);
    let options: Vec<String> =
        changed.map(|(rule, choice)| format!("{}={}", rule.name, rule.values[choice].0)).collect();
    format!("{}:{}", plain.name, options.join(","))
}

/// `own|none`.
fn values(rule: &HouseRule) -> String {
    rule.values.iter().map(|(value, _)| *value).collect::<Vec<_>>().join("|")
}

/// The variant that a `plain` one is under `options`, which stand in any order.
pub(super) fn choose(plain: &'static Variant, options: &str) -> Result<&'static Variant> {
    let (rules, mut choices, mut given) = (plain.house_rules, HouseRuleChoices::DEFAULT, Vec::new());
    for option in options.split([',', ':']).map(str::trim).filter(|option| !option.is_empty()) {
        let (name, value) = option.split_once('=').map_or((option, ""), |(name, value)| (name.trim(), value.trim()));
        let Some(index) = rules.iter().position(|rule| rule.name.eq_ignore_ascii_case(name)) else {
            let all: Vec<String> = rules.iter().map(|rule| format!("{}={}", rule.name, values(rule))).collect();
            let all = if all.is_empty() { "none".to_owned() } else { all.join(" and ") };
            bail!("{} has no option {}; it has {all}", plain.name, quote(name));
        };
        let rule = &rules[index];
        let choice = rule.values.iter().position(|(known, _)| known.eq_ignore_ascii_case(value));
        choices.0[index] =
            choice.with_context(|| format!("{} must be one of {}, not {}", rule.name, values(rule), quote(value)))?;
        ensure!(!given.contains(&index), "{} is given twice; choose one of {}", rule.name, values(rule));
        given.push(index);
    }
    if choices == HouseRuleChoices::DEFAULT {
        return Ok(plain);
    }
    let name = full_name(plain, choices);
    HOUSE_VARIANTS.iter().find(|variant| variant.name == name).context("there are no such rules")
}
