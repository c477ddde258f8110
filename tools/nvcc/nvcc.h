/* nvcc.h: the steps of jitcu-nvcc, and what they share. Each says why before it returns false. */
#ifndef TOOLS_NVCC_NVCC_H
#define TOOLS_NVCC_NVCC_H

#include "support/process.h"
#include "tools/nvcc/options.h"

typedef struct Driver {
    Arena *arena;
    Options options;
    jitcu_context *context;
    const char *library_folder; /* where libjitcu is */
    const char *scratch;        /* a folder for what is needed only until the link */
} Driver;

/* main.c: the name of an output that -o does not name. */
const char *default_output(Driver *driver, const char *source, const char *extension);

/* words.c */
/* Prints an error, and returns false. */
bool fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Splits at any of the separators. A backslash protects one, and if `quoting` so do quotes. */
Words split_words(Arena *arena, const char *text, const char *separators, bool quoting);
/* The path with another extension. */
const char *with_extension(Arena *arena, const char *path, const char *extension);
/* To standard output if the path is NULL. */
bool write_output(const char *path, Bytes contents);

/* cuda.c */
bool open_context(Driver *driver);
/* `object` is NULL if only make's rules are wanted. */
bool compile_cuda(Driver *driver, const char *source, const char *object);
bool write_ptx(Driver *driver, const char *source, const char *path);

/* rules.c */
bool write_rules(Driver *driver, const jitcu_unit *unit, const char *source, const char *object);

/* host.c: the steps that the host's own tools do. */
bool run_command(Driver *driver, const Command *command);
/* The -I and -D flags that the host compiler adds by itself, if it is a wrapper such as mpicxx. */
Words wrapper_flags(Driver *driver);
bool compile_host(Driver *driver, const char *source, jitcu_language language, const char *object);
bool link_program(Driver *driver, const Words *inputs, const char *output);
bool make_archive(Driver *driver, const Words *objects, const char *output);

/* toolkit.c: what build systems ask of nvcc in order to recognize it. */
void print_version(void);
void print_archs(void);
void describe_toolkit(Driver *driver);
const char *runtime_library(Driver *driver);

#endif
