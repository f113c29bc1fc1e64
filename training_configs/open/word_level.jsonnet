// The word-level model at a size that two CPU cores train on OntoGUM.
(import '../lib/word_level.libsonnet') + (import '../lib/open.libsonnet') + {
  model+: {
    encoder+: { attention_dropout: 0 },
    linker+: { pair_scorer+: { hidden_dim: 512 } },
  },
  // Unclipped, the huge gradients of the first steps would slow Adam for most of a short run.
  trainer+: { grad_norm: 1 },
}
