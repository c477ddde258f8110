/* jitcu_program.h: what hosts of whole CUDA programs need beyond jitcu.h, whose rules hold here.
 * The jitcu and jitcu-nvcc commands and libjitcu-cudart are written on these two headers. */
#ifndef JITCU_PROGRAM_H
#define JITCU_PROGRAM_H

#include "jitcu.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* ---- Compiling and running host code ---- */

typedef struct jitcu_unit jitcu_unit; /* one source file, compiled for host and device */

typedef enum jitcu_language {
    JITCU_LANGUAGE_BY_NAME, /* .c is C; .cc, .cpp, .cxx and .C are C++; the rest are CUDA */
    JITCU_LANGUAGE_CUDA,
    JITCU_LANGUAGE_C,
    JITCU_LANGUAGE_CXX
} jitcu_language;

/* The folder that holds jitcu's cuda_runtime.h. */
const char *jitcu_cuda_include_dir(const jitcu_context *context);

jitcu_error *jitcu_unit_compile(jitcu_context *context, const char *path, jitcu_language language,
                                const jitcu_compile_options *options, jitcu_unit **unit);
/* Accepts NULL. A unit must be freed before its context. */
void jitcu_unit_free(jitcu_unit *unit);

/* What the compiler warned of, ready to print, or "". */
const char *jitcu_unit_warnings(const jitcu_unit *unit);
/* The files that were read; NULL past the last. */
const char *jitcu_unit_dependency(const jitcu_unit *unit, size_t index);
/* The device code, for jitcu_module_from_images; NULL if the language is not CUDA. */
const void *jitcu_unit_image(const jitcu_unit *unit);
/* A position-independent ELF object that holds the host code and the image, and lives as long as
 * the unit. `level` is that of -O. */
jitcu_error *jitcu_unit_object(jitcu_unit *unit, unsigned level, size_t *size, const void **object);

typedef struct jitcu_program jitcu_program;

typedef struct jitcu_link_options {
    size_t size;
    jitcu_unit *const *units;
    const char *const *libraries; /* "m" for libm, or the path of a shared library */
    const char *const *library_dirs;
} jitcu_link_options;

/* Links the units in memory, with the libraries and with all that the process has loaded.
 * Runs nothing yet. The units may be freed afterwards. */
jitcu_error *jitcu_program_link(jitcu_context *context, const jitcu_link_options *options,
                                jitcu_program **program);
/* Runs its constructors, then returns what `main` returns. The program may end the process, and
 * its destructors run when the process exits, so it is never freed. */
int jitcu_program_run(jitcu_program *program, int argc, char **argv);

/* ---- Implementing the CUDA runtime API ---- */

/* Links the images that host code passes to __cudaRegisterFatBinary into one module. */
jitcu_error *jitcu_module_from_images(jitcu_context *context, const void *const *images,
                                      size_t count, jitcu_module **module);
/* Makes the host's `storage` the home of a __managed__ variable. This must come before the
 * module's first launch or jitcu_module_variable, which writes the initial value there. */
jitcu_error *jitcu_module_place_variable(jitcu_module *module, const char *name, void *storage);

/* The context's modules, oldest first; NULL past the last. */
jitcu_module *jitcu_context_module_at(jitcu_context *context, size_t index);
/* The kernel that device code means by `address`, or NULL. */
jitcu_kernel *jitcu_context_kernel_at(jitcu_context *context, const void *address);

/* Launches as CUDA does: a dimension of 0 is refused, nothing checks the arguments, and the kernel
 * uses only memory that the context knows. They are given as one pointer each, or packed at the
 * offsets of jitcu_param. A function of jitcu_context_define may launch from inside a kernel. */
jitcu_error *jitcu_launch_pointers(jitcu_kernel *kernel, const jitcu_launch_options *options,
                                   void *const *args);
jitcu_error *jitcu_launch_packed(jitcu_kernel *kernel, const jitcu_launch_options *options,
                                 const void *args);
/* The error with which the GPU would refuse such a launch, if it would. Runs nothing. */
jitcu_error *jitcu_launch_validate(jitcu_kernel *kernel, const jitcu_launch_options *options);

typedef struct jitcu_allocation {
    size_t size; /* of this struct, set by the caller */
    void *start;
    size_t bytes;
    jitcu_memory_kind kind;
} jitcu_allocation;

/* Whether `address` lies in memory that the context knows, and if so in which. */
bool jitcu_memory_find(jitcu_context *context, const void *address, jitcu_allocation *found);
/* The bytes of device and managed memory that are allocated now. */
size_t jitcu_memory_used(jitcu_context *context);

/* How much malloc in kernels may hand out at once: 8 MB at first, as on a GPU. */
size_t jitcu_heap_limit(const jitcu_context *context);
void jitcu_set_heap_limit(jitcu_context *context, size_t bytes);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
