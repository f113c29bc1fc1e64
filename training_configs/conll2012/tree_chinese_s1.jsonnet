// Kong and Fu (2019), Chinese, S1. Published CoNLL F1: 62.71 development.
(import 'tree_chinese_baseline.jsonnet') + (import '../lib/s1.libsonnet')
