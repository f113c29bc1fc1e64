// Kong and Fu (2019), English, S2+S3. Published CoNLL F1: 67.04 development.
(import 'tree_english_baseline.jsonnet')
+ (import '../lib/s2.libsonnet')
+ (import '../lib/s3.libsonnet')
