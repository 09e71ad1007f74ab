"""From an image's pixels to colours, at the size that the reader works at."""

import numpy as np

from pegsol.reading.images import LONGEST_SIDE
from pegsol.reading.images.operations import Array, resized

_MOST_ENLARGEMENT = 2


def on_backdrop(rgba: Array) -> Array:
    """Red, green and blue bytes. The backdrop is white, as in a browser, unless the drawing is white too."""
    image, alpha = rgba[..., :3], rgba[..., 3]
    if alpha.min() == 255:
        return image
    is_drawn = alpha > 0
    is_white = is_drawn.any() and all(image[..., channel][is_drawn].mean() > 220 for channel in range(3))
    backdrop, shares = 0 if is_white else 255, alpha.astype(np.uint16)
    blended = np.empty(image.shape, np.uint8)
    for channel in range(3):  # one at a time, to save memory
        blended[..., channel] = (image[..., channel] * shares + backdrop * (255 - shares) + 127) // 255
    return blended


def working_colours(image: Array, pixels: int) -> Array:
    """Luma and two chromas, each a whole level from 0 to 255, in an image of about `pixels` pixels."""
    height, width = image.shape[:2]
    scale = min((pixels / (height * width)) ** 0.5, LONGEST_SIDE / max(height, width), _MOST_ENLARGEMENT)
    small = resized(image, max(1, round(width * scale)), max(1, round(height * scale)))
    red, green, blue = np.moveaxis(small.round(), 2, 0)
    luma = (0.299 * red + 0.587 * green + 0.114 * blue).round()
    return np.dstack([luma, 128 + 0.713 * (red - luma), 128 + 0.564 * (blue - luma)]).round().clip(0, 255)
