// The first of the three runs that make the bundled model en-small. en_small_second.jsonnet follows.
(import 'en_base.jsonnet')
+ (import '../lib/open_mixture.libsonnet')
+ (import '../lib/student.libsonnet')
+ (import '../lib/small_encoder.libsonnet')
+ {
  task_rate: 5e-4,
  dropout: 0.1,
  model+: {
    encoder+: { adapters:: null, dropout: 0, masking: 0.04, vary_windows: true },
    linker+: { pair_scorer+: { hidden_dim: 256, dropout: 0 } },
    span_resolver+: { first_dim: 128, hidden_dims: [64, 32], offset_dim: 32, dropout: 0 },
  },
  trainer+: { learning_rate_scheduler+: { warmup_steps: 100 } },
}
