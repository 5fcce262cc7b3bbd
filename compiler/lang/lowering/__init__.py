"""Turn the kernel's language into machine code. Nothing else uses Numba.

`lanes.py`, `memory.py` and `native.py` each teach Numba what their namesake in the folder above declares.
`linking.py` compiles the whole kernel.
"""
