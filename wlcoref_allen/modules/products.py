"""
Float32 matrix products at prediction, through the faster of the two libraries in torch.

torch sends them to MKL, which reaches half of oneDNN's speed on an AMD CPU with AVX-512. oneDNN
compiles and keeps a kernel for each shape, so it is given rows in blocks of few sizes.
"""

from collections.abc import Iterator

import torch
from torch.nn import functional

# Older releases of torch do not name the CPU.
_CPU = getattr(torch.cpu, "get_capabilities", dict)()
_MKL_IS_SLOW = "AMD" in _CPU.get("cpu_name", "") and bool(_CPU.get("avx512_f"))
_BLOCK, _STEP = 512, 32


def linear(
    inputs: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor | None = None
) -> torch.Tensor:
    """As torch's function of this name."""
    if not _suits_onednn(inputs, weight):
        return functional.linear(inputs, weight, bias)
    blocks = list(_blocks(inputs.reshape(-1, inputs.size(-1)), weight, bias))
    return (torch.cat(blocks) if blocks[1:] else blocks[0]).view(*inputs.shape[:-1], -1)


def write_linear(out: torch.Tensor, inputs: torch.Tensor, layer: torch.nn.Linear) -> None:
    """Shapes: (num_rows, output_dim) and (num_rows, input_dim)"""
    if not _suits_onednn(inputs, layer.weight):
        torch.addmm(layer.bias, inputs, layer.weight.T, out=out)
        return
    blocks = _blocks(inputs, layer.weight, layer.bias)
    for rows, block in zip(out.split(_BLOCK), blocks, strict=True):
        rows.copy_(block)


def add_linear(out: torch.Tensor, inputs: torch.Tensor, layer: torch.nn.Linear) -> None:
    """The same, added to what `out` holds."""
    if not _suits_onednn(inputs, layer.weight):
        out.add_(layer.bias).addmm_(inputs, layer.weight.T)
        return
    blocks = _blocks(inputs, layer.weight, layer.bias)
    for rows, block in zip(out.split(_BLOCK), blocks, strict=True):
        rows.add_(block)


def _suits_onednn(inputs: torch.Tensor, weight: torch.Tensor) -> bool:
    return (
        _MKL_IS_SLOW
        and not (torch.is_grad_enabled() or torch.is_autocast_enabled("cpu"))
        and torch.backends.mkldnn.is_available()
        and torch.backends.mkldnn.enabled
        and inputs.is_cpu
        and inputs.dtype == weight.dtype == torch.float
        and inputs.numel() > 0
    )


def _blocks(
    inputs: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor | None
) -> Iterator[torch.Tensor]:
    weight = weight.contiguous()
    for rows in inputs.split(_BLOCK):
        missing = -len(rows) % _STEP
        rounded = functional.pad(rows, (0, 0, 0, missing)) if missing else rows
        yield torch.ops.mkldnn._linear_pointwise(rounded, weight, bias, "none", [], "")[: len(rows)]
