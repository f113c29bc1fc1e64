// Xu and Choi (2020), without higher-order inference.
(import 'joshi_spanbert_large.jsonnet') {
  model+: { linker: $.first_order },
  trainer+: { num_epochs: 24 },
}
