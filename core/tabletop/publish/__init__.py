"""From cards to paper, print shops and Tabletop Simulator. Using it needs the extra `print`.

Every function takes `(title, look, designs, …)`, writes nothing, and returns an `Edition`.
Show its `warnings`, then call its `save`.
"""

from tabletop.faces.card_sizes import CARD_SIZES
from tabletop.publish.card_list import card_list
from tabletop.publish.output_files import Edition
from tabletop.publish.pdf_pages import print_and_play
from tabletop.publish.png_images import print_shop_images
from tabletop.publish.sizes import PAPERS
from tabletop.publish.tabletop_simulator import saved_object

__all__ = [
    "CARD_SIZES",
    "PAPERS",
    "Edition",
    "card_list",
    "print_and_play",
    "print_shop_images",
    "saved_object",
]
