// Joshi et al. (2019), BERT-base. Published CoNLL F1: 73.9 test.
(import 'joshi_bert_large.jsonnet') {
  encoder: 'google-bert/bert-base-cased',
  window_size: 128,
  training_windows: 11,
}
