"""
Turns a transformer into an ONNX graph with int8 weights: `python -m` this, with a folder.

It is a process of its own because the exporter is not safe across threads, prints, configures the
root logger and keeps its memory.
"""

import sys
from pathlib import Path

import torch
import transformers

CONFIG, WEIGHTS, GRAPH = "config.json", "weights.th", "int8.onnx"


class _OneWindow(torch.nn.Module):
    def __init__(self, transformer: torch.nn.Module) -> None:
        super().__init__()
        self.transformer = transformer

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        """Shapes: (1, num_subwords) to (1, num_subwords, word_dim)"""
        return self.transformer(input_ids=ids).last_hidden_state


def export(folder: Path) -> None:
    """Read the folder's `CONFIG` and `WEIGHTS`, and write its `GRAPH`."""
    from onnxruntime.quantization import quantize_dynamic

    config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
    transformer = transformers.AutoModel.from_config(config, trust_remote_code=False).float()
    if hasattr(transformer, "pooler"):
        transformer.pooler = None
    transformer.load_state_dict(torch.load(folder / WEIGHTS, weights_only=True))
    program = torch.onnx.export(
        _OneWindow(transformer).eval(),
        (torch.arange(5).unsqueeze(0),),
        dynamo=True,
        input_names=["ids"],
        dynamic_shapes=[{1: torch.export.Dim.DYNAMIC}],
    )
    assert program is not None
    program.save(folder / "float.onnx")
    # Without VNNI, the sum of two products of full 8-bit values can saturate. With weights of
    # 7 bits it cannot.
    quantize_dynamic(
        folder / "float.onnx",
        folder / GRAPH,
        op_types_to_quantize=["MatMul"],
        per_channel=True,
        reduce_range=True,
    )


if __name__ == "__main__":
    export(Path(sys.argv[1]))
