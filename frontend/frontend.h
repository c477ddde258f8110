/* frontend.h: CUDA source in, LLVM bitcode out.
 * Device code is unoptimized scalar IR in NVPTX conventions, with line locations, whichever
 * frontend made it. Host code carries the device code as an image (support/image.h) in the section
 * .nv_fatbin, and registers and launches it through the usual CUDA entry points. */
#ifndef FRONTEND_FRONTEND_H
#define FRONTEND_FRONTEND_H

#include "support/common.h"
#include "support/diag.h"

typedef enum FrontendKind { FRONTEND_AUTO, FRONTEND_NATIVE, FRONTEND_CLANG } FrontendKind;
typedef enum Language { LANGUAGE_CUDA, LANGUAGE_C, LANGUAGE_CXX } Language;

typedef struct Strings {
    const char *const *items;
    size_t count;
} Strings;

/* A header that exists only in memory. It is found before any file of that name. */
typedef struct VirtualHeader {
    const char *name, *text;
} VirtualHeader;

typedef struct FrontendInput {
    const char *path; /* the file to read, or only a name for messages if `text` is given */
    Bytes text;
    Language language;
    FrontendKind kind;
    bool device_only; /* no host code is wanted */
    bool debug;       /* describe variables and types too, not only lines */
    bool host_lines;  /* give host code its lines even without `debug` */
    bool fast_math;
    bool relocatable;         /* device code may refer to that of other files */
    unsigned arch;            /* __CUDA_ARCH__, such as 900 */
    const char *cuda_headers; /* the folder that holds our cuda_runtime.h */
    Strings include_folders;
    Strings defines;     /* NAME or NAME=VALUE */
    Strings clang_flags; /* passed on as they are, such as -std=c++17 */
    const VirtualHeader *headers;
    size_t header_count;
} FrontendInput;

/* A file that shaped the output. One that was looked for in vain counts too: it may appear. */
typedef struct Dependency {
    const char *path;
    bool absent;
} Dependency;

typedef struct FrontendOutput {
    Arena arena;        /* owns all of the below */
    Bytes device_image; /* empty unless the language is CUDA */
    Bytes host_bitcode;
    FrontendKind used;
    bool past_limit;  /* the failure was a stated limit, which no other frontend should retry */
    bool uncacheable; /* the output depends on the clock, as with __TIME__ */
    VEC(Dependency) dependencies;
} FrontendOutput;

/* Compiles one translation unit. The caller frees output->arena, also after a failure. */
bool frontend_compile(const FrontendInput *input, FrontendOutput *output, Diagnostics *diag);

#endif
