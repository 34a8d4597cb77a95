"""CPython, compiled to WebAssembly and run by Wasmtime.

guest/      what runs inside it
building    makes it, once for each installation
running     runs one program in it
"""
