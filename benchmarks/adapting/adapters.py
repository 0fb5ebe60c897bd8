"""The time of a tuning step with our adapters, against peft's: python -m benchmarks.adapting.adapters"""

import time

import torch
from peft import LoraConfig, get_peft_model

from benchmarks.tables import print_table
from paraphrase.encoders.checkpoint import find_checkpoint
from paraphrase.encoders.transformer import torch_encoder
from paraphrase.networks.cross_encoder.frozen import has_bfloat16
from paraphrase.networks.cross_encoder.lora import Lora
from paraphrase.networks.cross_encoder.tuned import ENGLISH_ENCODER, Tuning

STEPS, TOKENS = 6, 40


def with_ours(encoder):
    Lora(encoder.requires_grad_(False), Tuning.rank, frozen_layers=0)
    return encoder


def with_peft(encoder):
    return get_peft_model(
        encoder, LoraConfig(r=Tuning.rank, lora_alpha=2 * Tuning.rank, target_modules="all-linear")
    )


def step_seconds(model):
    tokens, times = torch.randint(10, 10_000, (Tuning.batch_size, TOKENS)), []
    for _ in range(STEPS):
        began = time.perf_counter()
        with torch.autocast("cpu", torch.bfloat16, enabled=has_bfloat16(tokens.device)):
            model(input_ids=tokens).last_hidden_state[:, 0].float().square().sum().backward()
        times.append(time.perf_counter() - began)
    return min(times)


if __name__ == "__main__":
    checkpoint = find_checkpoint(ENGLISH_ENCODER)
    rows = []
    for threads in sorted({1, torch.get_num_threads()}):
        torch.set_num_threads(threads)
        ours, theirs = (step_seconds(adapt(torch_encoder(checkpoint))) for adapt in (with_ours, with_peft))
        rows.append([threads, f"{theirs / ours:.2f}"])
    print_table("A tuning step", ["threads", "peft's time, in times ours"], rows)
