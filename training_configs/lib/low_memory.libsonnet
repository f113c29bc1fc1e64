// For a config with the encoder `transformer`: the same weights from less memory.
local on = { gradient_checkpointing: true };
local sparing(linker) = linker {
  [if 'pair_scorer' in linker then 'pair_scorer']+: on,
  [if 'base' in linker then 'base']: sparing(linker.base),
};
{ model+: { encoder+: on, linker: sparing(super.linker) } }
