// Dobrovolskii (2021), with BERT. Published CoNLL F1: 74.80 development.
(import 'word_level_roberta.jsonnet') {
  encoder: 'google-bert/bert-large-cased',
}
