// The second of the four runs that make en-base. PARENT is the first, of en_base.jsonnet, whose
// adapters it trains further.
(import 'en_base.jsonnet') + (import '../lib/open_mixture.libsonnet') + {
  parent: std.extVar('PARENT'),
  encoder_rate: 4e-4,
  task_rate: 3e-4,
  // The lowest layers keep the first run's adapters, which spares a sixth of the time.
  trainer+: { no_grad: ['encoder\\.layer\\.[0-3]\\.'] },
}
