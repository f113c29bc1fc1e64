// Kong and Fu (2019), English, S1+S3. Published CoNLL F1: 66.77 development.
(import 'tree_english_baseline.jsonnet')
+ (import '../lib/s1.libsonnet')
+ (import '../lib/s3.libsonnet')
