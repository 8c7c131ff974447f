//! The forward and backward pass over a batch, with hand-written sparse gradients.
//!
//! Everything is inlined into one function, which is compiled again for processors with AVX2.

use std::iter::zip;

use pentad_core::eval::weights::{VIEWS, regroup};

use super::{
    arithmetic::{
        add, add_scaled, clamped, dot, layer, layer_backward, product, scaled, sum, where_active,
    },
    examples::Example,
    losses::Losses,
    patches::{Grid, gates_of},
    rows::{
        ACTIVATION_LIMIT, DIRECTION, DIRECTION_LIMIT, DRAW, FEATURE_LIMIT, FIRST, GATE_SCALE, HEAD,
        HEAD_ROWS, OFFSET, OUTPUT_BIASES, OUTPUTS, POOL_DIVISOR, Row, SECOND, SQUARE_SCALE,
        VIEW_ROWS, ZERO,
    },
    sharing::Model,
};

const UNUSED: u32 = u32::MAX;

/// One thread's memory. It folds the rows that a batch touches into a compact list.
pub struct Pass {
    slot_of_row: Vec<u32>,
    row_of_slot: Vec<usize>,
    weights: Vec<Row>,
    gradients: Vec<Row>,
    /// The slots of each of an example's terms.
    slots: Vec<[u32; 2]>,
    features: Vec<[Row; 2]>,
    to_sums: Vec<[Row; 2]>,
    grid: Grid,
    /// The gradient of each move's logit.
    errors: Vec<f32>,
    /// After a forward pass, the logit of each move.
    pub logits: Vec<f32>,
    /// After a forward pass, the logit of the win chance, its fall and its rise.
    pub outputs: [f32; 3],
    /// After a forward pass, the logit of the drawishness.
    pub draw: f32,
    /// After a batch, the gradient of each part.
    pub part_gradients: Vec<Row>,
}

/// What the backward pass needs from the head's forward pass.
struct Activations {
    head: usize,
    inputs: [Row; 3],
    first: Row,
    second: Row,
    direction: [Row; 3],
}

impl Pass {
    pub fn new(model: &Model) -> Self {
        Self {
            slot_of_row: vec![UNUSED; VIEWS * VIEW_ROWS],
            row_of_slot: Vec::new(),
            weights: Vec::new(),
            gradients: Vec::new(),
            slots: Vec::new(),
            features: Vec::new(),
            to_sums: Vec::new(),
            grid: Grid::default(),
            errors: Vec::new(),
            logits: Vec::new(),
            outputs: [0.0; 3],
            draw: 0.0,
            part_gradients: vec![ZERO; model.parts.len()],
        }
    }

