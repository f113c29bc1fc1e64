// JOSHI-REPLICA of Dobrovolskii (2021): spans, widths and the beam count words, not subwords.
(import 'span_level.libsonnet') {
  model+: {
    encoder+: { pooler: { type: 'attention' }, dropout: $.dropout },
    proposer+: { units: 'words' },
  },
}
