// The baseline of Kong and Fu (2019), at a size that two CPU cores train on OntoGUM.
(import '../lib/tree.libsonnet') {
  spacy_model:: 'en_core_web_md',
  model+: {
    encoder+: {
      embedders+: { glove:: null, turian:: null, words: { type: 'vectors', spacy_model: $.spacy_model } },
    },
    linker+: {
      pruner+: { max_antecedents: 50 },
      // Drawing masks for every pair would take a fifth of each step.
      feature_dropout: 0,
      pair_scorer+: { chunk_size: 128, dropout: 0 },
    },
  },
  trainer+: {
    num_epochs: 10,
    patience: null,
    // At the paper's rate, the beam is slow to find the mentions in so short a run.
    optimizer+: { lr: 3e-3 },
    learning_rate_scheduler: { type: 'linear_decay' },
  },
}
