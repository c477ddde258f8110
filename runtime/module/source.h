/* source.h: takes one source file through a frontend, or finds the result in the cache.
 * These functions may panic. */
#ifndef RUNTIME_MODULE_SOURCE_H
#define RUNTIME_MODULE_SOURCE_H

#include "frontend/frontend.h"
#include "runtime/context.h"

typedef struct Source {
    const char *path;
    Bytes text;
    bool on_disk; /* a frontend can read it again from `path` */
    Language language;
    bool device_only;
} Source;

/* As CUDA, until the caller says otherwise. */
jitcu_error *source_read(Arena *arena, const char *path, Source *source);

/* Adds any warnings to `diag`, which an error takes over. The caller frees output->arena. */
jitcu_error *source_compile(jitcu_context *context, Source source,
                            const jitcu_compile_options *options, FrontendOutput *output,
                            Diagnostics *diag);

/* A list of the API, which may be NULL. */
Strings strings_from_list(const char *const *list);

#endif
