/* foresee.c: reads launches off host IR. A launch is a call of __cudaPushCallConfiguration and then
 * of a stub, which __cudaRegisterFunction has paired with a kernel's name. */
#include "jit/host/foresee.h"

#include "jit/compile.h"
#include "jit/ir/cfg.h"

#include <pthread.h>

enum { MAX_HELPERS = 8 };

typedef struct Launch {
    const char *kernel;
    uint32_t block[3];
} Launch;

struct Foresight {
    Jit *jit;
    const JitForecast *forecast;
    Arena *arena;
    Bytes image;
    StringMap kernel_of_stub;
    VEC(Launch) launches;
    pthread_t helpers[MAX_HELPERS];
    size_t helper_count;

    pthread_mutex_t lock; /* for the rest */
    size_t next;          /* of the launches */
    JitModule *module;
};

static Bytes bytes_of(LLVMValueRef variable, Arena *arena)
{
    LLVMValueRef value = LLVMIsAGlobalVariable(variable) ? LLVMGetInitializer(variable) : NULL;
    if (!value || !LLVMIsAConstantDataArray(value) || !LLVMIsConstantString(value))
        return (Bytes){0};
    size_t size;
    const char *bytes = LLVMGetAsString(value, &size);
    return (Bytes){memcpy(arena_alloc(arena, size + 1), bytes, size), size};
}

/* Empty if there are several: how they will be linked is not known here. */
static Bytes only_image(LLVMModuleRef host, Arena *arena)
{
    LLVMValueRef found = NULL;
    EACH_GLOBAL (variable, host) {
        const char *section = LLVMGetSection(variable);
        if (!section || !text_equal(section, ".nv_fatbin"))
            continue;
        if (found)
            return (Bytes){0};
        found = variable;
    }
    return found ? bytes_of(found, arena) : (Bytes){0};
}

static void note_stub(Foresight *foresight, LLVMValueRef registration)
{
    LLVMValueRef stub = LLVMIsAFunction(LLVMGetOperand(registration, 1));
    Bytes kernel = bytes_of(LLVMGetOperand(registration, 2), foresight->arena);
    if (!stub || !kernel.size)
        return;
    ir_add_attribute(stub, LLVMAttributeFunctionIndex, "noinline", 0);
    const char *name = arena_strdup(foresight->arena, ir_name(stub));
    string_map_put(foresight->arena, &foresight->kernel_of_stub, name, strlen(name),
                   (void *)kernel.data);
}

Foresight *foresee_prepare(Jit *jit, const JitForecast *forecast, LLVMModuleRef host, Arena *arena)
{
    Foresight *foresight = ARENA_NEW(arena, Foresight);
    *foresight = (Foresight){.jit = jit, .forecast = forecast, .arena = arena};
    pthread_mutex_init(&foresight->lock, NULL);
    LLVMValueRef registrar = LLVMGetNamedFunction(host, "__cudaRegisterFunction");
    if (!registrar || LLVMCountParams(registrar) < 3)
        return foresight;
    EACH_USE (use, registrar)
        if (ir_callee(LLVMGetUser(use)) == registrar)
            note_stub(foresight, LLVMGetUser(use));
    if (forecast->spare_threads && cache_is_on(jit_cache(jit)))
        foresight->image = only_image(host, arena);
    return foresight;
}

/* The nearest one that must have run before `call`. */
static LLVMValueRef configuration_of(const Cfg *cfg, LLVMValueRef call)
{
    LLVMValueRef at = call;
    for (const Node *node = cfg_node_of(cfg, call); node;) {
        for (; at; at = LLVMGetPreviousInstruction(at))
            if (ir_calls(at, "__cudaPushCallConfiguration"))
                return at;
        node = node->dominator;
        at = node ? LLVMGetLastInstruction(node->block) : NULL;
    }
    return NULL;
}

