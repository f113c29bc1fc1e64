// Trains the bundled model en-base. LITBANK_DATA names the first 70 documents of LitBank's list.
(import 'word_level_fast.jsonnet') {
  encoder: 'FacebookAI/roberta-base',
  encoder_rate: 5e-4,
  dataset_reader+: {
    type: 'word_level_plain',
    // The licences of these texts forbid commercial use.
    without_genres: ['essay', 'fiction', 'letter', 'podcast', 'whow'],
    partial_data: std.extVar('LITBANK_DATA'),
  },
  validation_dataset_reader: { type: 'word_level_plain', head_finder: $.dataset_reader.head_finder },
  model+: {
    encoder+: { adapters: { rank: 16 } },
    linker+: { features: [{ type: 'distance' }] },
  },
  trainer+: { num_epochs: 15 },
}
