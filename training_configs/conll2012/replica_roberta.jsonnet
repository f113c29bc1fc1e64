// JOSHI-REPLICA with RoBERTa. Published CoNLL F1: 78.65 development.
(import 'replica.jsonnet') {
  encoder: 'FacebookAI/roberta-large',
}
