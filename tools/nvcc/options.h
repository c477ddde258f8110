/* options.h: what an nvcc command line asks for. */
#ifndef TOOLS_NVCC_OPTIONS_H
#define TOOLS_NVCC_OPTIONS_H

#include "jitcu_program.h"
#include "support/common.h"
#include "support/vec.h"

typedef enum Action {
    ACTION_LINK,
    ACTION_RUN,
    ACTION_COMPILE,
    ACTION_PTX,
    ACTION_DEVICE_LINK,
    ACTION_ARCHIVE,
    ACTION_HELP,
    ACTION_VERSION,
    ACTION_LIST_ARCHS
} Action;

typedef VEC(const char *) Words;

/* The range of __CUDA_ARCH__ that the device library serves, as in sm_60. */
enum { OLDEST_ARCH = 60, NEWEST_ARCH = 90 };

typedef struct Rules {
    bool only;          /* -M: write them, and compile nothing */
    bool also;          /* -MD: write them while compiling */
    bool user_only;     /* -MM, -MMD: leave out the system's headers */
    bool phony_headers; /* -MP */
    const char *file, *target;
} Rules;

typedef struct Options {
    Arena *arena;
    unsigned nesting; /* of the options file that is being read */
    Action action;
    Words inputs;
    const char *output, *output_folder;
    jitcu_language language;
    jitcu_frontend frontend;
    Rules rules; /* for make */

    Words defines, undefines, include_folders, system_folders, forced_includes;
    const char *standard;
    unsigned level; /* of -O */
    unsigned arch;  /* the newest that was asked for, such as 86; 0 if none was */
    bool debug, fast_math, relocatable, quiet, verbose, shared;
    Words clang_flags; /* for .cu files only */

    const char *host_compiler;
    Words host_flags, linker_flags, libraries, library_folders, run_arguments;
} Options;

/* Returns false after saying what is wrong. */
bool options_parse(Options *options, int argc, char **argv);
void options_print_help(void);

#endif
