"""From a stored model to a running one."""

RUNTIMES = ("torch", "bf16", "onnx")
