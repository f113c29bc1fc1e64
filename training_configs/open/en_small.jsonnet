// The last of the three runs that make en-small. PARENT is the run of en_small_second.jsonnet.
// Here the gold corpora outweigh the teacher's chains.
(import 'en_small_second.jsonnet') {
  encoder_rate: 1.2e-4,
  task_rate: 2e-4,
  rounds: { labelled: 0.1, ontogum: 1.5, litbank: 0.5, gap: 1.25, winobias: 1.5 },
  trainer+: { learning_rate_scheduler+: { warmup_steps: 30 } },
}
