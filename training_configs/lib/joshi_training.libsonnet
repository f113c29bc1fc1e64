// How Joshi et al. (2019, 2020) fine-tune a transformer. `transformer` matches its weights' names.
(import 'common.libsonnet') {
  encoder:: 'SpanBERT/spanbert-large-cased',
  dropout:: 0.3,
  encoder_rate:: 1e-5,
  task_rate:: 3e-4,
  hidden_dim:: 3000,
  max_antecedents:: 50,
  transformer:: 'encoder\\.transformer\\.',

  trainer+: {
    num_epochs: 20,
    local undecayed = '.*(bias|[Nn]orm\\.weight)$',
    local group = { lr: $.encoder_rate, eps: 1e-6, fused: true },
    optimizer: {
      type: 'adamw',
      // Without decay this is plain Adam.
      lr: $.task_rate,
      weight_decay: 0,
      parameter_groups: [
        [[$.transformer + '(?!' + undecayed + ')'], group { weight_decay: 0.01 }],
        [[$.transformer + undecayed], group],
      ],
    },
    local warmup = self.num_epochs / 10,
    learning_rate_scheduler: { type: 'linear_decay', warmup_epochs: [warmup, warmup] },
    callbacks+: [{ type: 'group_clipping', pattern: $.transformer, max_norm: 1 }],
  },
}
