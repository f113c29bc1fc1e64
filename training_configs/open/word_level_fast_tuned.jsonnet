// The gated model with a narrow span extractor, bonuses for spelling and noise against overfitting.
(import 'word_level_fast.jsonnet') {
  model+: {
    encoder+: { masking: 0.08, vary_windows: true },
    proposer+: { repeated_name_bonus: 4 },
    linker+: { pruner+: { same_word_bonus: 1.5, same_name_bonus: 6 } },
    span_resolver+: { first_dim: 256, hidden_dims: [128, 64] },
  },
  // The table of subwords is half of the weights, and each step would update all of it.
  local pretrained = ({ pretrained: true } + $.model.encoder).pretrained,
  trainer+: { num_epochs: 10, no_grad: if pretrained then ['word_embeddings'] else [] },
}
