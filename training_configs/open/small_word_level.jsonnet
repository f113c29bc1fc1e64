// The bundled models' design over a small encoder, for tables/designs_open.jsonnet.
(import 'word_level.jsonnet') + (import '../lib/word_gate.libsonnet')
+ (import '../lib/small_encoder.libsonnet')
+ { trainer+: { num_epochs: 5 } }
