//! Converts between the model's floats and the integers of a weights file. `eval::shape` describes the file's
//! layout.

use std::array::from_fn;

use super::block::Block;
use super::model::{Head, MARGIN_SCALE, Model};
use crate::eval::shape::{HEADER, Matrix};
use crate::eval::{ExternalWeights, HIDDEN, HIDDEN_DIVISOR, HIDDEN_SCALE, INPUT_SCALE, OUTPUT_SCALE, WEIGHT_SCALE};

/// The optimizer clips embeddings to fit a signed byte, and the heads' weights to stay well within their integer
/// types.
pub const EMBEDDING_LIMIT: f32 = i8::MAX as f32;
pub const HEAD_LIMIT: f32 = 4.0;

/// The factor that quantises each kind of weight in a head.
const WEIGHT_FACTOR: f32 = WEIGHT_SCALE as f32;
const BIAS_FACTOR: f32 = (INPUT_SCALE * WEIGHT_SCALE) as f32;
const OUTPUT_FACTOR: f32 = MARGIN_SCALE * OUTPUT_SCALE as f32;
const OUTPUT_BIAS_FACTOR: f32 = OUTPUT_FACTOR * HIDDEN_SCALE as f32;

/// Adding half the divisor to each bias makes the engine's division round to the nearest.
const ROUNDING_OFFSET: i32 = HIDDEN_DIVISOR / 2;

/// Returns the bytes of a weights file. Each feature gets the embedding of its canonical feature.
pub fn export(model: &Model, canonical_features: &[u32]) -> Vec<u8> {
    let (mut file, shape) = (HEADER.to_vec(), model.shape);
    for head in &model.heads {
        let end = file.len() + shape.head_bytes();
        export_head(head, &mut file);
        file.resize(end, 0);
    }
    for &feature in canonical_features {
        for block in &model.embeddings[feature as usize * shape.blocks()..][..shape.blocks()] {
            file.extend(block.0.map(|number| number.round_ties_even() as i8 as u8));
        }
    }
    file
}

fn export_head(head: &Head, file: &mut Vec<u8>) {
    for [first, second] in head.weights.as_chunks().0 {
        let weights = first.0.into_iter().zip(second.0).flat_map(<[f32; 2]>::from);
        file.extend(weights.flat_map(|weight| ((weight * WEIGHT_FACTOR).round() as i16).to_le_bytes()));
    }
    let biases = head.biases.0.map(|bias| (bias * BIAS_FACTOR).round() as i32 + ROUNDING_OFFSET);
    let output_weights = head.output_weights.0.map(|weight| (weight * OUTPUT_FACTOR).round() as i32);
    let output_bias = (head.output_bias.0[0] * OUTPUT_BIAS_FACTOR).round() as i32;
    file.extend(biases.into_iter().chain(output_weights).chain([output_bias]).flat_map(i32::to_le_bytes));
}

pub fn import(weights: &ExternalWeights) -> Model {
    let (file, shape) = (weights.bytes(), weights.shape());
    let embeddings =
        shape.embeddings(file).iter().map(|block| Block(block.map(|byte| f32::from(byte as i8)))).collect();
    let heads = (0..shape.heads).map(|head| import_head(shape.head(file, head))).collect();
    Model { shape, embeddings, heads }
}

fn import_head((matrices, tail): (&[Matrix], &[[u8; 4]])) -> Head {
    let mut head = Head::zero(0);
    for pair in matrices.as_flattened() {
        let weight = |index: usize| f32::from(i16::from_le_bytes(pair.as_chunks().0[index])) / WEIGHT_FACTOR;
        head.weights.extend([0, 1].map(|input| Block(from_fn(|unit| weight(2 * unit + input)))));
    }
    let number = |index: usize| i32::from_le_bytes(tail[index]) as f32;
    head.biases = Block(from_fn(|unit| (number(unit) - ROUNDING_OFFSET as f32) / BIAS_FACTOR));
    head.output_weights = Block(from_fn(|unit| number(HIDDEN + unit) / OUTPUT_FACTOR));
    head.output_bias.0[0] = number(2 * HIDDEN) / OUTPUT_BIAS_FACTOR;
    head
}
