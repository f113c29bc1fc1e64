// Kong and Fu (2019), Chinese, S1+S3. Published CoNLL F1: 63.03 development.
(import 'tree_chinese_baseline.jsonnet')
+ (import '../lib/s1.libsonnet')
+ (import '../lib/s3.libsonnet')
