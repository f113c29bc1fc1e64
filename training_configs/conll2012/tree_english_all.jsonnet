// Kong and Fu (2019), English, S1+S2+S3. Published CoNLL F1: 67.27 development, 68.57 test.
(import 'tree_english_baseline.jsonnet')
+ (import '../lib/s1.libsonnet')
+ (import '../lib/s2.libsonnet')
+ (import '../lib/s3.libsonnet')
