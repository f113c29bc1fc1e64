// Dobrovolskii (2021), SpanBERT without the binary loss. Published CoNLL F1: 79.99 development.
(import 'word_level_spanbert.jsonnet') {
  model+: { link_losses+: { binary+: { weight: 0 } } },
}
