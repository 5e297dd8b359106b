"""Goes on from a network that was written as ONNX, where each normalisation is folded into its convolution."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from common import winograd

FILTER_NORM = 1.5
"""About what training settles at. The normalisation undoes it, but the learning rate is relative to it."""


@torch.no_grad()
def restore(model: nn.Module, path: Path, example: Tensor) -> None:
    """`example` is a batch of usual input, from which the normalisations are worked out again."""
    graph = onnx.load(path).graph
    stored = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    convolutions = (node for node in graph.node if node.op_type in ("Conv", winograd.NAME))
    layers = ([stored[name] for name in node.input[1:]] for node in convolutions)
    folded: list[Tensor] = []

    def convolve(module: nn.Conv2d, _inputs: tuple[Tensor]) -> None:
        weight, bias = next(layers)
        scale = weight.flatten(1).norm(dim=1) / FILTER_NORM + 1e-12
        folded[:] = scale, bias
        if module.bias is None:
            module.weight.copy_(weight / scale.view(-1, 1, 1, 1))
        else:
            module.weight.copy_(weight)
            module.bias.copy_(bias)

    def normalise(module: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        scale, bias = folded
        variance, mean = torch.var_mean(inputs[0], dim=(0, 2, 3))
        module.weight.copy_(scale * (variance + module.eps).sqrt())
        module.bias.copy_(scale * mean + bias)

    hooks = [each.register_forward_pre_hook(convolve) for each in model.modules() if isinstance(each, nn.Conv2d)]
    hooks += [each.register_forward_pre_hook(normalise) for each in model.modules() if isinstance(each, nn.BatchNorm2d)]
    model.train()(example)
    for hook in hooks:
        hook.remove()
