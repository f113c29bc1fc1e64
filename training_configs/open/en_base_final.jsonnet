// The last of the four runs that make en-base. PARENT is the third, of en_base_student.jsonnet.
// Here the gold corpora outweigh the teacher's chains.
(import 'en_base_mixture.jsonnet') + (import '../lib/student.libsonnet') + {
  encoder_rate: 3e-4,
  task_rate: 2e-4,
  rounds: { labelled: 0.02, ontogum: 1.5, litbank: 0.75, gap: 0.5, winobias: 1 },
}
