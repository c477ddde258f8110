/* fixture.h: loads textual IR and runs its kernels on one thread, without the runtime. */
#ifndef TESTS_UNIT_JIT_FIXTURE_H
#define TESTS_UNIT_JIT_FIXTURE_H

#include "jit/jit.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

typedef struct Fixture {
    Jit *jit;
    JitModule *module;
    JitModuleInput input; /* for a test to set limits and services in */
    Diagnostics diag;
    Text messages;
} Fixture;

static inline int fixture_open(void **state)
{
    Fixture *fixture = *state = calloc(1, sizeof *fixture);
    fixture->jit = jit_create(&(JitOptions){0}, &fixture->diag);
    return !fixture->jit;
}

static inline int fixture_close(void **state)
{
    Fixture *fixture = *state;
    jit_module_free(fixture->module);
    jit_free(fixture->jit);
    diag_free(&fixture->diag);
    text_free(&fixture->messages);
    free(fixture);
    return 0;
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, fixture_open, fixture_close)

static inline const char *messages(Fixture *fixture)
{
    text_free(&fixture->messages);
    diag_render(&fixture->diag, &fixture->messages);
    return fixture->messages.chars ? fixture->messages.chars : "";
}

static inline void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("expected \"%s\" in:\n%s", part, text);
}

static inline void assert_lacks(const char *text, const char *part)
{
    if (strstr(text, part))
        fail_msg("expected no \"%s\" in:\n%s", part, text);
}

/* `second` may be NULL. */
static inline bool try_to_load(Fixture *fixture, const char *first, const char *second)
{
    Bytes images[] = {{first, strlen(first)}, {second, second ? strlen(second) : 0}};
    JitModuleInput input = fixture->input;
    input.images = images;
    input.image_count = second ? 2 : 1;
    jit_module_free(fixture->module);
    fixture->module = jit_module_load(fixture->jit, &input, &fixture->diag);
    return fixture->module && jit_module_initialize(fixture->module, &fixture->diag);
}

static inline void load(Fixture *fixture, const char *text)
{
    if (!try_to_load(fixture, text, NULL))
        fail_msg("%s", messages(fixture));
}

static inline const JitKernel *kernel_named(Fixture *fixture, const char *name)
{
    const JitKernel *kernel = jit_find_kernel(fixture->module, 0, name);
    assert_non_null(kernel);
    return kernel;
}

static inline JitCode *compile(Fixture *fixture, const JitKernel *kernel, JitVariant variant)
{
    JitCode *code = jit_compile(kernel, &variant, &fixture->diag);
    if (!code)
        fail_msg("%s", messages(fixture));
    return code;
}

static inline JitVariant variant_for(uint32_t threads)
{
    return (JitVariant){.assume.block = {threads, 1, 1}};
}

static inline void run_code(const JitKernel *kernel, const JitCode *code, uint32_t threads,
                            const void *params)
{
    _Alignas(64) char arguments[256] = {0}, shared[4096];
    if (kernel->params_size)
        memcpy(arguments, params, kernel->params_size);
    atomic_int aborted = 0;
    JitLaunch launch = {
        .params = arguments, .grid = {1, 1, 1}, .block = {threads, 1, 1}, .abort = &aborted};
    JitBlock *block = aligned_alloc(64, round_up(jit_frame_bytes(code, threads), 64));
    *block = (JitBlock){.launch = &launch, .shared = shared + 1024};
    code->engine->run(&code->code, block, 1);
    free(block);
}

/* Runs one block. `params` is a struct with the kernel's parameters as its members. */
static inline void run(Fixture *fixture, const JitKernel *kernel, uint32_t threads,
                       const void *params)
{
    JitCode *code = compile(fixture, kernel, variant_for(threads));
    run_code(kernel, code, threads, params);
    jit_code_free(code);
}

#endif
