"""ONNX Runtime sessions, and the threads that share the work."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from paraphrase.parallel import core_count

T = TypeVar("T")
R = TypeVar("R")

_GPU = "CUDAExecutionProvider"
_thread_limit: int | None = None


def limit_threads(threads: int | None) -> None:
    """Set how many cores the networks of this process use; None for all."""
    global _thread_limit
    _thread_limit = threads


def map_on_threads(work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """Each pass has one thread and passes run side by side: faster than splitting a short pass."""
    pool = ThreadPoolExecutor(_thread_limit or core_count())
    try:
        return list(pool.map(work, items))
    finally:
        pool.shutdown(cancel_futures=True)


def has_gpu() -> bool:
    import onnxruntime

    return _GPU in onnxruntime.get_available_providers()


def open_session(model: Path | bytes, threads: int = 1, pooled_memory: bool = True) -> Any:
    """A session with `pooled_memory` is faster, but keeps the memory of its largest pass."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = pooled_memory
    options.enable_mem_pattern = False  # It plans memory for one shape, and every length is another.
    options.log_severity_level = 4
    providers = [_GPU] * has_gpu() + ["CPUExecutionProvider"]
    # These two fused kernels are slower on a CPU than the steps that they replace.
    slow = ["SkipLayerNormFusion", "BiasGeluFusion"]
    return onnxruntime.InferenceSession(model, options, providers=providers, disabled_optimizers=slow)


@cache
def exact_weight_levels() -> int:
    """127, or 63 on a processor whose 8-bit products overflow (x86 without VNNI). Found by trying."""
    from paraphrase.encoders.graph import Graph

    graph, ones = Graph(127), np.ones((64, 64), np.float32)
    product = graph.linear(graph.input("rows", np.float32, [64, 64]), ones, np.zeros(64, np.float32))
    result = open_session(graph.serialise(product)).run(None, {"rows": ones})[0]
    return 127 if np.allclose(result, 64, rtol=1e-3) else 63
