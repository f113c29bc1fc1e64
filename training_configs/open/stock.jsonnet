// The model of allennlp-models, with the encoder, sizes and epochs of span_level.jsonnet.
(import '../lib/stock.libsonnet') + (import '../lib/open.libsonnet') + {
  encoder_dim: 768,
  hidden_dim: 512,
  max_antecedents: 30,
  depth: 1,
  model+: {
    text_field_embedder+: {
      token_embedders+: { tokens+: { transformer_kwargs: { attention_probs_dropout_prob: 0 } } },
    },
  },
}
