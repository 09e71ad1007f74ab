"""Operations on images, in NumPy alone, so that they also run in a browser.

An image is indexed by y, then x, and then by channel if it has several. Results have 32-bit floats, which
halves the memory. No operation multiplies large matrices, which is slow in a browser.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def resized(image: Array, width: int, height: int) -> Array:
    """Each new pixel is the mean colour of a box around its centre. A box is at least one old pixel wide."""
    for count in (height, width):  # each pass resizes the first axis, and then swaps the two
        step = len(image) / count
        box = max(step, 1)
        starts = (np.arange(count) + 0.5) * step - box / 2
        total = np.zeros((count, *image.shape[1:]), np.float32)
        for offset in range(int(box) + 2):
            rows = np.floor(starts) + offset
            shares = (np.minimum(rows + 1, starts + box) - np.maximum(rows, starts)).clip(0) / box
            old_rows = rows.astype(int).clip(0, len(image) - 1)
            total += image[old_rows] * shares.astype(np.float32)[:, None, None]
        image = np.ascontiguousarray(total.swapaxes(0, 1))
    return image


def sampled(image: Array, places: Array) -> Array:
    """The colours at places, each an x and a y, blended from four pixels. The border goes on outwards."""
    height, width = image.shape[:2]
    x, y = places[..., 0].clip(0, width - 1), places[..., 1].clip(0, height - 1)
    left, top = x.astype(int), y.astype(int)
    right, bottom = np.minimum(left + 1, width - 1), np.minimum(top + 1, height - 1)
    across, down = (share.astype(np.float32)[..., None] for share in (x - left, y - top))
    pixels = image.reshape(height * width, -1)
    upper, lower = (
        pixels.take(start + left, axis=0) * (1 - across) + pixels.take(start + right, axis=0) * across
        for start in (top * width, bottom * width)
    )
    return np.asarray(upper + (lower - upper) * down)


def _shifts(image: Array, count: int, axis: int) -> list[Array]:
    """An odd number of copies, each one pixel further along the axis. The border is a mirror."""
    margins = [(count // 2,) * 2 if each == axis else (0, 0) for each in range(image.ndim)]
    padded = np.pad(image, margins, "reflect").swapaxes(0, axis)
    return [padded[start : start + image.shape[axis]].swapaxes(0, axis) for start in range(count)]


def _filtered(image: Array, down: Sequence[float], across: Sequence[float]) -> Array:
    """Weighted sums of each pixel's neighbours, first in its column and then in its row."""
    for axis, weights in enumerate((down, across)):
        total = np.zeros(image.shape, np.float32)
        for weight, shifted in zip(weights, _shifts(image, len(weights), axis), strict=True):
            total += weight * shifted
        image = total
    return image


def blurred(image: Array, sigma: float) -> Array:
    reach = int(np.ceil(3 * sigma))
    bell = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma) ** 2)
    weights = (bell / bell.sum()).tolist()
    return _filtered(image, weights, weights)


def halved(image: Array) -> Array:
    weights = [1 / 16, 4 / 16, 6 / 16, 4 / 16, 1 / 16]
    return _filtered(image, weights, weights)[::2, ::2].copy()


def slopes(image: Array) -> tuple[Array, Array]:
    """The change to a pixel along x and along y. Scharr's weights treat all directions nearly alike."""
    change, mean = (-1 / 2, 0, 1 / 2), (3 / 16, 10 / 16, 3 / 16)
    return _filtered(image, mean, change), _filtered(image, change, mean)


def dilated(image: Array, side: int) -> Array:
    """The greatest value in a square around each pixel."""
    for axis in (0, 1):
        image = reduce(np.maximum, _shifts(image, side, axis))
    return image


def convolved(layers: Sequence[Array], patterns: Iterable[Sequence[Array]], reach: int) -> Iterator[Array]:
    """For each pattern, which has a square kernel for each layer, the sum of the layers' convolutions.

    A kernel's side is `2 * reach + 1`. Fourier transforms make a large kernel as quick as a small one.
    """
    height, width = layers[0].shape
    shape = [-(-(side + 2 * reach) // 64) * 64 for side in (height, width)]  # round sizes transform fastest
    spectra = [np.fft.rfft2(np.pad(layer, reach, "reflect"), shape) for layer in layers]
    for kernels in patterns:
        total = sum(np.fft.rfft2(k, shape) * spectrum for k, spectrum in zip(kernels, spectra, strict=True))
        yield np.fft.irfft2(total, shape)[2 * reach :, 2 * reach :][:height, :width].astype(np.float32)
