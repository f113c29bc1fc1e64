// Turns a tree baseline's config into that of a parser, with its corpus and its word inputs.
{
  local encoder = super.model.encoder,

  dataset_reader+: { type: 'treebank' },
  datasets_for_vocab_creation: ['train'],
  model: {
    type: 'tagging_parser',
    encoder: encoder { input_dropout: 0.2, context+: { num_layers: 2, dropout: $.dropout } },
    span_extractor: { type: 'bidirectional_endpoint' },
    feedforward: { num_layers: 1, hidden_dims: 250, activations: 'relu', dropout: 0.1 },
  },
  trainer+: {
    validation_metric: '+bracket_f1',
    num_epochs: 12,
    patience: null,
    optimizer: { type: 'adam', lr: 2e-3 },
    learning_rate_scheduler: { type: 'linear_decay' },
  },
}
