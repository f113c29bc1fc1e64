// For `allennlp reproduce`: the additions of Kong and Fu (2019), each with the same budget.
{
  data: std.extVar('DEV_DATA'),
  metrics: ['coref_f1', 'candidate_recall', 'beam_recall', 'mention_recall'],
  rows: [
    { config: 'open/tree_%s.jsonnet' % name }
    for name in ['baseline', 'all', 's1', 's2', 's3', 'rules']
  ],
}
