// For `allennlp reproduce`: the test results of Kong and Fu (2019).
local row(name, muc, bcub, ceafe, coref) = {
  config: 'conll2012/tree_%s.jsonnet' % name,
  published: { muc_f1: muc, bcub_f1: bcub, ceafe_f1: ceafe, coref_f1: coref },
};
{
  data: std.extVar('TEST_DATA'),
  metrics: ['muc_f1', 'bcub_f1', 'ceafe_f1', 'coref_f1'],
  rows: [
    row('english_baseline', 74.57, 63.65, 59.45, 65.89),
    row('english_all', 77.08, 65.97, 62.66, 68.57),
    row('chinese_baseline', 66.70, 57.15, 54.11, 59.32),
    row('chinese_all', 70.21, 61.60, 59.75, 63.85),
  ],
}
