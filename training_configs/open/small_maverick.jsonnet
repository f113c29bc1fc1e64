// Maverick over a small encoder, for tables/designs_open.jsonnet.
(import 'maverick.jsonnet') + (import '../lib/small_encoder.libsonnet')
+ { trainer+: { num_epochs: 5 } }
