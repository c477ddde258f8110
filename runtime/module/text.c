/* text.c: the compiler's stages, for people to read. */
#include "runtime/error.h"
#include "runtime/module/module.h"
#include "runtime/sized.h"

enum { DEFAULT_BLOCK = 256 };

static const JitStage stages[] = {
    [JITCU_STAGE_FRONTEND] = JIT_STAGE_FRONTEND, [JITCU_STAGE_SCALAR] = JIT_STAGE_SCALAR,
    [JITCU_STAGE_VECTOR] = JIT_STAGE_VECTOR,     [JITCU_STAGE_OPTIMIZED] = JIT_STAGE_OPTIMIZED,
    [JITCU_STAGE_ASM] = JIT_STAGE_ASM,           [JITCU_STAGE_PTX] = JIT_STAGE_PTX,
    [JITCU_STAGE_REMARKS] = JIT_STAGE_VECTOR,
};

typedef struct Request {
    jitcu_module *module;
    jitcu_text_options options;
    Diagnostics diag, remarks;
    char *text;
} Request;

static jitcu_error *check_request(const Request *request)
{
    const jitcu_text_options *options = &request->options;
    const unsigned *block = options->block;
    if ((unsigned)options->stage >= COUNT_OF(stages))
        return error_new(JITCU_ERROR_ARGUMENT, "unknown stage");
    if (options->kernel && options->kernel->module != request->module)
        return error_new(JITCU_ERROR_ARGUMENT, "the kernel belongs to another module");
    if ((double)block[0] * block[1] * block[2] > MAX_BLOCK_THREADS)
        return error_new(JITCU_ERROR_SHAPE,
                         "a block of %u x %u x %u exceeds the limit of %d threads", block[0],
                         block[1], block[2], MAX_BLOCK_THREADS);
    return NULL;
}

/* The variant that a kernel settles on, but for the launch's own numbers. */
static JitVariant variant_to_show(const Request *request)
{
    const jitcu_context *context = request->module->context;
    JitVariant variant = variant_for_context(context);
    variant.instrument = JIT_INSTRUMENT_NONE;
    memcpy(variant.assume.block, request->options.block, sizeof variant.assume.block);
    memcpy(variant.assume.grid, request->options.grid, sizeof variant.assume.grid);
    variant.assume.small_allocations = context->options.small_buffers;
    variant.assume.hot = context->options.optimize != JITCU_OPTIMIZE_QUICK;
    return variant;
}

static jitcu_error *make_text(void *argument)
{
    Request *request = argument;
    jitcu_module *module = request->module;
    bool remarks = request->options.stage == JITCU_STAGE_REMARKS;
    JitStageRequest stage = {
        .stage = stages[request->options.stage],
        .kernel = request->options.kernel ? request->options.kernel->jit : NULL,
        .variant = variant_to_show(request),
        .remarks = remarks ? &request->remarks : NULL,
        .arch = context_arch(module->context),
        .source_name = module->source_name,
        .source = module->source,
    };
    char *text = jit_stage_text(module->jit, &stage, &request->diag);
    if (!text)
        return error_from_diagnostics(JITCU_ERROR_COMPILE, &request->diag);
    if (remarks) {
        free(text);
        Text rendered = {0};
        diag_render(&request->remarks, &rendered);
        text = text_take(&rendered);
    }
    request->text = text;
    return NULL;
}

jitcu_error *jitcu_module_text(jitcu_module *module, const jitcu_text_options *options, char **text)
{
    Request request = {.module = module};
    jitcu_error *error = SIZED_READ(&request.options, options);
    for (int axis = 0; axis < 3; axis++)
        if (!request.options.block[axis])
            request.options.block[axis] = axis ? 1 : DEFAULT_BLOCK;
    if (!error)
        error = check_request(&request);
    if (!error)
        error = error_protect(make_text, &request);
    diag_free(&request.diag);
    diag_free(&request.remarks);
    *text = request.text;
    return error;
}
