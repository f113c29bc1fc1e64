// Lee et al. (2018). Published CoNLL F1: 73.0 test.
// GLOVE, GLOVE_WINDOW_2, ELMO_OPTIONS and ELMO_WEIGHTS name its files.
(import 'lee_2017.jsonnet') {
  model+: {
    encoder+: {
      embedders+: {
        turian:: null,
        narrow_glove: $.vectors('GLOVE_WINDOW_2'),
        elmo: {
          type: 'elmo',
          options_file: std.extVar('ELMO_OPTIONS'),
          weight_file: std.extVar('ELMO_WEIGHTS'),
        },
      },
      inputs: ['glove', 'characters', 'elmo'],
      attended: ['narrow_glove', 'characters'],
      context+: { num_layers: 3, dropout: 0.4 },
    },
    proposer+: { max_width: 30 },
    linker+: {
      type: 'attended_antecedents',
      depth: 2,
      pruner: {
        type: 'bilinear',
        max_antecedents: 50,
        dropout: $.dropout,
        antecedent_dropout: $.dropout,
      },
    },
  },
}
