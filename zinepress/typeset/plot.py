"""Line plots as inline SVG."""

from zinepress.edition.blocks import Plot


def centres_plot(plot: Plot) -> str:
    raise NotImplementedError
