//! The forward and backward pass over a batch, with hand-written sparse gradients.

use std::{
    iter::zip,
    mem::{replace, take},
};

use pentad_core::eval::weights::VIEWS;

use super::{
    arithmetic::{Row, ZERO, layer, layer_backward, vectorised},
    examples::Example,
    losses::Losses,
    model::Model,
    patches::{PatchGrid, regroup},
    rows::{
        ACTIVATION_LIMIT, CENTRE, DIRECTION_LIMIT, DRAW, FEATURE_LIMIT, FIRST, GATE_SCALE,
        HEAD_ROWS, OFFSET, OUTPUT_BIASES, OUTPUTS, PEAK_SCALE, POOL_SCALE, SQUARE_SCALE, UPPER,
        VIEW_ROWS, head_start,
    },
    whitening::LayerInputs,
};

const EXAMPLES_A_GLIMPSE: usize = 16;

/// One thread's memory.
pub struct Pass {
    /// Which of the network's rows the batch uses. Only those are folded into `weights`.
    is_used: Vec<bool>,
    weights: Vec<Row>,
    gradients: Vec<Row>,
    features: Vec<[Row; 2]>,
    to_sums: Vec<[Row; 2]>,
    grid: PatchGrid,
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
    /// After a batch, the inputs of its dense layers, for whitening.
    pub layer_inputs: Vec<LayerInputs>,
}

/// What the backward pass needs from the forward pass.
struct Activations {
    head: usize,
    /// Both sides' weights for the centres.
    centre: Row,
    peaks: Row,
    inputs: [Row; 4],
    first: [Row; 2],
    second: Row,
    direction: [Row; 3],
}

impl Pass {
    pub fn new(model: &Model) -> Self {
        Self {
            is_used: vec![false; VIEWS * VIEW_ROWS],
            weights: vec![ZERO; VIEWS * VIEW_ROWS],
            gradients: vec![ZERO; VIEWS * VIEW_ROWS],
            features: Vec::new(),
            to_sums: Vec::new(),
            grid: PatchGrid::default(),
            errors: Vec::new(),
            logits: Vec::new(),
            outputs: [0.0; 3],
            draw: 0.0,
            part_gradients: vec![ZERO; model.parts.len()],
            layer_inputs: Vec::new(),
        }
    }

    /// The losses on `batch`. With `learns`, also the gradients of their sum.
    pub fn run(&mut self, model: &Model, batch: &[Example], learns: bool) -> Losses {
        vectorised(
            #[inline(always)]
            || self.run_inlined(model, batch, learns),
        )
    }

    #[inline(always)]
    fn run_inlined(&mut self, model: &Model, batch: &[Example], learns: bool) -> Losses {
        let mut losses = Losses::default();
        self.fold(model, batch);
        self.layer_inputs.clear();
        for (index, example) in batch.iter().enumerate() {
            let seen = self.forward(example);
            let output_errors = losses.judge_outputs(self.outputs, example.target);
            losses.judge_moves(&self.logits, &example.choices, &mut self.errors);
            let draw_error = losses.judge_draw(self.draw, example.target);
            if learns {
                self.back_to_draw_output(example, &seen, draw_error);
                let to_direction = self.back_to_direction(example, &seen);
                let to_inputs = self.back_through_layers(&seen, output_errors, to_direction);
                self.back_through_patches(example, &seen, &to_inputs);
                self.back_to_rows(example, &seen, &to_inputs);
            }
            if index.is_multiple_of(EXAMPLES_A_GLIMPSE) {
                self.layer_inputs.push(LayerInputs { inputs: seen.inputs, first: seen.first });
            }
        }
        self.unfold(model);
        losses
    }

    /// Sums the parts of each used row. It goes in memory order, so that prefetching works.
    #[inline(always)]
    fn fold(&mut self, model: &Model, batch: &[Example]) {
        for example in batch {
            let starts = example.starts();
            for term in &example.terms {
                self.is_used[starts[0] + usize::from(term.rows[0])] = true;
                self.is_used[starts[1] + usize::from(term.rows[1])] = true;
            }
            starts.iter().for_each(|start| self.is_used[start + CENTRE] = true);
            self.is_used[starts[0] + head_start(example.head)..][..HEAD_ROWS].fill(true);
        }
        for (row, (weights, &is_used)) in zip(&mut self.weights, &self.is_used).enumerate() {
            if is_used {
                *weights = model.fold(row);
            }
        }
    }

