"""Turns a folder's JPEGs into vectors, as a careful PyTorch user would. JSON on stdin and stdout."""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
from PIL import Image, ImageOps
from torch_model import DEVIATION, MEAN, PATCH, load_dinov2, load_siglip, siglip_processor
from transformers import BitImageProcessorPil

BATCH = 4

problem = json.load(sys.stdin)
is_siglip = problem["model"] == "siglip2-base"
model = load_siglip(problem["weights"]).vision_model if is_siglip else load_dinov2(problem["weights"])
# The published processor's settings, or else the whole picture on a grid of patches.
grid = problem.get("grid")
sizing = (
    {"size": {"width": grid["columns"] * PATCH, "height": grid["rows"] * PATCH}, "do_center_crop": False}
    if grid
    else {"size": {"shortest_edge": 256}, "crop_size": {"width": 224, "height": 224}}
)
processor = siglip_processor() if is_siglip else BitImageProcessorPil(image_mean=MEAN, image_std=DEVIATION, **sizing)


def decode(path):
    with Image.open(path) as picture:
        picture.draft("RGB", (256, 256))
        return processor(ImageOps.exif_transpose(picture), return_tensors="pt").pixel_values


@torch.inference_mode()
def describe(batch):
    output = model(torch.cat([decode(path) for path in batch]))
    tokens = output.last_hidden_state
    return output.pooler_output if is_siglip else torch.cat([tokens[:, 0], tokens[:, 1:].mean(1)], 1)


start = time.perf_counter()
paths = sorted(Path(problem["folder"]).glob("*.jpg"))
# A batch for each core. Threads that share a batch wait for each other, which would flatter us on a busy machine.
with ThreadPoolExecutor(problem["cores"], initializer=torch.set_num_threads, initargs=[1]) as pool:
    batches = [paths[first : first + BATCH] for first in range(0, len(paths), BATCH)]
    vectors = torch.cat(list(pool.map(describe, batches)))

answer = {"version": torch.__version__, "items": len(vectors), "loopSeconds": time.perf_counter() - start}
json.dump(answer, sys.stdout)
