// The open baseline with S2.
(import 'tree_baseline.jsonnet') + (import '../lib/s2.libsonnet')
