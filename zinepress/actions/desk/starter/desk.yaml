# This file marks the folder as a desk. Run zinepress here, or in any folder below.
format: 1
paper: letter  # or a4
site:
  title: Variant Register
  id: NEW ID  # sets your feed apart from all others; never change it
  # url: https://example.org/  # where you post out/site, for its feed and sitemap
