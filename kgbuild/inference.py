"""Building and running small networks with ONNX Runtime."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]


class Network:
    """A function from one array to another, put together operator by operator from `INPUT` on."""

    INPUT = "x"
    CONTRIB = "com.microsoft"
    """The `domain` of ONNX Runtime's own operators."""

    def __init__(self, *, rank: int = 2) -> None:
        self._shape = [None] * rank
        self._nodes: list[tuple[str, list[str], dict[str, Any]]] = []
        self._weights: dict[str, np.ndarray] = {}

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Apply an ONNX operator to earlier results (given by name) and constants; name its result."""
        names = []
        for value in inputs:
            names.append(value if isinstance(value, str) else f"w{len(self._weights)}")
            if not isinstance(value, str):
                self._weights[names[-1]] = np.asarray(value, order="C")
        self._nodes.append((operator, names, attributes))
        return f"n{len(self._nodes)}"

    def finish(self) -> "Network":
        """Make the last result the output, and the network callable."""
        import onnxruntime
        from onnx import TensorProto, helper, numpy_helper

        nodes = [
            helper.make_node(operator, inputs, [f"n{number}"], **attributes)
            for number, (operator, inputs, attributes) in enumerate(self._nodes, 1)
        ]
        source, result = (
            helper.make_tensor_value_info(name, TensorProto.FLOAT, self._shape)
            for name in (self.INPUT, nodes[-1].output[0])
        )
        weights = [numpy_helper.from_array(value, name) for name, value in self._weights.items()]
        graph = helper.make_graph(nodes, "network", [source], [result], weights)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(self.CONTRIB, 1)]
        operators.append(helper.make_opsetid("ai.onnx.ml", 3))
        model = helper.make_model(graph, opset_imports=operators, ir_version=9).SerializeToString()
        options = onnxruntime.SessionOptions()
        # One thread: the workers, not the operators, share out the cores.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._weights.clear()
        return self

    def __call__(self, array: Floats) -> Floats:
        return self._session.run(None, {self.INPUT: array})[0]
