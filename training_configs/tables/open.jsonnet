// For `allennlp reproduce`: word level against span level, with one small encoder.
{
  data: std.extVar('DEV_DATA'),
  metrics: ['muc_f1', 'bcub_f1', 'ceafe_f1', 'coref_f1'],
  rows: [{ config: 'open/%s.jsonnet' % name } for name in ['word_level', 'span_level', 'stock']],
}
