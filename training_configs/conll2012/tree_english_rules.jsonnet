// Kong and Fu (2019), English, rule-based mentions. Published CoNLL F1: 63.50, on an unnamed split.
(import 'tree_english_baseline.jsonnet') + (import '../lib/rules.libsonnet')
