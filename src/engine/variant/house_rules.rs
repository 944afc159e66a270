//! The variants with house rules, and their names: `abapa:slam=avoid,cycle=none`.

use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};

use super::{VARIANTS, Variant};
use crate::rules::{HouseRule, HouseRuleChoices};
use crate::support::text::quote;

/// Every variant under every set of house rules except the default one.
static HOUSE_VARIANTS: LazyLock<Vec<Variant>> = LazyLock::new(|| {
    let of = |base: &'static Variant| {
        let others = all_choices(base.house_rules).into_iter().skip(1);
        others.map(move |choices| base.with_house_rules(choices, full_name(base, choices).leak()))
    };
    VARIANTS.iter().flat_map(of).collect()
});

/// The base variants, and then each of them under all its house rules.
pub fn every_variant() -> impl Iterator<Item = &'static Variant> {
    VARIANTS.iter().chain(HOUSE_VARIANTS.iter())
}

/// The base variants, and then each of them with one house rule changed. That shows every option once.
pub fn listed_variants() -> impl Iterator<Item = &'static Variant> {
    every_variant().filter(|variant| variant.choices.0.iter().filter(|&&choice| choice > 0).count() <= 1)
}

/// Every combination of values. The default comes first, and the first rule changes fastest.
fn all_choices(rules: &[HouseRule]) -> Vec<HouseRuleChoices> {
    let mut all = vec![HouseRuleChoices::DEFAULT];
    for (index, rule) in rules.iter().enumerate() {
        let earlier = all.clone();
        for value in 1..rule.values.len() {
            for mut choices in earlier.iter().copied() {
                choices.0[index] = value;
                all.push(choices);
            }
        }
    }
    all
}

fn full_name(base: &Variant, choices: HouseRuleChoices) -> String {
    let changed = base.house_rules.iter().zip(choices.0).filter(|&(_, choice)| choice > 0);
    let options: Vec<String> =
        changed.map(|(rule, choice)| format!("{}={}", rule.name, rule.values[choice].0)).collect();
    format!("{}:{}", base.name, options.join(","))
}

/// A rule's values, as in `own|none`.
fn values(rule: &HouseRule) -> String {
    rule.values.iter().map(|(value, _)| *value).collect::<Vec<_>>().join("|")
}

/// The variant that `base` becomes under `options`, which may stand in any order.
pub(super) fn choose(base: &'static Variant, options: &str) -> Result<&'static Variant> {
    let (rules, mut choices, mut given) = (base.house_rules, HouseRuleChoices::DEFAULT, Vec::new());
    for option in options.split([',', ':']).map(str::trim).filter(|option| !option.is_empty()) {
        let (name, value) = option.split_once('=').map_or((option, ""), |(name, value)| (name.trim(), value.trim()));
        let Some(index) = rules.iter().position(|rule| rule.name.eq_ignore_ascii_case(name)) else {
            let all: Vec<String> = rules.iter().map(|rule| format!("{}={}", rule.name, values(rule))).collect();
            let all = if all.is_empty() { "none".to_owned() } else { all.join(" and ") };
            bail!("{} has no option {}; it has {all}", base.name, quote(name));
        };
        let rule = &rules[index];
        let choice = rule.values.iter().position(|(known, _)| known.eq_ignore_ascii_case(value));
        choices.0[index] =
            choice.with_context(|| format!("{} must be one of {}, not {}", rule.name, values(rule), quote(value)))?;
        ensure!(!given.contains(&index), "{} is given twice; choose one of {}", rule.name, values(rule));
        given.push(index);
    }
    if choices == HouseRuleChoices::DEFAULT {
        return Ok(base);
    }
    let name = full_name(base, choices);
    HOUSE_VARIANTS.iter().find(|variant| variant.name == name).context("there are no such rules")
}
