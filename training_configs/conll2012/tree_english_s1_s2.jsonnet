// Kong and Fu (2019), English, S1+S2. Published CoNLL F1: 67.11 development.
(import 'tree_english_baseline.jsonnet')
+ (import '../lib/s1.libsonnet')
+ (import '../lib/s2.libsonnet')
