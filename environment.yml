# Python, Pango, Tesseract and zinepress together, for any system. In this folder, run:
#   conda env create -f environment.yml
#   conda activate zinepress
name: zinepress
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - pango
  - glib
  - harfbuzz
  - fontconfig
  - tesseract
  - pip
  - pip:
      - .
