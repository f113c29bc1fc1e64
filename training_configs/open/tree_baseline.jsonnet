// The baseline of Kong and Fu (2019), at a size that two CPU cores train on OntoGUM.
(import '../lib/tree.libsonnet') {
  spacy_model:: 'en_core_web_md',
  model+: {
    encoder+: {
      embedders+: { glove:: null, turian:: null, words: { type: 'vectors', spacy_model: $.spacy_model } },
    },
    linker+: { pruner+: { max_antecedents: 50 }, pair_scorer+: { chunk_size: 128 } },
  },
  trainer+: { num_epochs: 30, patience: null, learning_rate_scheduler: { type: 'linear_decay' } },
}
