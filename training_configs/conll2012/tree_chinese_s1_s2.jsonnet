// Kong and Fu (2019), Chinese, S1+S2. Published CoNLL F1: 63.67 development.
(import 'tree_chinese_baseline.jsonnet')
+ (import '../lib/s1.libsonnet')
+ (import '../lib/s2.libsonnet')
