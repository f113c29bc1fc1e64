// For `allennlp reproduce`: the ablation of Kong and Fu (2019), then their rule-based variant,
// whose published figures are for an unnamed split.
local names = ['baseline', 's1', 's2', 's3', 's1_s2', 's1_s3', 's2_s3', 'all'];
local published = {
  english: [66.01, 66.42, 66.93, 66.51, 67.11, 66.77, 67.04, 67.27],
  chinese: [60.82, 62.71, 63.02, 62.00, 63.67, 63.03, 63.53, 64.00],
};
local config(language, name) = 'conll2012/tree_%s_%s.jsonnet' % [language, name];
{
  data: std.extVar('DEV_DATA'),
  metrics: ['coref_f1', 'candidate_recall', 'beam_recall'],
  rows: [
    { config: config(language, names[row]), published: { coref_f1: published[language][row] } }
    for language in ['english', 'chinese']
    for row in std.range(0, std.length(names) - 1)
  ] + [{ config: config(language, 'rules') } for language in ['english', 'chinese']],
}