    /// The losses on `batch`. With `learns`, also the gradients of their sum.
    pub fn run(&mut self, model: &Model, batch: &[Example], learns: bool) -> Losses {
        #[cfg(target_arch = "x86_64")]
        if std::arch::is_x86_feature_detected!("avx2") {
            // SAFETY: AVX2 has just been detected.
            return unsafe { self.run_with_avx2(model, batch, learns) };
        }
        self.run_inlined(model, batch, learns)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn run_with_avx2(&mut self, model: &Model, batch: &[Example], learns: bool) -> Losses {
        self.run_inlined(model, batch, learns)
    }

    #[inline(always)]
    fn run_inlined(&mut self, model: &Model, batch: &[Example], learns: bool) -> Losses {
        let mut losses = Losses::default();
        for example in batch {
            let activations = self.forward(model, example);
            let output_errors = losses.judge_outputs(self.outputs, example.target);
            losses.judge_moves(&self.logits, example.best, &mut self.errors);
            let draw_error = losses.judge_draw(self.draw, example.target);
            if learns {
                self.back_to_draw_output(example, &activations, draw_error);
                self.backward(example, &activations, output_errors);
            }
        }
        self.part_gradients.fill(ZERO);
        for (row, gradient) in zip(self.row_of_slot.drain(..), &self.gradients) {
            self.slot_of_row[row] = UNUSED;
            for part in model.sharing.parts_of(row) {
                add(&mut self.part_gradients[part], gradient);
            }
        }
        self.weights.clear();
        self.gradients.clear();
        losses
    }

    #[inline(always)]
    fn slot(&mut self, model: &Model, row: usize) -> u32 {
        if self.slot_of_row[row] == UNUSED {
            self.slot_of_row[row] = self.row_of_slot.len() as u32;
            self.row_of_slot.push(row);
            self.weights.push(model.fold(row));
            self.gradients.push(ZERO);
        }
        self.slot_of_row[row]
    }

    /// The first slot of a view's head, whose rows lie together since they are first used together.
    #[inline(always)]
    fn head(&mut self, model: &Model, view: usize) -> usize {
        let start = view * VIEW_ROWS + HEAD;
        if self.slot_of_row[start] == UNUSED {
            for row in start..start + HEAD_ROWS {
                self.slot(model, row);
            }
        }
        self.slot_of_row[start] as usize
    }

    #[inline(always)]
    fn forward(&mut self, model: &Model, example: &Example) -> Activations {
        let [own, opposing] = self.pool_features(model, example);
        let squares = self.grid.sweep(&example.sites, &self.features);
        let mut inputs = [own, opposing, scaled(&squares, SQUARE_SCALE / POOL_DIVISOR)];
        inputs.iter_mut().for_each(|row| *row = clamped(*row, ACTIVATION_LIMIT));
        let head = self.head(model, example.views[0]);
        let weights = &self.weights[head..head + HEAD_ROWS];
        let first = clamped(layer(&weights[FIRST..], inputs.as_flattened()), ACTIVATION_LIMIT);
        let second = clamped(layer(&weights[SECOND..], &first), ACTIVATION_LIMIT);
        for (output, logit) in self.outputs.iter_mut().enumerate() {
            *logit = dot(&weights[OUTPUTS + output], &second) + weights[OUTPUT_BIASES][output];
        }
        let [bias, by_room, ..] = weights[DRAW + 1];
        self.draw = dot(&weights[DRAW], &second) + bias + by_room * example.room;
        let mut direction = [ZERO; 3];
        for (direction, start) in zip(&mut direction, DIRECTION) {
            *direction = layer(&weights[start..], &first);
            direction.iter_mut().for_each(|x| *x = x.clamp(-DIRECTION_LIMIT, DIRECTION_LIMIT));
        }
        self.logits.clear();
        for (site, features) in zip(&example.sites[..example.moves], &self.features) {
            let biases = weights[OFFSET][usize::from(site.offsets[0])]
                + weights[OFFSET + 1][usize::from(site.offsets[1])];
            let gated = product(&gates_of(features), self.grid.around(site.point));
            let mut terms = scaled(&product(&gated, &direction[2]), GATE_SCALE);
            add(&mut terms, &product(&features[0], &direction[0]));
            self.logits.push(dot(&features[1], &direction[1]) + sum(&terms) + biases);
        }
        Activations { head, inputs, first, second, direction }
    }

    #[inline(always)]
    fn pool_features(&mut self, model: &Model, example: &Example) -> [Row; 2] {
        let starts = example.views.map(|view| view * VIEW_ROWS);
        self.slots.resize(example.terms.len(), [0; 2]);
        for (index, term) in example.terms.iter().enumerate() {
            for (half, start) in starts.iter().enumerate() {
                self.slots[index][half] = self.slot(model, start + usize::from(term.rows[half]));
            }
        }
        self.features.clear();
        self.features.resize(example.sites.len(), [ZERO; 2]);
        for (term, slots) in zip(&example.terms, &self.slots) {
            for (sum, &slot) in zip(&mut self.features[usize::from(term.site)], slots) {
                add(sum, &self.weights[slot as usize]);
            }
        }
        let mut pool = [ZERO; 2];
        for features in &mut self.features {
            for (total, half) in zip(&mut pool, features) {
                *half = clamped(*half, FEATURE_LIMIT);
                add(total, half);
            }
        }
        [scaled(&pool[0], 1.0 / POOL_DIVISOR), scaled(&pool[1], 1.0 / POOL_DIVISOR)]
    }

    #[inline(always)]
    fn backward(&mut self, example: &Example, seen: &Activations, output_errors: [f32; 3]) {
        let to_direction = self.back_to_direction(example, seen);
        let to_inputs = self.back_through_layers(seen, output_errors, &to_direction);
        self.back_to_rows(example, seen, &to_inputs);
    }

    /// The gradient stops here: results are few and noisy, and must not disturb the play.
    #[inline(always)]
    fn back_to_draw_output(&mut self, example: &Example, seen: &Activations, error: f32) {
        let gradients = &mut self.gradients[seen.head + DRAW..];
        add_scaled(&mut gradients[0], &seen.second, error);
        gradients[1][0] += error;
        gradients[1][1] += error * example.room;
    }

    #[inline(always)]
    fn back_to_direction(&mut self, example: &Example, seen: &Activations) -> [Row; 3] {
        let mut to_direction = [ZERO; 3];
        for ((site, features), &error) in zip(zip(&example.sites, &self.features), &self.errors) {
            let gated = product(&gates_of(features), self.grid.around(site.point));
            add_scaled(&mut to_direction[0], &features[0], error);
            add_scaled(&mut to_direction[1], &features[1], error);
            add_scaled(&mut to_direction[2], &gated, error * GATE_SCALE);
            for (ago, &class) in site.offsets.iter().enumerate() {
                self.gradients[seen.head + OFFSET + ago][usize::from(class)] += error;
            }
        }
        for (to, x) in zip(to_direction.as_flattened_mut(), seen.direction.as_flattened()) {
            *to = if x.abs() < DIRECTION_LIMIT { *to } else { 0.0 };
        }
        to_direction
    }

    /// Returns the gradient of the inputs.
    #[inline(always)]
    fn back_through_layers(
        &mut self,
        seen: &Activations,
        output_errors: [f32; 3],
        to_direction: &[Row; 3],
    ) -> [Row; 3] {
        let weights = &self.weights[seen.head..seen.head + HEAD_ROWS];
        let gradients = &mut self.gradients[seen.head..seen.head + HEAD_ROWS];
        let (mut to_second, mut to_first, mut to_inputs) = (ZERO, ZERO, [ZERO; 3]);
        for (output, error) in output_errors.into_iter().enumerate() {
            add_scaled(&mut gradients[OUTPUTS + output], &seen.second, error);
            gradients[OUTPUT_BIASES][output] += error;
            add_scaled(&mut to_second, &weights[OUTPUTS + output], error);
        }
        let to_second = where_active(&to_second, &seen.second, ACTIVATION_LIMIT);
        for (start, to_output) in zip(DIRECTION, to_direction).chain([(SECOND, &to_second)]) {
            let (weights, gradients) = (&weights[start..], &mut gradients[start..]);
            layer_backward(weights, gradients, &seen.first, to_output, &mut to_first);
        }
        let to_first = where_active(&to_first, &seen.first, ACTIVATION_LIMIT);
        let (inputs, to_each) = (seen.inputs.as_flattened(), to_inputs.as_flattened_mut());
        layer_backward(&weights[FIRST..], &mut gradients[FIRST..], inputs, &to_first, to_each);
        for (to_row, row) in zip(&mut to_inputs, &seen.inputs) {
            *to_row = where_active(to_row, row, ACTIVATION_LIMIT);
        }
        to_inputs
    }

    #[inline(always)]
    fn back_to_rows(&mut self, example: &Example, seen: &Activations, to_inputs: &[Row; 3]) {
        let to_gated = scaled(&seen.direction[2], GATE_SCALE);
        self.grid.back_from_squares(&scaled(&to_inputs[2], SQUARE_SCALE / POOL_DIVISOR));
        for ((site, features), &error) in zip(zip(&example.sites, &self.features), &self.errors) {
            let to_patch = product(&gates_of(features), &to_gated);
            add_scaled(self.grid.gradient_around(site.point), &to_patch, error);
        }
        self.grid.back_to_tiles();

        self.to_sums.resize(example.sites.len(), [ZERO; 2]);
        let from_pool = [0, 1].map(|half| scaled(&to_inputs[half], 1.0 / POOL_DIVISOR));
        for (index, (site, features)) in zip(&example.sites, &self.features).enumerate() {
            let error = *self.errors.get(index).unwrap_or(&0.0);
            let to_gates = scaled(&product(&to_gated, self.grid.around(site.point)), error);
            let mut to_features = regroup([*self.grid.tile_gradient(site.point), to_gates]);
            for half in 0..2 {
                add(&mut to_features[half], &from_pool[half]);
                add_scaled(&mut to_features[half], &seen.direction[half], error);
                self.to_sums[index][half] =
                    where_active(&to_features[half], &features[half], FEATURE_LIMIT);
            }
        }
        for (term, slots) in zip(&example.terms, &self.slots) {
            for (to_sum, &slot) in zip(&self.to_sums[usize::from(term.site)], slots) {
                add(&mut self.gradients[slot as usize], to_sum);
            }
        }
    }
}
