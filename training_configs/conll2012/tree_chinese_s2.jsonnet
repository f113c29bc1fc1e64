// Kong and Fu (2019), Chinese, S2. Published CoNLL F1: 63.02 development.
(import 'tree_chinese_baseline.jsonnet') + (import '../lib/s2.libsonnet')
