// Added to an open recipe: six narrow layers, with a quarter of distilroberta's arithmetic.
{
  encoder: 'intfloat/e5-small-v2',
  encoder_rate: 3e-4,
  model+: { encoder+: { num_layers: 6, add_case: true, spread: 0.4, hidden_dropout: 0 } },
  trainer+: { no_grad: ['word_embeddings\\.weight'] },
}
