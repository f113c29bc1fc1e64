// The first of the four runs that make the bundled model en-base. en_base_mixture.jsonnet follows.
(import 'word_level.jsonnet') + (import '../lib/word_gate.libsonnet') + {
  encoder: 'FacebookAI/roberta-base',
  encoder_rate: 5e-4,
  dataset_reader+: {
    type: 'word_level_plain',
    // The licences of these texts forbid commercial use.
    without_genres: ['essay', 'fiction', 'letter', 'podcast', 'whow'],
  },
  validation_dataset_reader: { type: 'word_level_plain', head_finder: $.dataset_reader.head_finder },
  model+: {
    encoder+: { adapters: { rank: 16 }, hidden_dropout: 0 },
    linker+: { features: [{ type: 'distance' }] },
    decoder: { type: 'entities' },
  },
  trainer+: { num_epochs: 5, learning_rate_scheduler+: { warmup_epochs: [0.5] } },
}