/* A dim3 is passed as x and y in one word, and z in another. The grid's come first. */
static void note_launch(Foresight *foresight, const char *kernel, LLVMValueRef configuration)
{
    if (!configuration || LLVMGetNumArgOperands(configuration) < 4)
        return;
    LLVMValueRef xy = LLVMGetOperand(configuration, 2), z = LLVMGetOperand(configuration, 3);
    if (!LLVMIsAConstantInt(xy) || !LLVMIsAConstantInt(z))
        return;
    uint64_t both = LLVMConstIntGetZExtValue(xy);
    Launch launch = {kernel, {(uint32_t)both, both >> 32, LLVMConstIntGetZExtValue(z)}};
    double threads = (double)launch.block[0] * launch.block[1] * launch.block[2];
    VEC_EACH (known, foresight->launches)
        if (known->kernel == kernel && memcmp(known->block, launch.block, sizeof launch.block) == 0)
            return;
    if (threads >= 1 && threads <= MAX_BLOCK_THREADS)
        VEC_PUSH(foresight->arena, foresight->launches, launch);
}

static void find_launches(Foresight *foresight, LLVMValueRef function)
{
    const Cfg *cfg = NULL;
    EACH_BLOCK (block, function) {
        EACH_INSTRUCTION (call, block) {
            if (!LLVMIsACallInst(call) && !LLVMIsAInvokeInst(call))
                continue;
            const char *callee = ir_name(LLVMGetCalledValue(call));
            const char *kernel = string_map_get(&foresight->kernel_of_stub, callee, strlen(callee));
            if (!kernel)
                continue;
            cfg = cfg ? cfg : cfg_build(foresight->arena, function);
            note_launch(foresight, kernel, configuration_of(cfg, call));
        }
    }
}

/* The first helper to come loads the module. NULL when there is no more to do. */
static const Launch *take_launch(Foresight *foresight, Diagnostics *diag)
{
    pthread_mutex_lock(&foresight->lock);
    if (!foresight->next) {
        JitModuleInput input = {.images = &foresight->image,
                                .image_count = 1,
                                .services = foresight->forecast->services};
        foresight->module = jit_module_load(foresight->jit, &input, diag);
    }
    size_t index = foresight->next++;
    pthread_mutex_unlock(&foresight->lock);
    return foresight->module && index < foresight->launches.count
               ? &foresight->launches.items[index]
               : NULL;
}

/* Errors are dropped: the launch will meet them again, if it happens. */
static void *help(void *argument)
{
    Foresight *foresight = argument;
    Diagnostics diag = {0};
    for (const Launch *launch; (launch = take_launch(foresight, &diag));) {
        const JitKernel *kernel = jit_find_kernel(foresight->module, 0, launch->kernel);
        JitVariant variant = foresight->forecast->variant;
        memcpy(variant.assume.block, launch->block, sizeof launch->block);
        if (kernel)
            compile_into_cache(kernel, &variant, &diag);
    }
    diag_free(&diag);
    return NULL;
}

void foresee_start(Foresight *foresight, LLVMModuleRef host)
{
    if (!foresight->image.size)
        return;
    EACH_FUNCTION (function, host)
        find_launches(foresight, function);
    size_t wanted =
        MIN(MIN(foresight->forecast->spare_threads, MAX_HELPERS), foresight->launches.count);
    while (foresight->helper_count < wanted &&
           pthread_create(&foresight->helpers[foresight->helper_count], NULL, help, foresight) == 0)
        foresight->helper_count++;
}

void foresee_finish(Foresight *foresight)
{
    if (!foresight)
        return;
    pthread_mutex_lock(&foresight->lock);
    foresight->next = MAX(foresight->launches.count, 1);
    pthread_mutex_unlock(&foresight->lock);
    for (size_t i = 0; i < foresight->helper_count; i++)
        pthread_join(foresight->helpers[i], NULL);
    jit_module_free(foresight->module);
    pthread_mutex_destroy(&foresight->lock);
}
