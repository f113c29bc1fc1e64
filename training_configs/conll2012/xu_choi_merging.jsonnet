// Xu and Choi (2020), with cluster merging. Published CoNLL F1: 80.2 test.
(import 'xu_choi_no_hoi.jsonnet') {
  model+: {
    linker: {
      type: 'cluster_merging',
      base: $.first_order,
      hidden_dim: 1000,
      dropout: $.dropout,
      pooling: 'max',
      easy_first: false,
      train_base: true,
    },
  },
}
