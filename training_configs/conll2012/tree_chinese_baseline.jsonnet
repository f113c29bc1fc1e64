// Kong and Fu (2019), the Chinese baseline. Published CoNLL F1: 60.82 development, 59.32 test.
// QIU, POLYGLOT and POLYGLOT_CHARACTERS name the vector files.
(import '../lib/tree.libsonnet') + (import '../lib/conll2012_chinese.libsonnet') + {
  dataset_reader+: { layer: 'auto' },
  model+: { encoder+: { embedders: {
    qiu: $.vectors('QIU'),
    polyglot: $.vectors('POLYGLOT'),
    characters: { type: 'character_lstm', characters: $.vectors('POLYGLOT_CHARACTERS'), hidden_size: 100 },
  } } },
}
