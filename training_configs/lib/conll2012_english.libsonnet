// The English part of CoNLL-2012, with its manual parses.
{
  dataset_reader+: {
    language: 'english',
    layer: 'gold',
    benchmark_sizes: [2802, 343, 348],
  },
}
