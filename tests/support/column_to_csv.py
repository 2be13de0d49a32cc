"""Prints the column test of the measured data, a MATLAB 5 file, as CSV.

Usage: column_to_csv.py experimental_data.mat
Its load is in units of g, so the force is that on each kilogram.
"""

import struct
import sys
import zlib

HEADER_BYTES = 128
COMPRESSED = 15
GRAVITY = 9.80665


def elements(data):
    """Yields the type and the bytes of each data element."""
    at = 0
    while at + 8 <= len(data):
        kind, size = struct.unpack_from("<II", data, at)
        if kind >> 16:  # a small element, packed with its tag
            yield kind & 0xFFFF, data[at + 4 : at + 4 + (kind >> 16)]
            at += 8
        elif kind == COMPRESSED:
            yield from elements(zlib.decompress(data[at + 8 : at + 8 + size]))
            at += 8 + size
        else:
            yield kind, data[at + 8 : at + 8 + size]
            at += 8 + size + -size % 8


def main():
    with open(sys.argv[1], "rb") as file:
        data = file.read()[HEADER_BYTES:]
    for _, matrix in elements(data):
        _, _, name, values = [part for _, part in elements(matrix)][:4]
        if name != b"data_exp":
            continue
        numbers = struct.unpack(f"<{len(values) // 8}d", values)
        rows = len(numbers) // 2
        print("displacement (m),force (N)")
        for displacement, load in zip(numbers[:rows], numbers[rows:]):
            print(f"{displacement!r},{load * GRAVITY!r}")


if __name__ == "__main__":
    main()
