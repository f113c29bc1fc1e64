(import 'demo.jsonnet') {
  model+: { linker+: { pair_scorer: { type: 'squared_distance', projection_dim: 16 } } },
}
