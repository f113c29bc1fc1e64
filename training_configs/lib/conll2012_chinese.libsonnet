// The Chinese part of CoNLL-2012, with its manual parses.
{
  dataset_reader+: {
    language: 'chinese',
    layer: 'gold',
    benchmark_sizes: [1810, 252, 218],
    splitter: 'chinese',
  },
}
