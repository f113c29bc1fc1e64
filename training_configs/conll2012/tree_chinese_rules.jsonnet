// Kong and Fu (2019), Chinese, rule-based mentions. Published CoNLL F1: 60.06, on an unnamed split.
(import 'tree_chinese_baseline.jsonnet') + (import '../lib/rules.libsonnet')
