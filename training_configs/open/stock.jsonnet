// The model of allennlp-models, with the encoder, sizes and epochs of span_level.jsonnet.
(import '../lib/stock.libsonnet') + (import '../lib/open_spans.libsonnet') + {
  encoder_dim: 768,
  coarse_scorer:: '_coarse2fine_scorer',
  depth: 1,
  model+: {
    text_field_embedder+: {
      token_embedders+: { tokens+: { transformer_kwargs: { attention_probs_dropout_prob: 0 } } },
    },
  },
}
