// The `coref` model of allennlp-models, with the sizes and rates of Joshi et al. (2020).
// It trains on whole documents.
(import 'joshi_training.libsonnet') {
  transformer: 'transformer_model\\.',
  // The stock model cannot ask the encoder for its width.
  encoder_dim:: 1024,
  depth:: 2,

  local tokens = {
    type: 'pretrained_transformer_mismatched',
    model_name: $.encoder,
    max_length: 512,
    [if std.startsWith($.encoder, 'SpanBERT/') then 'tokenizer_kwargs']: { do_lower_case: false },
  },
  dataset_reader+: { type: 'stock_coref', token_indexers: { tokens: tokens }, max_span_width: 30 },
  model: {
    type: 'stock_coref',
    text_field_embedder: { token_embedders: { tokens: tokens } },
    context_layer: { type: 'pass_through', input_dim: $.encoder_dim },
    local span_dim = 3 * $.encoder_dim + 20,
    local net = { num_layers: 1, hidden_dims: $.hidden_dim, activations: 'relu', dropout: $.dropout },
    mention_feedforward: net { input_dim: span_dim },
    antecedent_feedforward: net { input_dim: 3 * span_dim + 20 },
    feature_size: 20,
    max_span_width: 30,
    spans_per_word: 0.4,
    max_antecedents: $.max_antecedents,
    coarse_to_fine: true,
    inference_order: $.depth,
    lexical_dropout: $.dropout,
  },
}
