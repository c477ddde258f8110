/* npy.h: NumPy's file format, versions 1 to 3, for arrays of plain numbers. */
#ifndef TOOLS_JITCU_LAUNCH_NPY_H
#define TOOLS_JITCU_LAUNCH_NPY_H

#include "support/common.h"
#include "support/text.h"

enum { NPY_MAX_RANK = 32 };

/* NumPy's letter for it (b, i, u, f or c), and its size in bytes. */
typedef struct NpyType {
    char kind;
    size_t size;
} NpyType;

typedef struct NpyArray {
    NpyType type;
    size_t shape[NPY_MAX_RANK];
    size_t rank;
    Bytes data; /* in C order */
} NpyArray;

/* "float32" and the like; NULL for a type that is not supported. */
const char *npy_type_name(NpyType type);
/* Zeroed if there is none of that name. */
NpyType npy_type_named(const char *name);

/* Sets array->data.size from the type and the shape. Fails if it overflows. */
bool npy_measure(NpyArray *array);

/* Returns NULL, or why the file cannot be used. The array's data point into it. */
const char *npy_parse(Bytes file, NpyArray *array);
/* Appends all that comes before the data. */
void npy_format_header(const NpyArray *array, Text *out);

#endif
