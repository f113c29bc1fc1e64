// Dobrovolskii (2021), RoBERTa without the binary loss. Published CoNLL F1: 80.60 development.
(import 'word_level_roberta.jsonnet') {
  model+: { link_losses+: { binary+: { weight: 0 } } },
}
