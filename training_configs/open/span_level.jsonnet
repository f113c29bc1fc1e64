// JOSHI-REPLICA, cut down for a CPU, with the encoder and epochs of word_level.jsonnet.
(import '../lib/replica.libsonnet') + (import '../lib/open.libsonnet') + {
  hidden_dim: 512,
  max_antecedents: 30,
  model+: { encoder+: { attention_dropout: 0 }, linker: $.first_order },
}
