"""DINOv2-small in `transformers`, from a file of its published weights."""

import tempfile
from pathlib import Path

from transformers import Dinov2Config, Dinov2Model, logging

MEAN = [0.485, 0.456, 0.406]
DEVIATION = [0.229, 0.224, 0.225]
PATCH = 14


def load_model(weights):
    logging.disable_progress_bar()
    config = Dinov2Config(hidden_size=384, num_attention_heads=6, image_size=518, patch_size=PATCH)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "model.safetensors").symlink_to(weights)
        return Dinov2Model.from_pretrained(folder, config=config).eval()