    /// Hands the rows' gradients on to their parts.
    #[inline(always)]
    fn unfold(&mut self, model: &Model) {
        self.part_gradients.fill(ZERO);
        for (row, (gradient, is_used)) in zip(&mut self.gradients, &mut self.is_used).enumerate() {
            if take(is_used) {
                let gradient = replace(gradient, ZERO);
                for part in model.sharing.parts_of(row) {
                    self.part_gradients[part] += gradient;
                }
            }
        }
    }

    #[inline(always)]
    fn forward(&mut self, example: &Example) -> Activations {
        let ([own, opposing], starts) = (self.pool_features(example), example.starts());
        let [centre, _] =
            regroup([self.weights[starts[0] + CENTRE], self.weights[starts[1] + CENTRE]]);
        let [squares, peaks] = self.grid.sweep(&example.sites, &self.features, centre);
        let inputs = [
            activated(own * POOL_SCALE),
            activated(opposing * POOL_SCALE),
            activated(squares * SQUARE_SCALE),
            activated(peaks * PEAK_SCALE),
        ];
        let head = starts[0] + head_start(example.head);
        let weights = &self.weights[head..head + HEAD_ROWS];
        let [low, high] = layer(&weights[FIRST.start..], &inputs);
        let first = [activated(low), activated(high)];
        let [second, mut direction @ ..] = layer::<4>(&weights[UPPER.start..], &first);
        let second = activated(second);
        for (output, logit) in self.outputs.iter_mut().enumerate() {
            *logit = (weights[OUTPUTS + output] * second).sum() + weights[OUTPUT_BIASES][output];
        }
        let [bias, by_room, ..] = *weights[DRAW + 1];
        self.draw = (weights[DRAW] * second).sum() + bias + by_room * example.room;
        for row in &mut direction {
            *row = row.clamped(-DIRECTION_LIMIT, DIRECTION_LIMIT);
        }
        self.logits.clear();
        let by_gate = direction[2] * GATE_SCALE;
        for (site, &features) in zip(&example.sites[..example.moves], &self.features) {
            let biases = weights[OFFSET][usize::from(site.offsets[0])]
                + weights[OFFSET + 1][usize::from(site.offsets[1])];
            let gated = regroup(features)[1] * self.grid.around(site.point);
            let terms = features[0] * direction[0] + features[1] * direction[1] + gated * by_gate;
            self.logits.push(terms.sum() + biases);
        }
        Activations { head, centre, peaks, inputs, first, second, direction }
    }

    #[inline(always)]
    fn pool_features(&mut self, example: &Example) -> [Row; 2] {
        self.features.clear();
        self.features.resize(example.sites.len(), [ZERO; 2]);
        let (weights, features, starts) =
            (&self.weights[..], &mut self.features[..], example.starts());
        for term in &example.terms {
            let sums = &mut features[usize::from(term.site)];
            sums[0] += weights[starts[0] + usize::from(term.rows[0])];
            sums[1] += weights[starts[1] + usize::from(term.rows[1])];
        }
        let (mut own, mut opposing) = (ZERO, ZERO);
        for features in &mut self.features {
            features[0] = features[0].clamped(0.0, FEATURE_LIMIT);
            features[1] = features[1].clamped(0.0, FEATURE_LIMIT);
            (own, opposing) = (own + features[0], opposing + features[1]);
        }
        [own, opposing]
    }

    /// The gradient stops here: results are few and noisy, and must not disturb the play.
    #[inline(always)]
    fn back_to_draw_output(&mut self, example: &Example, seen: &Activations, error: f32) {
        let gradients = &mut self.gradients[seen.head + DRAW..];
        gradients[0] += seen.second * error;
        gradients[1][0] += error;
        gradients[1][1] += error * example.room;
    }

    #[inline(always)]
    fn back_to_direction(&mut self, example: &Example, seen: &Activations) -> [Row; 3] {
        let (mut own, mut opposing, mut gated) = (ZERO, ZERO, ZERO);
        for ((site, &features), &error) in zip(zip(&example.sites, &self.features), &self.errors) {
            own += features[0] * error;
            opposing += features[1] * error;
            gated += regroup(features)[1] * self.grid.around(site.point) * error;
            for (ago, &class) in site.offsets.iter().enumerate() {
                self.gradients[seen.head + OFFSET + ago][usize::from(class)] += error;
            }
        }
        let mut to_direction = [own, opposing, gated * GATE_SCALE];
        for (to_row, &row) in zip(&mut to_direction, &seen.direction) {
            *to_row = to_row.where_between(row, -DIRECTION_LIMIT, DIRECTION_LIMIT);
        }
        to_direction
    }

