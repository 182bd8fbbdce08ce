"""Lets the chapters import the helpers beside them, as they can in Jupyter."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent))
