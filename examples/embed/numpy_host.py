#!/usr/bin/env python3
"""Runs a kernel on NumPy arrays, in place, through ctypes.

usage: numpy_host.py [PATH_OF_LIBJITCU]
"""

import ctypes
import sys
from ctypes import byref, c_bool, c_char_p, c_float, c_int, c_size_t, c_uint, c_void_p, sizeof

import numpy

SOURCE = b"""
__global__ void saxpy(float a, const float *x, float *y, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] += a * x[i];
}"""


class LaunchOptions(ctypes.Structure):
    _fields_ = [
        ("size", c_size_t),
        ("grid", c_uint * 3),
        ("block", c_uint * 3),
        ("shared_bytes", c_size_t),
        ("cooperative", c_bool),
    ]


class Arg(ctypes.Structure):
    _fields_ = [("value", c_void_p), ("size", c_size_t)]


library = ctypes.CDLL(sys.argv[1] if len(sys.argv) > 1 else "libjitcu.so.0")
library.jitcu_error_message.restype = c_char_p


def call(name: str, *arguments: object) -> None:
    """Calls a function that returns a jitcu_error, and raises that."""
    function = getattr(library, name)
    function.restype = c_void_p
    if error := c_void_p(function(*arguments)):
        message = library.jitcu_error_message(error).decode()
        library.jitcu_error_free(error)
        raise RuntimeError(message)


def launch(kernel: c_void_p, grid: int, block: int, *values: c_float | c_int | c_void_p) -> None:
    options = LaunchOptions(sizeof(LaunchOptions), (grid,), (block,))
    args = (Arg * len(values))(*(Arg(ctypes.addressof(v), sizeof(v)) for v in values))
    call("jitcu_launch", kernel, byref(options), args, c_size_t(len(values)))


context, module, saxpy = c_void_p(), c_void_p(), c_void_p()
call("jitcu_context_create", None, byref(context))
call("jitcu_module_from_text", context, SOURCE, None, byref(module))
call("jitcu_module_kernel", module, b"saxpy", byref(saxpy))

x = numpy.arange(1000, dtype=numpy.float32)
y = numpy.ones_like(x)
launch(saxpy, 4, 256, c_float(2), c_void_p(x.ctypes.data), c_void_p(y.ctypes.data), c_int(x.size))
print(y[:4], "matches NumPy:", numpy.array_equal(y, 2 * x + 1))
library.jitcu_context_destroy(context)
