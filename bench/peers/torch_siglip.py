"""PyTorch's SigLIP 2 embeddings of some picture files and texts. JSON on stdin and stdout."""

import json
import sys

import torch
from PIL import Image
from tokenizers import Tokenizer
from torch_model import load_siglip, siglip_processor

problem = json.load(sys.stdin)
model, processor = load_siglip(problem["weights"]), siglip_processor()
tokenizer = Tokenizer.from_file(problem["tokenizer"])


def unit(output):
    return torch.nn.functional.normalize(output.pooler_output)[0].tolist()


def of_picture(path):
    return unit(model.vision_model(processor(Image.open(path).convert("RGB"), return_tensors="pt").pixel_values))


def of_text(text):
    return unit(model.text_model(torch.tensor([tokenizer.encode(text.lower()).ids])))


with torch.inference_mode():
    json.dump([*map(of_picture, problem["pictures"]), *map(of_text, problem["texts"])], sys.stdout)
