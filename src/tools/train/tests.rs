use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Result, ensure};

use super::block::Block;
use super::game_file::{self, Game, PlyKind};
use super::model::{Head, MARGIN_SCALE, Model, ModelInput};
use super::samples::{Encoder, Sample, Targets};
use super::{quantise, selfplay, trainer, validation};
use crate::eval::shape::Shape;
use crate::eval::{BLOCK, EMBEDDING_SCALE, ExternalWeights};
use crate::games::Trainable;
use crate::games::othello::Othello;
use crate::games::oware::Position;
use crate::search::{SearchTables, Searchable, Tablebase, UNIT};
use crate::support::random::Random;
use crate::support::simd::{Portable, with_each_simd};

type Tiny = Othello<4>;
type Abapa = Position<true, true>;

const TARGETS: Targets = Targets { lambda: 0.8, past_random_moves: false };
const SOLVING: selfplay::Settings = selfplay::Settings { batches: 4, batch_size: 5, depth: 1, solve: 12, seed: 1 };

/// Games in which every position is solved.
static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| play::<Tiny>(1500, 1));

fn play<G: Searchable>(count: usize, seed: u64) -> Vec<Game> {
    let (mut tables, mut random) = (SearchTables::new(2).unwrap(), Random::new(seed, 0));
    (0..count).map(|_| selfplay::play::<G>(SOLVING, &mut tables, &mut random)).collect()
}

fn samples<G: Trainable>(games: &[Game]) -> Vec<Sample<G>> {
    let mut samples = Vec::new();
    games.iter().for_each(|game| TARGETS.label(game, |sample| samples.push(sample)));
    samples
}

fn shape<G: Trainable>() -> Shape {
    Shape::of::<G::NetworkInput>()
}

fn shipped(name: &str) -> PathBuf {
    Path::new(env!("OUT_DIR")).join(format!("weights/{name}.bin"))
}

fn settings() -> trainer::Settings {
    let (rate, head_rate, decay) = (0.02, 0.01, 0.0);
    trainer::Settings { from: None, width: None, epochs: 12, rate, head_rate, decay, seed: 0, targets: TARGETS }
}

/// Trains, and returns the reported lines. The run is interrupted, as if killed, once it has finished the epoch
/// `last`.
fn train_until(last: u32, settings: &trainer::Settings, out: &Path) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    let mut report = |line: &str| {
        ensure!(!line.starts_with(&format!("epoch {last}:")), "stopped");
        lines.push(line.to_owned());
        Ok(())
    };
    trainer::run::<Tiny>(std::slice::from_ref(&GAMES), settings, out, &mut report)?;
    Ok(lines)
}

fn trained(settings: &trainer::Settings) -> ExternalWeights {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("weights.bin");
    train_until(u32::MAX, settings, &out).unwrap();
    super::store::read_weights(&out, shape::<Tiny>()).unwrap()
}

/// A model whose embeddings are whole numbers of a realistic size.
fn random_model(width: usize) -> Model {
    let shape = Shape { width, ..shape::<Tiny>() };
    let mut model = Model::random(shape, 0..shape.features as u32, &mut Random::new(3, 0));
    for number in model.embeddings.iter_mut().flat_map(|block| &mut block.0) {
        *number = (*number * 16.0 - 8.0).round();
    }
    model
}

/// The numerical derivative of the output with respect to one weight. It is `None` unless the output is a parabola
/// within two steps, since a kink would make the estimate wrong.
fn finite_difference(
    model: &mut Model,
    input: ModelInput,
    step: f32,
    number: impl Fn(&mut Model) -> &mut f32,
) -> Option<f32> {
    let start = *number(model);
    let [far_below, below, above, far_above, at] = [-2.0 * step, -step, step, 2.0 * step, 0.0].map(|change| {
        *number(model) = start + change;
        model.forward(input).output
    });
    let is_smooth = |[a, b, c, d]: [f32; 4]| (d - 3.0 * c + 3.0 * b - a).abs() < 1e-3 * step.min(0.01);
    let is_parabola = is_smooth([far_below, below, at, above]) && is_smooth([below, at, above, far_above]);
    is_parabola.then_some((above - below) / (2.0 * step))
}

