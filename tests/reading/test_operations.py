"""The image operations, against plain definitions and shapes of known size."""

import networkx as nx
import numpy as np
import pytest

from pegsol.reading.images.operations import convolved, dilated, resized, sampled, slopes
from pegsol.reading.images.spots import _labelled, enclosed_regions

NOISE = np.random.default_rng(0).uniform(0, 255, (12, 15, 3)).astype(np.float32)


def test_shrinking_takes_the_mean_of_each_box():
    expected = NOISE.repeat(2, axis=1).reshape(4, 3, 6, 5, 3).mean(axis=(1, 3))
    assert resized(NOISE, 6, 4) == pytest.approx(expected, abs=1e-3)


def test_enlarging_and_sampling_blend_alike():
    places = np.dstack(np.meshgrid(np.arange(30), np.arange(24))) / 2 - 0.25
    assert resized(NOISE, 30, 24) == pytest.approx(sampled(NOISE, places), abs=1e-3)


def test_the_slopes_of_a_ramp():
    y, x = np.mgrid[:5, :6].astype(np.float32)
    dx, dy = slopes(2 * x - 3 * y)
    assert (dx[1:-1, 1:-1] == 2).all()
    assert (dy[1:-1, 1:-1] == -3).all()


def test_a_dot_is_dilated_to_a_square_and_convolved_to_the_kernel():
    dot, kernel = np.pad([[1.0]], 4), NOISE[:5, :5, 0]
    assert (dilated(dot, 5) == np.pad(np.ones((5, 5)), 2)).all()
    (total,) = convolved([dot, dot], [(kernel, 2 * kernel)], 2)
    assert total == pytest.approx(np.pad(3 * kernel, 2), abs=1e-3)


@pytest.mark.parametrize("density", [0, 0.2, 0.4, 0.6, 1])
def test_parts_are_those_of_a_graph_of_the_pixels(density):
    mask = np.pad(np.random.default_rng(1).random((30, 40)) < density, 1)
    graph = nx.empty_graph(np.ndindex(mask.shape))
    for y, x in np.ndindex(mask.shape):
        others = [(y, x + 1), (y + 1, x)]
        if mask[y, x]:
            others += [(y + 1, x - 1), (y + 1, x + 1)]
        graph.add_edges_from(((y, x), at) for at in others if at in graph and mask[at] == mask[y, x])
    labels = _labelled(mask)
    parts = sorted(nx.connected_components(graph), key=min)
    assert [{labels[at] for at in part} for part in parts] == [{n} for n in range(len(parts))]


@pytest.mark.parametrize("angle", [0, 0.3, np.pi / 4])
def test_a_turned_rectangle_is_measured_with_the_mark_inside_it(angle):
    y, x = np.mgrid[:120, :140]
    turned = (x - 75 + 1j * (y - 55)) * np.exp(1j * angle)
    shape = (abs(turned.real) < 35.5) & (abs(turned.imag) < 25.5) & (abs(turned) > 12)
    colours = np.dstack([200 * shape] * 3).astype(np.float32)
    mark, rectangle = sorted(enclosed_regions(colours, (5,), 48), key=lambda region: region.area)
    assert mark.sides == pytest.approx((20, 20), abs=1)  # of 24 pixels, the walls take about 2 at each side
    assert rectangle.centre == pytest.approx((75, 55), abs=1)
    assert sorted(rectangle.sides) == pytest.approx((49, 69), abs=1.5)
    assert rectangle.area == pytest.approx(rectangle.hull_area, rel=0.04)
