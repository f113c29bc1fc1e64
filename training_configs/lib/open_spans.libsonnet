// What the two open span-level recipes share. `coarse_scorer` matches their bilinear map's weights.
(import 'open.libsonnet') {
  hidden_dim: 512,
  max_antecedents: 30,
  task_rate: 3e-4,
  // A span vector is three times as wide as a word's, so a step of Adam moves this map's scores
  // nine times as far. At the common rate they swing too much for a short run to settle.
  model+: {
    initializer+: { regexes+: [[$.coarse_scorer + '\\.(weight|bias)', { type: 'zero' }]] },
  },
  trainer+: {
    optimizer+: { parameter_groups+: [[[$.coarse_scorer], { lr: $.task_rate / 10 }]] },
  },
}
