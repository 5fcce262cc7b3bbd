"""Compile a kernel to WebAssembly.

The object file that LLVM emits can be instantiated as it is, with no linker. It exports the entry as `run`,
and imports `env.__linear_memory`, and `env.__stack_pointer` if any function needs a stack.
"""

import re
from collections.abc import Callable
from typing import Any

from llvmlite import binding
from numba.core import codegen
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from guesstree.compiler.lang.linking import ENTRY_SYMBOL
from guesstree.compiler.lang.lowering.linking import lower_all
from guesstree.compiler.lang.lowering.native import FOR_WASM

_TRIPLE = "wasm32-unknown-unknown"
_FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint"
# What Numba writes into a module about the processor that it runs on.
_OF_THIS_MACHINE = re.compile(r'^target (triple|datalayout) = .*$|"target-(cpu|features)"="[^"]*"', re.M)


class _Collector(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Keeps the modules as they are lowered, where Numba's library would optimise them for this machine."""

    def __init__(self) -> None:
        super().__init__(cpu_target.target_context.codegen(), ENTRY_SYMBOL)
        self.texts: list[str] = []

    def add_ir_module(self, module: Any) -> None:
        self.texts.append(str(module))

    def add_linking_library(self, library: Any) -> None:
        """Numba's own small helpers, such as that for `min`, come this way."""
        if (text := str(library._get_module_for_linking())) not in self.texts:
            self.texts.append(text)


def wasm_code(entry: Callable[..., None], cell_bits: int) -> bytes:
    with global_compiler_lock:
        library, before = _Collector(), FOR_WASM.set(True)
        try:
            lower_all(entry, cell_bits, library)
        finally:
            FOR_WASM.reset(before)
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    machine = binding.Target.from_triple(_TRIPLE).create_target_machine(features=_FEATURES, opt=3)
    module = _linked(library.texts, machine)
    passes = binding.create_pass_builder(machine, binding.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    for symbol in *module.functions, *module.global_variables:
        if symbol.is_declaration and not symbol.name.startswith("llvm."):
            raise RuntimeError(f"the code needs {symbol.name}, which is outside the kernel")
    return bytes(machine.emit_object(module))


def _linked(texts: list[str], machine: Any) -> Any:
    """One module, in which all but the entry is private."""
    head = f'target triple = "{_TRIPLE}"\ntarget datalayout = "{machine.target_data}"\n'
    entry = f"""
        declare ptr @{ENTRY_SYMBOL}(ptr, ptr)
        define void @run(ptr %a, ptr %b) "wasm-export-name"="run" {{
          call ptr @{ENTRY_SYMBOL}(ptr %a, ptr %b)
          ret void
        }}"""
    module = binding.parse_assembly(head + entry)
    for text in texts:
        text = text.replace("linkonce_odr", "weak_odr")  # or a helper is dropped if its caller comes later
        module.link_in(binding.parse_assembly(head + _OF_THIS_MACHINE.sub("", text)))
    for symbol in *module.functions, *module.global_variables:
        if not symbol.is_declaration and symbol.name != "run":
            symbol.linkage = "internal"
    return module
