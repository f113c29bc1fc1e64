// JOSHI-REPLICA without higher-order inference. Only its time and memory are published.
(import 'replica.jsonnet') {
  model+: { linker: $.first_order },
}
