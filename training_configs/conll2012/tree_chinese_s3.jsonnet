// Kong and Fu (2019), Chinese, S3. Published CoNLL F1: 62.00 development.
(import 'tree_chinese_baseline.jsonnet') + (import '../lib/s3.libsonnet')
