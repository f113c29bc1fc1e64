// The open baseline with S1.
(import 'tree_baseline.jsonnet') + (import '../lib/s1.libsonnet')