#[test]
fn gradients_match_finite_differences() {
    let (mut model, output_gradient) = (random_model(64), 0.7);
    let input = ModelInput {
        features: &[3, 40, 77, 500, 1200, 900, 9, 21, 64, 130, 260, 310, 700, 820, 1000, 1100],
        regions: 2,
        head: 1,
    };
    let (head, mut gradient) = (&model.heads[1], Head::zero(64));
    let activations = model.forward(input);
    let input_gradient = head.backward(&head.transposed(), &activations, output_gradient, &mut gradient);

    let mut head_pairs = Vec::new();
    for (row, block) in gradient.blocks_mut().enumerate() {
        for (place, &analytic) in block.0.iter().enumerate() {
            let found = finite_difference(&mut model, input, 0.01, |model| {
                &mut model.heads[1].blocks_mut().nth(row).unwrap().0[place]
            });
            head_pairs.extend(found.map(|found| (analytic, output_gradient * found)));
        }
    }
    let mut embedding_pairs = Vec::new();
    for (block, place) in (0..64).map(|index| (index / BLOCK, index % BLOCK)) {
        let found = finite_difference(&mut model, input, 1.0, |model| &mut model.embedding_mut(77)[block].0[place]);
        let analytic = activations.embedding_gradient(&input_gradient, 0, block).0[place];
        embedding_pairs.extend(found.map(|found| (analytic, output_gradient * found * EMBEDDING_SCALE as f32)));
    }
    for (pairs, least) in [(head_pairs, 200), (embedding_pairs, 15)] {
        assert!(pairs.iter().filter(|(analytic, _)| analytic.abs() > 0.01).count() > least);
        for (analytic, found) in pairs {
            assert!((analytic - found).abs() < 2e-3, "{analytic} against {found}");
        }
    }
}

#[test]
fn the_integer_network_agrees_with_the_model_at_every_width() {
    let mut encoder = Encoder::<Tiny>::new();
    for width in [32, 64, 96, 128] {
        let mut model = random_model(width);
        // Fractions, which both must round alike.
        model.embeddings.iter_mut().for_each(|block| *block = block.scaled(0.75));
        let weights =
            ExternalWeights::new(&quantise::export(&model, &encoder.canonical_features), shape::<Tiny>()).unwrap();
        for Sample { position, .. } in samples::<Tiny>(&GAMES[..20]) {
            let value = weights.evaluate(Portable, &position.network_input());
            with_each_simd!(|kernel| assert_eq!(weights.evaluate(kernel, &position.network_input()), value));
            let expected = model.forward(encoder.input(&position)).output * MARGIN_SCALE;
            assert!((value as f32 / UNIT as f32 - expected).abs() < 0.15, "{value} against {expected} at {width}");
        }
    }
}

#[test]
fn shipped_weights_lose_nothing_by_import_or_widening() {
    fn check<G: Trainable>(name: &str) {
        let (weights, canonical_features) =
            (super::store::read_weights(&shipped(name), shape::<G>()).unwrap(), G::canonical_features());
        assert!(quantise::export(&quantise::import(&weights), &canonical_features) == weights.bytes());
        let wide = quantise::import(&weights).widened(128, &mut Random::new(0, 0));
        let wide = ExternalWeights::new(&quantise::export(&wide, &canonical_features), shape::<G>()).unwrap();
        assert_eq!(wide.shape().width, 128);
        for Sample { position, .. } in samples::<G>(&play::<G>(2, 5)) {
            assert_eq!(
                wide.evaluate(Portable, &position.network_input()),
                weights.evaluate(Portable, &position.network_input())
            );
        }
    }
    check::<Othello<8>>("othello");
    check::<Othello<6>>("othello6");
    check::<Abapa>("abapa");
}

