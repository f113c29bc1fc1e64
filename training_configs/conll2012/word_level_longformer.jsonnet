// Dobrovolskii (2021), with Longformer. Published CoNLL F1: 80.56 development.
(import 'word_level_roberta.jsonnet') {
  encoder: 'allenai/longformer-large-4096',
  model+: { encoder+: { window_size: 2048 } },
}
