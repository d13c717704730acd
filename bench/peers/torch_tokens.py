"""PyTorch's tokens for some pixels. Reads them as JSON on stdin, and answers on stdout."""

import base64
import json
import sys

import torch
from torch_model import DEVIATION, MEAN, PATCH, load_dinov2

problem = json.load(sys.stdin)
model = load_dinov2(problem["weights"])


@torch.inference_mode()
def tokens(picture):
    levels = torch.frombuffer(bytearray(base64.b64decode(picture["pixels"])), dtype=torch.uint8)
    pixels = levels.view(1, picture["rows"] * PATCH, picture["columns"] * PATCH, 3) / 255
    standardised = (pixels - torch.tensor(MEAN)) / torch.tensor(DEVIATION)
    return model(standardised.permute(0, 3, 1, 2)).last_hidden_state.flatten().tolist()


json.dump([tokens(picture) for picture in problem["pictures"]], sys.stdout)
