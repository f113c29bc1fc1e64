// The word-level model at a size that two CPU cores train on OntoGUM.
(import '../lib/word_level.libsonnet') {
  encoder: 'distilbert/distilroberta-base',
  // A small encoder, a small corpus and few epochs all call for higher rates.
  encoder_rate: 1e-4,
  task_rate: 5e-4,

  model+: {
    encoder+: { attention_dropout: 0 },
    linker+: { pair_scorer+: { hidden_dim: 512 } },
  },
  trainer+: { num_epochs: 6, use_amp: true },
}
