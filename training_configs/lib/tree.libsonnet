// The baseline of Kong and Fu (2019): Lee et al. (2017) with a stock BiLSTM and deeper attention.
// s1, s2, s3 and rules.libsonnet add to it.
(import 'lee_2017.libsonnet') {
  model+: {
    type: 'tree_structured',
    encoder+: {
      context: { type: 'lstm', hidden_size: 200, bidirectional: true },
      dropout: $.dropout,
    },
    proposer+: { attention_layers: 2 },
  },
}
