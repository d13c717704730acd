"""DINOv2-small and SigLIP 2 in `transformers`, each from a file of its published weights."""

import tempfile
from pathlib import Path

from PIL import Image
from transformers import Dinov2Config, Dinov2Model, SiglipConfig, SiglipImageProcessorPil, SiglipModel, logging

MEAN = [0.485, 0.456, 0.406]
DEVIATION = [0.229, 0.224, 0.225]
PATCH = 14


def load_dinov2(weights):
    config = Dinov2Config(hidden_size=384, num_attention_heads=6, image_size=518, patch_size=PATCH)
    return load(Dinov2Model, config, weights)


def load_siglip(weights):
    return load(SiglipModel, SiglipConfig(text_config={"vocab_size": 256000}), weights)


def siglip_processor():
    """With the published settings."""
    return SiglipImageProcessorPil(resample=Image.Resampling.BILINEAR)


def load(model_class, config, weights, **options):
    logging.disable_progress_bar()
    logging.set_verbosity_error()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "model.safetensors").symlink_to(weights)
        return model_class.from_pretrained(folder, config=config, **options).eval()
