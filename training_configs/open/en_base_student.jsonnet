// The third of the four runs that make en-base, in which it learns from en-large's chains.
// PARENT is the second, of en_base_mixture.jsonnet.
(import 'en_base_mixture.jsonnet') + (import '../lib/student.libsonnet') + {
  encoder_rate: 5e-4,
  model+: { encoder+: { masking: 0.04, vary_windows: true } },
}