#[test]
fn training_lowers_the_error_on_other_games_and_the_hidden_layer_helps() {
    let others = play::<Tiny>(200, 2);
    let error = |weights: &ExternalWeights| validation::measure::<Tiny>(weights, &others, TARGETS).total.solved.value();
    let start = trained(&trainer::Settings { epochs: 1, rate: 0.0, head_rate: 0.0, ..settings() });
    let (frozen, learned) = (trained(&trainer::Settings { head_rate: 0.0, ..settings() }), trained(&settings()));
    let found = [&start, &frozen, &learned].map(error);
    assert!(found[2] < 0.35 * found[0] && found[2] < 0.9 * found[1], "{found:?}");

    let [before, after] = [&start, &learned]
        .map(|weights| quantise::import(weights).heads.into_iter().flat_map(|head| head.weights).collect::<Vec<_>>());
    let dot = |one: &[Block], other: &[Block]| one.iter().zip(other).map(|(a, b)| a.dot(b)).sum::<f32>();
    let cosine = dot(&before, &after) / (dot(&before, &before) * dot(&after, &after)).sqrt();
    assert!(cosine < 0.94, "the hidden layers are still {cosine} like their start");
}

#[test]
fn decay_makes_the_embeddings_smaller_and_they_still_learn() {
    let [plain, shrunk] = [0.0, 1000.0].map(|decay| trained(&trainer::Settings { decay, ..settings() }));
    let size = |weights: &ExternalWeights| -> f32 {
        weights.shape().embeddings(weights.bytes()).iter().flatten().map(|&byte| f32::from(byte as i8).abs()).sum()
    };
    assert!(size(&shrunk) < 0.8 * size(&plain), "{} against {}", size(&shrunk), size(&plain));
    let error = |weights: &ExternalWeights| validation::measure::<Tiny>(weights, &*GAMES, TARGETS).total.all.value();
    assert!(error(&shrunk) < 1.5 * error(&plain), "{} against {}", error(&shrunk), error(&plain));
}

#[test]
fn a_warm_start_goes_on_from_its_weights_and_may_be_wider() {
    let folder = tempfile::tempdir().unwrap();
    let (first, once) = (folder.path().join("first.bin"), trainer::Settings { epochs: 2, ..settings() });
    train_until(u32::MAX, &once, &first).unwrap();
    let wide = trained(&trainer::Settings { from: Some(first.clone()), width: Some(64), ..once.clone() });
    let error = |weights: &ExternalWeights| validation::measure::<Tiny>(weights, &*GAMES, TARGETS).total.all.value();
    assert!(error(&wide) < 0.9 * error(&super::store::read_weights(&first, shape::<Tiny>()).unwrap()));
    let embeddings = wide.shape().embeddings(wide.bytes());
    assert!(
        embeddings.chunks(2).filter(|copies| copies[0] != copies[1]).count() > 100,
        "the copied inputs have not diverged"
    );

    let refusal = |settings| format!("{:#}", train_until(u32::MAX, &settings, &first).unwrap_err());
    assert!(refusal(trainer::Settings { width: Some(40), ..settings() }).contains("40 is not a multiple of 32"));
    assert!(
        refusal(trainer::Settings { from: Some(shipped("oware")), ..settings() })
            .contains("oware.bin: the weights are")
    );
    std::fs::write(&first, wide.bytes()).unwrap();
    assert!(
        refusal(trainer::Settings { from: Some(first.clone()), width: Some(32), ..settings() }).contains("narrower")
    );
}

