// JOSHI-REPLICA, cut down for a CPU, with the encoder and epochs of word_level.jsonnet.
(import '../lib/replica.libsonnet') + (import '../lib/open_spans.libsonnet') + {
  coarse_scorer:: 'linker\\.pruner\\.projection',
  model+: { encoder+: { attention_dropout: 0 }, linker: $.first_order },
}
