// Kong and Fu (2019), English, S3. Published CoNLL F1: 66.51 development.
(import 'tree_english_baseline.jsonnet') + (import '../lib/s3.libsonnet')
