"""Opens an ONNX graph for inference."""

import os
from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

Session = Callable[..., list[NDArray[Any]]]


def open_session(graph: bytes) -> Session:
    """A function from the graph's inputs, by name, to its outputs. It uses one thread, as the networks are small."""
    # Its official builds report usage to their makers. The variable must be set first; the call covers Windows' own.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    used = [argument.name for argument in session.get_inputs()]  # the exporter drops what a recipe does not read
    return lambda **inputs: list(session.run(None, {name: inputs[name] for name in used}))
