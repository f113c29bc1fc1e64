// For `allennlp reproduce`: the test results of Dobrovolskii (2021).
local row(name, muc, bcub, ceafe, coref) = {
  config: 'conll2012/%s.jsonnet' % name,
  published: { muc_f1: muc, bcub_f1: bcub, ceafe_f1: ceafe, coref_f1: coref },
};
{
  data: std.extVar('TEST_DATA'),
  metrics: ['muc_f1', 'bcub_f1', 'ceafe_f1', 'coref_f1'],
  rows: [
    row('joshi_spanbert_large', 85.3, 78.1, 75.3, 79.6),
    row('replica', 85.4, 78.4, 75.3, 79.7),
    row('xu_choi_merging', 85.7, 79.0, 75.9, 80.2),
    row('kirstain', 85.8, 79.1, 76.1, 80.3),
    row('word_level_roberta', 86.3, 79.9, 76.6, 81.0),
  ],
}
