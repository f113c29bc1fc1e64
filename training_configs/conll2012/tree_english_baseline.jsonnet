// Kong and Fu (2019), the English baseline. Published CoNLL F1: 66.01 development, 65.89 test.
// GLOVE and TURIAN name the vector files.
(import '../lib/tree.libsonnet') + (import '../lib/conll2012_english.libsonnet') + {
  dataset_reader+: { layer: 'auto' },
}
