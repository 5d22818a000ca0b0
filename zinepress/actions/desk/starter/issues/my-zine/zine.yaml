# The folder's name is the zine's name in commands. Change it with: zinepress rename my-zine NAME
title: My Zine
style: alpha-omega  # or theme-and-variations, or arda
editor: The Editor
masthead: This zine records the starts and finishes of variant Diplomacy games.
# paper_address: 1 Example Street, Exampletown  # printed on paper, and never on the web
# terms: {per_page: 0.05}  # or {price: 0.50}; without terms the zine is free