#[test]
fn a_stopped_run_resumes_to_the_same_weights_from_its_own_checkpoint_only() {
    let (folder, settings) = (tempfile::tempdir().unwrap(), trainer::Settings { epochs: 3, ..settings() });
    let (out, checkpoint) = (folder.path().join("weights.bin"), folder.path().join("weights.bin.checkpoint"));
    let whole = trained(&settings);
    for (seed, is_damaged, resumed_at) in [(0, false, "epoch 2:"), (1, false, "epoch 0:"), (0, true, "epoch 0:")] {
        train_until(2, &trainer::Settings { seed, ..settings.clone() }, &out).unwrap_err();
        let mut saved = std::fs::read(&checkpoint).unwrap();
        saved[1000] ^= u8::from(is_damaged);
        std::fs::write(&checkpoint, saved).unwrap();
        assert!(train_until(u32::MAX, &settings, &out).unwrap()[1].starts_with(resumed_at));
        assert!(std::fs::read(&out).unwrap() == whole.bytes() && !checkpoint.exists());
    }
}

#[test]
fn a_target_blends_later_values_up_to_a_random_move() {
    let mut game = play::<Othello<8>>(1, 1).remove(0)[..4].to_vec();
    let values =
        [(PlyKind::Searched, 100), (PlyKind::Searched, -200), (PlyKind::Random, 700), (PlyKind::Searched, 5000)];
    game.iter_mut().zip(values).for_each(|(ply, pair)| (ply.kind, ply.value) = pair);
    let targets = samples::<Othello<8>>(&[game]).into_iter().map(|sample| (sample.target * 100.0).round() as i32);
    assert_eq!(targets.rev().collect::<Vec<_>>(), [500, -600, 700, 5000]);
}

#[test]
fn a_target_can_take_in_the_surprises_after_a_random_move() {
    let mut game = play::<Othello<8>>(1, 1).remove(0)[..3].to_vec();
    let values = [(PlyKind::Random, 700), (PlyKind::Searched, 5000), (PlyKind::Searched, 1000)];
    game.iter_mut().zip(values).for_each(|(ply, pair)| (ply.kind, ply.value) = pair);
    let (settings, mut targets) = (Targets { past_random_moves: true, ..TARGETS }, Vec::new());
    settings.label::<Othello<8>>(&game, |sample| targets.insert(0, (sample.target * 100.0).round() as i32));
    assert_eq!(targets, [4540, 200, 1000]);
}

#[test]
fn damaged_game_files_are_refused() {
    let file = game_file::encode("othello4", &GAMES[..3]);
    let decode = |file: &[u8]| game_file::decode::<Tiny>(file, "othello4");
    assert_eq!(decode(&file).unwrap(), GAMES[..3]);
    for place in 0..file.len() {
        assert!(decode(&file[..place]).is_err(), "cut at {place}");
        let mut changed = file.clone();
        changed[place] ^= 1;
        assert!(decode(&changed).is_err(), "changed at {place}");
    }
    assert_eq!(game_file::decode::<Abapa>(&file, "abapa").unwrap_err().to_string(), "these are not games of abapa");
}

#[test]
fn the_first_format_is_read_and_its_moves_are_checked() {
    let plies = GAMES[..3].iter().flatten().flat_map(game_file::Ply::encode);
    let mut file: Vec<u8> = b"sowflip self-play 1\n".iter().copied().chain(plies).collect();
    assert_eq!(game_file::decode::<Tiny>(&file, "othello4").unwrap(), GAMES[..3]);
    assert!(game_file::decode::<Tiny>(&file[..file.len() - 4], "othello4").is_err());
    file[20] = 200;
    assert!(game_file::decode::<Tiny>(&file, "othello4").unwrap_err().to_string().starts_with("game 1 is damaged"));
}

#[test]
fn self_play_replaces_a_lost_batch_and_seeds_share_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let run = |seed, threads| {
        let settings = selfplay::Settings { seed, ..SOLVING };
        selfplay::run::<Tiny>(folder.path(), "othello4", settings, &Tablebase::BuiltIn, threads).unwrap();
        game_file::read_folders::<Tiny>(&[folder.path().to_owned()], "othello4").unwrap()
    };
    let first = run(1, 1);
    std::fs::remove_file(folder.path().join("1-00002.games")).unwrap();
    assert_eq!(run(1, 2), first);
    let both = run(2, 1);
    assert!(both.len() == 8 && both[..4] == first && both[4..] != first);
}
