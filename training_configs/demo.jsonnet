// A tiny model that memorises six bundled documents in seconds, with no download.
// It shows that everything runs, and is of no use on other text.
local folder = std.substr(std.thisFile, 0, std.length(std.thisFile) - std.length('.jsonnet'));

(import 'lib/word_level.libsonnet') {
  encoder: folder + '/encoder',
  dropout: 0,
  encoder_rate: 2e-3,
  task_rate: 2e-3,

  train_data_path: folder + '/english.v4_gold_conll',
  validation_data_path: self.train_data_path,
  dataset_reader+: { head_finder: { type: 'conjunction_aware' } },
  model+: {
    encoder+: { pretrained: false },
    linker+: { pair_scorer+: { hidden_dim: 64 } },
    span_resolver+: { hidden_dims: [64, 32], offset_dim: 16 },
  },
  trainer+: { num_epochs: 30 },
}
