"""Describe the CPU, then run every benchmark of speed and memory, one after another."""

import argparse
import subprocess
import sys
from pathlib import Path

import torch
from loading import FAST_RECIPE

FEATURES = ("avx2", "avx_vnni", "avx512_vnni", "avx512_bf16", "amx_bf16", "neon", "dot", "bf16")


def describe_cpu() -> str:
    cpu = torch.cpu.get_capabilities()
    features = [name for name in FEATURES if cpu.get(name)]
    return ", ".join([cpu["cpu_name"], f"{torch.get_num_threads()} threads", *features])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="the corpus to predict and train on")
    parser.add_argument("gap", help="a TSV file of GAP")
    parser.add_argument("--model", default=FAST_RECIPE, help="a config or an archive")
    parser.add_argument("--fcoref", metavar="PYTHON", help="time F-coref with this interpreter")
    args = parser.parse_args()

    model = ["--model", args.model]
    rival = ["--fcoref", args.fcoref] if args.fcoref else []
    print(describe_cpu())
    for script, *options in (
        ["prediction.py", *model, "--int8", *rival],
        ["systems.py", args.model, "open/stock.jsonnet", "--every", "5"],
        ["short_texts.py", args.gap, *model],
        ["books.py", *model],
        ["training.py"],
    ):
        print(f"\n{script}", flush=True)
        path = Path(__file__).with_name(script)
        subprocess.run([sys.executable, path, args.data, *options], check=True)


if __name__ == "__main__":
    main()
