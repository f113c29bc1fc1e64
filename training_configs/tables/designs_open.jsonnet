// For `allennlp reproduce`: four designs with one encoder, corpus, decoder, optimizer and schedule.
{
  data: std.extVar('DEV_DATA'),
  metrics: ['muc_f1', 'bcub_f1', 'ceafe_f1', 'coref_f1', 'mention_f1'],
  rows: [
    { config: 'open/small_%s.jsonnet' % name }
    for name in ['word_level', 'start_to_end', 'lingmess', 'maverick']
  ],
}
