"""Muon (Jordan et al., 2024) in 32 bits. PyTorch's own uses bfloat16, which is slow on AVX2."""

import torch
from torch import Tensor, nn

MOMENTUM = 0.9
QUINTIC = (3.4445, -4.775, 2.0315)


def orthogonalize(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalize(matrix.T).T
    result: Tensor = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = result @ result.T
        result = QUINTIC[0] * result + (QUINTIC[1] * gram + QUINTIC[2] * gram @ gram) @ result
    return result


class Optimizer:
    """Muon for the hidden layers' weights; AdamW for the first and last layers and all vectors."""

    def __init__(self, model: nn.Module, outer_layers: tuple[str, ...]) -> None:
        named = list(model.named_parameters())
        is_hidden = [weight.ndim > 1 and not name.startswith(outer_layers) for name, weight in named]
        self.hidden = [weight for (_, weight), hidden in zip(named, is_hidden, strict=True) if hidden]
        rest = [weight for (_, weight), hidden in zip(named, is_hidden, strict=True) if not hidden]
        self.adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0)
        self.velocities = [torch.zeros_like(weight) for weight in self.hidden]

    def step(self, muon_rate: float, adam_rate: float, decay: float) -> None:
        self.adam.param_groups[0]["lr"] = adam_rate
        self.adam.step()
        self.adam.zero_grad()
        with torch.no_grad():
            for weight, velocity in zip(self.hidden, self.velocities, strict=True):
                assert weight.grad is not None
                velocity.lerp_(weight.grad, 1 - MOMENTUM)
                update = orthogonalize(weight.grad.lerp(velocity, MOMENTUM).flatten(1))
                weight.mul_(1 - muon_rate * decay).add_(update.reshape(weight.shape), alpha=-muon_rate)
                weight.grad = None
