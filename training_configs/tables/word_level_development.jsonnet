// For `allennlp reproduce`: the development results of Dobrovolskii (2021).
local words(name, word_f1, span_accuracy, coref_f1) = {
  config: 'conll2012/word_level_%s.jsonnet' % name,
  published: { word_f1: word_f1, span_accuracy: span_accuracy, coref_f1: coref_f1 },
};
{
  data: std.extVar('DEV_DATA'),
  metrics: ['word_f1', 'span_accuracy', 'coref_f1'],
  rows: [
    words('roberta', 83.11, 97.16, 80.72),
    words('roberta_no_bce', 83.05, 97.11, 80.60),
    words('spanbert', 82.52, 97.13, 80.14),
    words('spanbert_no_bce', 82.32, 97.10, 79.99),
    words('bert', 77.55, 96.20, 74.80),
    words('longformer', 82.98, 97.14, 80.56),
    { config: 'conll2012/replica.jsonnet', published: { coref_f1: 79.74 } },
    { config: 'conll2012/replica_roberta.jsonnet', published: { coref_f1: 78.65 } },
  ],
}
