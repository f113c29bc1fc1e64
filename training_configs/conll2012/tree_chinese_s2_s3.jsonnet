// Kong and Fu (2019), Chinese, S2+S3. Published CoNLL F1: 63.53 development.
(import 'tree_chinese_baseline.jsonnet')
+ (import '../lib/s2.libsonnet')
+ (import '../lib/s3.libsonnet')
