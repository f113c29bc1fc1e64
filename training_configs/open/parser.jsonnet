// A constituency parser and tagger, trained on the corpus's own trees, for `--parser`.
(import 'tree_baseline.jsonnet') + (import '../lib/parser.libsonnet')
