//! Between the model's floats and the integers of a file of weights, whose layout is in `network::shape`.

use std::array::from_fn;

use super::block::Block;
use super::model::{Head, Model, SCALE};
use crate::eval::shape::{HEADER, Matrix};
use crate::eval::{HIDDEN, HIDDEN_ONE, HIDDEN_STEP, INPUT_ONE, OUTPUT_ONE, Trial, WEIGHT_ONE};

/// Learning keeps vectors within a signed byte, and heads well within their integers.
pub const VECTOR_LIMIT: f32 = i8::MAX as f32;
pub const HEAD_LIMIT: f32 = 4.0;

/// What each kind of number in a head is multiplied by.
const WEIGHT: f32 = WEIGHT_ONE as f32;
const BIAS: f32 = (INPUT_ONE * WEIGHT_ONE) as f32;
const OUTPUT: f32 = SCALE * OUTPUT_ONE as f32;
const OUTPUT_BIAS: f32 = OUTPUT * HIDDEN_ONE as f32;

/// Half a step more in each bias makes the evaluation's division round to the nearest.
const HALF_STEP: i32 = HIDDEN_STEP / 2;

/// Each feature gets the vector of its representative.
pub fn export(model: &Model, representatives: &[u32]) -> Vec<u8> {
    let (mut file, shape) = (HEADER.to_vec(), model.shape);
    for head in &model.heads {
        let end = file.len() + shape.head_bytes();
        export_head(head, &mut file);
        file.resize(end, 0);
    }
    for &feature in representatives {
        for block in &model.vectors[feature as usize * shape.blocks()..][..shape.blocks()] {
            file.extend(block.0.map(|number| number.round_ties_even() as i8 as u8));
        }
    }
    file
}

fn export_head(head: &Head, file: &mut Vec<u8>) {
    for [first, second] in head.weights.as_chunks().0 {
        let weights = first.0.into_iter().zip(second.0).flat_map(<[f32; 2]>::from);
        file.extend(weights.flat_map(|weight| ((weight * WEIGHT).round() as i16).to_le_bytes()));
    }
    let biases = head.biases.0.map(|bias| (bias * BIAS).round() as i32 + HALF_STEP);
    let outputs = head.outputs.0.map(|weight| (weight * OUTPUT).round() as i32);
    let output_bias = (head.output_bias.0[0] * OUTPUT_BIAS).round() as i32;
    file.extend(biases.into_iter().chain(outputs).chain([output_bias]).flat_map(i32::to_le_bytes));
}

pub fn import(weights: &Trial) -> Model {
    let (file, shape) = (weights.bytes(), weights.shape());
    let vectors = shape.vectors(file).iter().map(|block| Block(block.map(|byte| f32::from(byte as i8)))).collect();
    let heads = (0..shape.heads).map(|head| import_head(shape.head(file, head))).collect();
    Model { shape, vectors, heads }
}

fn import_head((matrices, numbers): (&[Matrix], &[[u8; 4]])) -> Head {
    let mut head = Head::zero(0);
    for pair in matrices.as_flattened() {
        let weight = |index: usize| f32::from(i16::from_le_bytes(pair.as_chunks().0[index])) / WEIGHT;
        head.weights.extend([0, 1].map(|input| Block(from_fn(|unit| weight(2 * unit + input)))));
    }
    let number = |index: usize| i32::from_le_bytes(numbers[index]) as f32;
    head.biases = Block(from_fn(|unit| (number(unit) - HALF_STEP as f32) / BIAS));
    head.outputs = Block(from_fn(|unit| number(HIDDEN + unit) / OUTPUT));
    head.output_bias.0[0] = number(2 * HIDDEN) / OUTPUT_BIAS;
    head
}
