// Kong and Fu (2019), Chinese, S1+S2+S3. Published CoNLL F1: 64.00 development, 63.85 test.
(import 'tree_chinese_baseline.jsonnet')
+ (import '../lib/s1.libsonnet')
+ (import '../lib/s2.libsonnet')
+ (import '../lib/s3.libsonnet')
