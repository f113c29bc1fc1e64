// Kong and Fu (2019), English, S1. Published CoNLL F1: 66.42 development.
(import 'tree_english_baseline.jsonnet') + (import '../lib/s1.libsonnet')
