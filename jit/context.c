/* context.c: makes and frees a Jit, and keeps panics inside the layer. */
#include "jit/context.h"

#include "jit/llvm/session.h"
#include "support/panic.h"

bool jit_protect(void (*body)(void *), void *argument, Diagnostics *diag)
{
    size_t errors = diag->errors;
    Panic caught;
    if (!panic_protect(body, argument, &caught))
        diag_error(diag, NOWHERE, "the compiler failed: %s", caught.message);
    return diag->errors == errors;
}

CacheKey jit_code_key(const Jit *jit, const char *kind)
{
    CacheKey key = {0};
    cache_key_add_text(&key, kind);
    cache_key_add_text(&key, jit->machine.target.cpu);
    cache_key_add_text(&key, jit->machine.target.features);
    cache_key_add_text(&key, jit->machine.tune);
    return key;
}

typedef struct Creation {
    const JitOptions *options;
    Diagnostics *diag;
    Jit *jit;
} Creation;

static void create(void *argument)
{
    Creation *creation = argument;
    Jit *jit = creation->jit = must_calloc(1, sizeof *jit);
    llvm_initialize();
    if (!machine_describe(&jit->machine, creation->options->cpu, &jit->arena, creation->diag))
        return;
    jit->cache = cache_open(creation->options->cache_folder, cache_default_capacity());
    jit->linker = linker_create();
}

Jit *jit_create(const JitOptions *options, Diagnostics *diag)
{
    Creation creation = {.options = options, .diag = diag};
    if (jit_protect(create, &creation, diag))
        return creation.jit;
    jit_free(creation.jit);
    return NULL;
}

void jit_free(Jit *jit)
{
    if (!jit)
        return;
    linker_free(jit->linker);
    cache_close(jit->cache);
    arena_free(&jit->arena);
    free(jit);
}

const Target *jit_target(const Jit *jit)
{
    return &jit->machine.target;
}

Cache *jit_cache(Jit *jit)
{
    return jit->cache;
}
