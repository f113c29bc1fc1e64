// Joshi et al. (2019), BERT-large. Published CoNLL F1: 76.9 test.
(import 'joshi_spanbert_large.jsonnet') {
  encoder: 'google-bert/bert-large-cased',
  window_size: 384,
  task_rate: 2e-4,
}
