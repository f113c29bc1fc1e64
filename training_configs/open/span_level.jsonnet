// JOSHI-REPLICA, cut down for a CPU, with the encoder and epochs of word_level.jsonnet.
(import '../lib/replica.libsonnet') + (import '../lib/open_spans.libsonnet') + {
  coarse_scorer:: 'linker\\.pruner\\.projection',
  model+: {
    encoder+: { attention_dropout: 0 },
    // As in stock.jsonnet, the coarse scorer has no dropout beyond that on the word vectors.
    linker: $.first_order { pruner+: { dropout: 0, antecedent_dropout: 0 } },
  },
}
