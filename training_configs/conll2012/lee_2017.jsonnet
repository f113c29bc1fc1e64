// Lee et al. (2017). Published CoNLL F1: 67.2 test. GLOVE and TURIAN name the vector files.
(import '../lib/lee_2017.libsonnet') + (import '../lib/conll2012_english.libsonnet')
