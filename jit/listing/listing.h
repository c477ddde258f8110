/* listing.h: IR and assembly for people: the source's names and lines in, the metadata out. */
#ifndef JIT_LISTING_LISTING_H
#define JIT_LISTING_LISTING_H

#include "jit/module/module.h"

/* Finds source lines to quote. */
typedef struct Sources {
    const JitStageRequest *request;
    Arena *arena;
    StringMap files;
} Sources;

/* Names each value after the variable that it is stored in. Comes before the variables go. */
void listing_name_values(LLVMModuleRef module);

/* Writes valid IR, each run of instructions under a comment "; FILE:LINE: source".
 * The module loses its metadata. */
void listing_write_ir(LLVMModuleRef module, Sources *sources, Text *out);
/* Writes assembly or PTX with such comments, after `comment`, in the place of debug directives. */
void listing_write_assembly(Bytes assembly, const char *comment, Sources *sources, Text *out);

/* The kernels as LLVM's NVPTX back end compiles them. Empty after an error. */
Bytes listing_make_ptx(LLVMModuleRef module, unsigned arch, Arena *arena, Diagnostics *diag);

#endif
