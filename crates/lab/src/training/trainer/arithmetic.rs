//! Arithmetic on rows. All of it is inlined, so that it takes on its caller's vector instructions.

use std::iter::zip;

use super::rows::{Row, ZERO};

// These copy `row` first: the compiler then knows that it does not overlap `sum`, and vectorises.
#[inline(always)]
pub fn add(sum: &mut Row, &row: &Row) {
    zip(sum, &row).for_each(|(sum, value)| *sum += value);
}

#[inline(always)]
pub fn add_scaled(sum: &mut Row, &row: &Row, scale: f32) {
    zip(sum, &row).for_each(|(sum, value)| *sum += value * scale);
}

#[inline(always)]
pub fn scaled(row: &Row, scale: f32) -> Row {
    product(row, &[scale; _])
}

#[inline(always)]
pub fn product(&(mut a): &Row, b: &Row) -> Row {
    zip(&mut a, b).for_each(|(a, b)| *a *= b);
    a
}

#[inline(always)]
pub fn sum(row: &Row) -> f32 {
    let mut sums = [0.0; 8];
    for eight in row.as_chunks::<8>().0 {
        (0..8).for_each(|lane| sums[lane] += eight[lane]);
    }
    // Without this wall, the compiler makes scalar code of all that leads up to it.
    let sums = std::hint::black_box(sums);
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}

#[inline(always)]
pub fn dot(a: &Row, b: &Row) -> f32 {
    sum(&product(a, b))
}

#[inline(always)]
pub fn clamped(mut row: Row, limit: f32) -> Row {
    row.iter_mut().for_each(|value| *value = value.clamp(0.0, limit));
    row
}

/// A gradient passes a clamp only where the output lies strictly inside it.
#[inline(always)]
pub fn where_active(gradient: &Row, output: &Row, limit: f32) -> Row {
    let mut passed = ZERO;
    for (passed, (&gradient, &output)) in zip(&mut passed, zip(gradient, output)) {
        *passed = if (output > 0.0) & (output < limit) { gradient } else { 0.0 };
    }
    passed
}

/// `rows` holds a row of weights for each input, then the biases.
#[inline(always)]
pub fn layer(rows: &[Row], inputs: &[f32]) -> Row {
    let mut sums = rows[inputs.len()];
    for (row, &input) in zip(rows, inputs) {
        add_scaled(&mut sums, row, input);
    }
    sums
}

#[inline(always)]
pub fn layer_backward(
    rows: &[Row],
    gradients: &mut [Row],
    inputs: &[f32],
    to_output: &Row,
    to_inputs: &mut [f32],
) {
    add(&mut gradients[inputs.len()], to_output);
    for ((row, gradient), (&input, to_input)) in zip(zip(rows, gradients), zip(inputs, to_inputs)) {
        add_scaled(gradient, to_output, input);
        *to_input += dot(row, to_output);
    }
}
