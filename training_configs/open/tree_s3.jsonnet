// The open baseline with S3.
(import 'tree_baseline.jsonnet') + (import '../lib/s3.libsonnet')
