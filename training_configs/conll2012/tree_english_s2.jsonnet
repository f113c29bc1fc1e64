// Kong and Fu (2019), English, S2. Published CoNLL F1: 66.93 development.
(import 'tree_english_baseline.jsonnet') + (import '../lib/s2.libsonnet')
