// Dobrovolskii (2021), the main system. Published CoNLL F1: 80.72 development, 81.0 test.
(import '../lib/word_level.libsonnet') + (import '../lib/conll2012_english.libsonnet')
