//! Input whitening: it preconditions the dense layers' steps, as if their inputs were uncorrelated.
//!
//! The inputs are sums of like features, so they rise and fall together, and plain steps would
//! learn little but their total. With L·Lᵀ their covariance, L⁻¹ turns a layer's gradient into that
//! for uncorrelated inputs, and L⁻ᵀ turns a step for those back.

use std::iter::{once, zip};

use super::{
    arithmetic::{Row, lanes},
    rows::{Dense, FIRST, UPPER},
    sharing::Sharing,
};

/// Added to each variance, so that inputs that hardly vary do not get huge steps.
const RIDGE: f64 = 0.02;
const STEPS_A_FACTOR: u32 = 16;
/// The weight that the inputs seen so far keep with each new factor.
const KEPT: f64 = 0.7;

/// The inputs of both layers in one position.
#[derive(Clone, Copy)]
pub struct LayerInputs {
    pub inputs: [Row; 4],
    pub first: [Row; 2],
}

pub struct Whitening {
    layers: [Layer; 2],
    steps: u32,
}

/// Its matrices are lower triangles. They start with a constant input, which the biases belong to.
struct Layer {
    /// The sums of the inputs' products.
    moments: Vec<Vec<f64>>,
    factor: Vec<Vec<f32>>,
    /// Lists of parts, with one part for each input.
    columns: Vec<Vec<usize>>,
}

impl Whitening {
    pub fn new(sharing: &Sharing) -> Self {
        let layer = |dense: Dense| Layer {
            moments: (0..=dense.inputs).map(|input| vec![0.0; input + 1]).collect(),
            factor: Vec::new(),
            columns: sharing.columns(dense),
        };
        Self { layers: [FIRST, UPPER].map(layer), steps: 0 }
    }

    /// Takes in some of a batch's positions, and at least one.
    #[inline(always)]
    pub fn observe(&mut self, layer_inputs: &[LayerInputs]) {
        for seen in layer_inputs {
            self.layers[0].observe(&seen.inputs);
            self.layers[1].observe(&seen.first);
        }
        if self.steps.is_multiple_of(STEPS_A_FACTOR) {
            self.layers.iter_mut().for_each(Layer::factorise);
        }
        self.steps += 1;
    }

    /// Multiplies the layers' gradients by L⁻¹.
    #[inline(always)]
    pub fn whiten(&self, gradients: &mut [Row]) {
        for Layer { factor, columns, .. } in &self.layers {
            for column in columns {
                for (input, row) in factor.iter().enumerate() {
                    let mut rest = gradients[column[input]];
                    for (&earlier, &weight) in zip(&column[..input], row) {
                        rest += gradients[earlier] * -weight;
                    }
                    gradients[column[input]] = rest * row[input].recip();
                }
            }
        }
    }

    /// Multiplies the layers' steps by L⁻ᵀ.
    #[inline(always)]
    pub fn colour(&self, steps: &mut [Row]) {
        for Layer { factor, columns, .. } in &self.layers {
            for column in columns {
                for (input, row) in factor.iter().enumerate().rev() {
                    let step = steps[column[input]] * row[input].recip();
                    steps[column[input]] = step;
                    for (&earlier, &weight) in zip(&column[..input], row) {
                        steps[earlier] += step * -weight;
                    }
                }
            }
        }
    }
}

impl Layer {
    #[inline(always)]
    fn observe(&mut self, inputs: &[Row]) {
        let inputs: Vec<f64> = once(1.0).chain(lanes(inputs).iter().map(|&x| x.into())).collect();
        for (sums, &input) in zip(&mut self.moments, &inputs) {
            for (sum, &other) in zip(sums, &inputs) {
                *sum += input * other;
            }
        }
    }

    /// Cholesky's method.
    fn factorise(&mut self) {
        let (count, mut factor) = (self.moments[0][0], Vec::<Vec<f64>>::new());
        let dot = |a: &[f64], b: &[f64]| zip(a, b).map(|(a, b)| a * b).sum::<f64>();
        for (input, sums) in self.moments.iter().enumerate() {
            let mut row = Vec::new();
            for (earlier, sum) in zip(&factor, sums) {
                row.push((sum / count - dot(&row, earlier)) / earlier[row.len()]);
            }
            row.push((sums[input] / count + RIDGE - dot(&row, &row)).sqrt());
            factor.push(row);
        }
        self.factor = factor.iter().map(|row| row.iter().map(|&x| x as f32).collect()).collect();
        self.moments.iter_mut().flatten().for_each(|sum| *sum *= KEPT);
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::{super::arithmetic::ZERO, *};

    #[test]
    fn whitening_and_colouring_divide_by_the_covariance() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut random = || Row([(); _].map(|()| rng.random_range(0.0..2.0)));
        let layer_inputs = [(); 200].map(|()| LayerInputs {
            inputs: [(); _].map(|()| random()),
            first: [random(), random()],
        });
        let sharing = Sharing::new();
        let mut whitening = Whitening::new(&sharing);
        whitening.observe(&layer_inputs);

        let column = sharing.columns(UPPER).pop().unwrap();
        let wanted: Vec<_> = column.iter().map(|_| random()).collect();
        let mut rows = vec![ZERO; sharing.parts.len()];
        zip(&column, &wanted).for_each(|(&part, &row)| rows[part] = row * RIDGE as f32);
        for seen in &layer_inputs {
            let inputs = || once(1.0).chain(lanes(&seen.first).iter().copied());
            let output = zip(&wanted, inputs()).fold(ZERO, |sum, (&row, input)| sum + row * input);
            zip(&column, inputs())
                .for_each(|(&part, input)| rows[part] += output * (input / 200.0));
        }
        whitening.whiten(&mut rows);
        whitening.colour(&mut rows);
        for (&part, &wanted) in zip(&column, &wanted) {
            assert!((rows[part] - wanted).iter().all(|miss| miss.abs() < 0.01));
        }
    }
}
