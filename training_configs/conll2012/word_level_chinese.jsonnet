// The word-level model for Chinese. No paper reports it. Heads come from the trees.
(import '../lib/word_level.libsonnet') + (import '../lib/conll2012_chinese.libsonnet') + {
  encoder: 'google-bert/bert-base-chinese',
}
