// Goes on from a trained model. `model` and `dataset_reader` hold only what differs from its own.
(import '../lib/common.libsonnet') {
  parent: 'en-base',
  encoder_rate:: 3e-5,
  task_rate:: 5e-4,

  model: {},
  trainer+: {
    num_epochs: 5,
    use_amp: true,
    grad_norm: 1,
    optimizer: {
      type: 'adam',
      lr: $.task_rate,
      parameter_groups: [[['encoder\\.transformer\\.'], { lr: $.encoder_rate, fused: true }]],
    },
    learning_rate_scheduler: { type: 'linear_decay', warmup_epochs: [0.5] },
  },
}
