// The open baseline with all three additions, trained to convergence.
(import 'tree_all.jsonnet') + (import '../lib/converged.libsonnet')
