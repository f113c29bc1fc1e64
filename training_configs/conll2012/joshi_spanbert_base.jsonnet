// Joshi et al. (2020), SpanBERT-base. Published CoNLL F1: 77.7 test.
(import 'joshi_spanbert_large.jsonnet') {
  encoder: 'SpanBERT/spanbert-base-cased',
  window_size: 384,
  encoder_rate: 2e-5,
  task_rate: 1e-4,
}
