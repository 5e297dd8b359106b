import tempfile
import unittest
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np
import onnx
import torch
from onnx.reference import ReferenceEvaluator
from PIL import ImageFont

from common.export import export
from common.loop import STEPS_BETWEEN_SAVES, Batches, Schedule, train
from common.muon import Optimizer
from common.pgdp import Diagram, Shape
from common.restore import restore
from detector.augment import place
from detector.targets import fine_maps
from reader.alphabet import from_latex
from reader.network import Reader
from rendering.diagram import render


def trained(checkpoint, stop_at=None):
    torch.manual_seed(0)
    model = torch.nn.Sequential(torch.nn.Linear(3, 4), torch.nn.ReLU(), torch.nn.Linear(4, 1))

    def batch_at(step, random):
        if step == stop_at:
            raise KeyboardInterrupt
        return torch.from_numpy(random.random((8, 3), np.float32))

    def losses_of(inputs):
        return {"error": (model(inputs)[:, 0] - inputs.sum(dim=1)).square().mean()}

    schedule = Schedule(STEPS_BETWEEN_SAVES + 30, 0.01, 0.01, 0)
    train(model, Optimizer(model, ("2",)), schedule, checkpoint, Batches(batch_at, 1, 0), losses_of)
    return torch.cat([weight.flatten() for weight in model.parameters()])


class Training(unittest.TestCase):
    def test_a_resumed_run_ends_with_the_same_weights(self):
        with tempfile.TemporaryDirectory() as folder:
            with self.assertRaises(KeyboardInterrupt):
                trained(Path(folder, "stopped.pt"), STEPS_BETWEEN_SAVES + 10)
            resumed = trained(Path(folder, "stopped.pt"), stop_at=0)
            self.assertTrue(torch.equal(resumed, trained(Path(folder, "whole.pt"))))

    def test_a_points_target_stays_on_its_ink(self):
        pixels = np.full((200, 300, 3), 255, np.uint8)
        pixels[76:84, 116:124] = 0
        dot = Shape("points", np.array([[116, 76], [124, 76], [124, 84], [116, 84]], np.float32))
        for seed in range(20):
            darkness, shapes = place(Diagram("dot", pixels, [dot]), 240, 160, np.random.default_rng(seed))
            heat = fine_maps(darkness, shapes)[0]
            row, column = np.unravel_index(heat.argmax(), heat.shape)
            self.assertGreater(darkness[2 * row : 2 * row + 2, 2 * column : 2 * column + 2].mean(), 0.5)

    def test_latex_becomes_the_readers_signs(self):
        self.assertEqual(from_latex(r"\frac{3}{2}x^{2}+4\sqrt{3}"), "{3/2}x^2+4√3}")
        self.assertIsNone(from_latex(r"\overline{AB}"))

    # Pillow's own typeface stands in, because few machines have those of the books.
    @patch("reader.fonts.font", lambda _, size: ImageFont.load_default(size))
    def test_a_rendered_point_lies_on_ink(self):
        random = Random(1)
        for _ in range(20):
            diagram = render(random)
            for shape in (each for each in diagram.shapes if each.kind == "points"):
                x, y = shape.outline[0].astype(int)
                self.assertLess(diagram.pixels[max(y - 2, 0) : y + 3, max(x - 2, 0) : x + 3].min(), 235)

    def test_an_exported_network_gives_what_it_gave(self):
        torch.manual_seed(0)
        # Neither side is a multiple of Winograd's tile.
        model, image = torch.nn.Sequential(torch.nn.Conv2d(3, 5, 3, padding=1)), torch.rand(1, 3, 7, 10)
        with tempfile.TemporaryDirectory() as folder:
            export(model, Path(folder, "net.onnx"), ("maps",), 8)
            stored = onnx.load(Path(folder, "net.onnx"))
        self.assertEqual([node.op_type for node in stored.graph.node], ["WinogradConv"])
        (maps,) = ReferenceEvaluator(stored).run(None, {"darkness": image.numpy()})
        np.testing.assert_allclose(maps, model(image).detach().numpy(), atol=1e-4)

    def test_a_restored_network_gives_what_it_gave(self):
        torch.manual_seed(0)
        old, new, strip = Reader().eval(), Reader(), torch.rand(1, 3, 32, 256)
        with tempfile.TemporaryDirectory() as folder:
            for module in (each for each in old.modules() if isinstance(each, torch.nn.BatchNorm2d)):
                torch.nn.init.normal_(module.bias)
            export(old, Path(folder, "reader.onnx"), ("frames",), 32)
            restore(new, Path(folder, "reader.onnx"), strip)
        self.assertTrue(torch.allclose(new(strip), old(strip), atol=0.02))
