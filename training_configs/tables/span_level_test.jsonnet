// For `allennlp reproduce`: the test results of Lee et al. and of Joshi et al.
local row(name, coref) = { config: 'conll2012/%s.jsonnet' % name, published: { coref_f1: coref } };
{
  data: std.extVar('TEST_DATA'),
  metrics: ['coref_f1'],
  rows: [
    row('lee_2017', 67.2),
    row('lee_2018', 73.0),
    row('joshi_bert_base', 73.9),
    row('joshi_bert_large', 76.9),
    row('joshi_spanbert_base', 77.7),
    row('joshi_spanbert_large', 79.6),
  ],
}
