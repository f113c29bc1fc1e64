// Dobrovolskii (2021), with SpanBERT. Published CoNLL F1: 80.14 development.
(import 'word_level_roberta.jsonnet') {
  encoder: 'SpanBERT/spanbert-large-cased',
  // SpanBERT has BERT's cased vocabulary, and BERT's tokenizer files say to keep the case.
  model+: { encoder+: { tokenizer_name: 'google-bert/bert-large-cased' } },
}
