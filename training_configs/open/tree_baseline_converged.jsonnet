// The open baseline, trained to convergence.
(import 'tree_baseline.jsonnet') + (import '../lib/converged.libsonnet')
