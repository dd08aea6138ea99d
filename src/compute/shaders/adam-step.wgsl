// Weights are followed, `span` words apart, by their gradients, first moments and second moments.
struct Adam {
  span: u32,
  rate: f32,
  shrink: f32,
  decay1: f32,
  decay2: f32,
  epsilon: f32,
}

fn nextAdam(given: Arguments) -> Adam {
  return Adam(next(given), nextFloat(given), nextFloat(given), nextFloat(given), nextFloat(given), nextFloat(given));
}

/** Clears the gradient that it uses. */
fn adamStep(weight: u32, adam: Adam, shrinkScale: f32) {
  let gradient = load(weight + adam.span);
  let first = mix(gradient, load(weight + 2 * adam.span), adam.decay1);
  let second = mix(gradient * gradient, load(weight + 3 * adam.span), adam.decay2);
  store(weight, (1 - adam.shrink * shrinkScale) * load(weight) - adam.rate * first / (sqrt(second) + adam.epsilon));
  store(weight + adam.span, 0);
  store(weight + 2 * adam.span, first);
  store(weight + 3 * adam.span, second);
}