    /// Returns the gradient of the inputs.
    #[inline(always)]
    fn back_through_layers(
        &mut self,
        seen: &Activations,
        output_errors: [f32; 3],
        [to_own, to_opposing, to_gated]: [Row; 3],
    ) -> [Row; 4] {
        let weights = &self.weights[seen.head..seen.head + HEAD_ROWS];
        let gradients = &mut self.gradients[seen.head..seen.head + HEAD_ROWS];
        let mut to_second = ZERO;
        for (output, error) in output_errors.into_iter().enumerate() {
            gradients[OUTPUTS + output] += seen.second * error;
            gradients[OUTPUT_BIASES][output] += error;
            to_second += weights[OUTPUTS + output] * error;
        }
        let [to_second] = where_active([to_second], &[seen.second]);
        let (upper, to_upper) = (UPPER.start.., [to_second, to_own, to_opposing, to_gated]);
        let to_first =
            layer_backward(&weights[upper.clone()], &mut gradients[upper], &seen.first, to_upper);
        let (first, to_first) = (FIRST.start.., where_active(to_first, &seen.first));
        let to_inputs =
            layer_backward(&weights[first.clone()], &mut gradients[first], &seen.inputs, to_first);
        where_active(to_inputs, &seen.inputs)
    }

    #[inline(always)]
    fn back_through_patches(
        &mut self,
        example: &Example,
        seen: &Activations,
        to_inputs: &[Row; 4],
    ) {
        let to_summary = [to_inputs[2] * SQUARE_SCALE, to_inputs[3] * PEAK_SCALE];
        self.grid.back_to_patches(seen.peaks, to_summary);
        let by_gate = seen.direction[2] * GATE_SCALE;
        for ((site, &features), &error) in zip(zip(&example.sites, &self.features), &self.errors) {
            *self.grid.gradient_around(site.point) += regroup(features)[1] * by_gate * error;
        }
        let [own, opposing] = regroup([self.grid.back_to_tiles(seen.centre), ZERO]);
        self.gradients[example.starts()[0] + CENTRE] += own;
        self.gradients[example.starts()[1] + CENTRE] += opposing;
    }

    #[inline(always)]
    fn back_to_rows(&mut self, example: &Example, seen: &Activations, to_inputs: &[Row; 4]) {
        self.to_sums.resize(example.sites.len(), [ZERO; 2]);
        let by_gate = seen.direction[2] * GATE_SCALE;
        let from_pool = [to_inputs[0] * POOL_SCALE, to_inputs[1] * POOL_SCALE];
        for (index, (site, features)) in zip(&example.sites, &self.features).enumerate() {
            let error = *self.errors.get(index).unwrap_or(&0.0);
            let to_gates = by_gate * self.grid.around(site.point) * error;
            let from_patches = regroup([self.grid.gradient_at(site.point), to_gates]);
            let to_sums = &mut self.to_sums[index];
            for half in 0..2 {
                let to_feature =
                    from_patches[half] + from_pool[half] + seen.direction[half] * error;
                to_sums[half] = to_feature.where_between(features[half], 0.0, FEATURE_LIMIT);
            }
        }
        let (gradients, to_sums, starts) =
            (&mut self.gradients[..], &self.to_sums[..], example.starts());
        for term in &example.terms {
            let [own, opposing] = to_sums[usize::from(term.site)];
            gradients[starts[0] + usize::from(term.rows[0])] += own;
            gradients[starts[1] + usize::from(term.rows[1])] += opposing;
        }
    }
}

#[inline(always)]
fn activated(sums: Row) -> Row {
    sums.clamped(0.0, ACTIVATION_LIMIT)
}

#[inline(always)]
fn where_active<const ROWS: usize>(
    mut gradients: [Row; ROWS],
    outputs: &[Row; ROWS],
) -> [Row; ROWS] {
    for (gradient, &output) in zip(&mut gradients, outputs) {
        *gradient = gradient.where_between(output, 0.0, ACTIVATION_LIMIT);
    }
    gradients
}
