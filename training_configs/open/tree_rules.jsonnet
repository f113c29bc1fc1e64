// The open baseline with rule-based mentions.
(import 'tree_baseline.jsonnet') + (import '../lib/rules.libsonnet')
