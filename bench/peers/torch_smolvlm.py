"""SmolVLM-500M's greedy answers in `transformers`, in fp32 and from one tile. JSON on stdin and stdout."""

import json
import sys
import time

import torch
from PIL import Image
from torch_model import load
from transformers import (
    GenerationConfig,
    Idefics3Config,
    Idefics3ForConditionalGeneration,
    Idefics3ImageProcessorPil,
    Idefics3Processor,
    PreTrainedTokenizerFast,
)

END = 49279
LIKELIEST = 200
# The published settings, where they differ from the library's.
CONFIG = Idefics3Config(
    image_token_id=49190,
    pad_token_id=2,
    scale_factor=4,
    tie_word_embeddings=False,
    vision_config={"hidden_size": 768, "num_attention_heads": 12, "image_size": 512, "patch_size": 16},
    text_config={
        "model_type": "llama",
        "vocab_size": 49280,
        "hidden_size": 960,
        "intermediate_size": 2560,
        "num_attention_heads": 15,
        "num_key_value_heads": 5,
        "rms_norm_eps": 1e-5,
        "rope_theta": 100000,
        "pad_token_id": 2,
    },
)

problem = json.load(sys.stdin)
torch.set_num_threads(problem["threads"])
greedy = GenerationConfig(eos_token_id=END, pad_token_id=2)
model = load(Idefics3ForConditionalGeneration, CONFIG, problem["weights"], generation_config=greedy, dtype=torch.float32)
tile = {"longest_edge": 512}
processor = Idefics3Processor(
    Idefics3ImageProcessorPil(do_image_splitting=False, size=tile, max_image_size=tile),
    PreTrainedTokenizerFast(tokenizer_file=problem["tokenizer"]),
    image_seq_len=64,
)


def answer(path, fewest, most):
    start, used = time.perf_counter(), time.process_time()
    text = f"<|im_start|>User:<image>{problem['instruction']}<end_of_utterance>\nAssistant:"
    inputs = processor(text=text, images=[Image.open(path).convert("RGB")], return_tensors="pt")
    output = model.generate(
        **inputs,
        min_new_tokens=fewest,
        max_new_tokens=most,
        output_logits=True,
        return_dict_in_generate=True,
    )
    wall, processor_time = time.perf_counter() - start, time.process_time() - used
    likeliest = torch.cat(output.logits).log_softmax(-1).topk(LIKELIEST)
    return {
        "wall": wall * 1000,
        "processor": processor_time * 1000,
        "prompt": inputs.input_ids[0].tolist(),
        "tokens": output.sequences[0, inputs.input_ids.shape[1] :].tolist(),
        "likeliest": likeliest.indices.tolist(),
        "logProbabilities": likeliest.values.tolist(),
    }


with torch.inference_mode():
    json.dump([answer(**picture) for picture in problem["pictures"]], sys.stdout)
