// D'Oosterlinck et al. (2023). Published: 0.9 test CoNLL F1 above the plain head rule.
(import 'word_level_roberta.jsonnet') {
  dataset_reader+: { head_finder: { type: 'conjunction_aware' } },
}
