// The open baseline with all three additions.
(import 'tree_baseline.jsonnet')
+ (import '../lib/s1.libsonnet')
+ (import '../lib/s2.libsonnet')
+ (import '../lib/s3.libsonnet')
