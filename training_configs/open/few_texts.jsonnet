// The multilingual model, for a corpus of a few long texts and none to spare for development.
(import 'multilingual.jsonnet') {
  // How many excerpts a run draws from each text. Aim at 400 or more in all.
  excerpts:: 80,
  encoder_rate: 5e-4,
  train_data_path: [{ path: std.extVar('TRAIN_DATA'), weight: $.excerpts }],
  validation_data_path: null,
  model+: {
    max_training_windows: 2,
    encoder+: { adapters: { rank: 16 }, spread: 0.3, hidden_dropout: 0 },
  },
  trainer+: {
    num_epochs: 1,
    learning_rate_scheduler+: { warmup_epochs: [0.1] },
    checkpointer+: { save_every_num_seconds: 600 },
  },
}
