// The word-level model at a size that two CPU cores train on OntoGUM.
(import '../lib/word_level.libsonnet') {
  encoder: 'distilbert/distilroberta-base',
  // A small encoder, a small corpus and few epochs all call for higher rates.
  encoder_rate: 1e-4,
  task_rate: 5e-4,
  dropout: 0.2,

  model+: {
    encoder+: { attention_dropout: 0 },
    linker+: { pair_scorer+: { hidden_dim: 512 } },
  },
  // Unclipped, the huge gradients of the first steps would slow Adam for most of a short run.
  trainer+: { num_epochs: 7, grad_norm: 1, use_amp: true },
}
