// Kirstain et al. (2021) over a small encoder, for tables/designs_open.jsonnet.
(import 'start_to_end.jsonnet') + (import '../lib/small_encoder.libsonnet')
+ { trainer+: { num_epochs: 5 } }
