# The same kit from conda-forge: conda env create -f environment.yml
# A test holds these ranges equal to those in pyproject.toml.
name: torpedo-edu
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18,<0.12
  - babel>=2.14,<3
  - filelock>=3.13,<5
  - ipycanvas>=0.14.3,<0.15
  - ipykernel>=6.29,<8
  - ipywidgets>=8.1.5,<9
  - jupyter_server>=2.14,<3
  - jupyterlab>=4.4,<5
  - markdown-it-py>=3,<5
  - matplotlib-base>=3.9,<4
  - nbformat>=5.10,<6
  - numpy>=2,<3
  - openpyxl>=3.1,<4
  - packaging>=23
  - pillow>=10.3
  - platformdirs>=4,<5
  - psutil>=5.9,<8
  - reportlab>=4.4.3,<6
  - tornado>=6.4,<7
  - tqdm>=4.66,<5
  - pip
  - pip:
      - jupyterlab-language-pack-es-ES>=4.3.post0,<5
      - jupyterlab-language-pack-hu-HU>=4.3.post0,<5
      - svglib>=2.6,<3
      - -e .
