/* kernels.c: describes each kernel: its names, its parameters and its shared memory. */
#include "jit/module/module.h"

#include "jit/module/names.h"
#include "jit/module/reach.h"

#include <inttypes.h>
#include <llvm-c/DebugInfo.h>

enum { MIN_DYNAMIC_SHARED_ALIGNMENT = 16 };

/* NULL if the function does not have the attribute. */
static char *attribute_text(LLVMValueRef function, LLVMAttributeIndex index, const char *key,
                            Arena *arena)
{
    LLVMAttributeRef attribute = LLVMGetStringAttributeAtIndex(function, index, key, strlen(key));
    if (!attribute)
        return NULL;
    unsigned length;
    const char *value = LLVMGetStringAttributeValue(attribute, &length);
    return arena_strndup(arena, length ? value : "", length);
}

static JitParamKind kind_of(LLVMTypeRef type)
{
    switch (LLVMGetTypeKind(type)) {
    case LLVMIntegerTypeKind:
        return JIT_PARAM_INTEGER;
    case LLVMFloatTypeKind:
    case LLVMDoubleTypeKind:
        return JIT_PARAM_FLOAT;
    case LLVMPointerTypeKind:
        return JIT_PARAM_POINTER;
    default:
        return JIT_PARAM_STRUCT;
    }
}

static const char *plain_type_name(const JitParam *param, Arena *arena)
{
    static const char *const integers[] = {
        [1] = "char", [2] = "short", [4] = "int", [8] = "long long"};
    if (param->kind == JIT_PARAM_POINTER)
        return "void*";
    if (param->kind == JIT_PARAM_FLOAT)
        return param->size == sizeof(float) ? "float" : "double";
    if (param->kind == JIT_PARAM_INTEGER && param->size < COUNT_OF(integers))
        return integers[param->size];
    return arena_printf(arena, "struct of %u bytes", param->size);
}

/* Lays the parameters out as the members of a struct. */
static void describe_params(Loader *loader, LLVMValueRef function, JitKernel *kernel)
{
    Arena *arena = &loader->module->arena;
    FunctionName name = name_of_kernel(arena, kernel->name);
    unsigned count = LLVMCountParams(function);
    JitParam *params = ARENA_ARRAY(arena, JitParam, count);
    Text signature = {0};
    uint64_t end = 0;
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef argument = LLVMGetParam(function, i);
        LLVMAttributeRef byval = ir_attribute(function, i + 1, "byval");
        LLVMAttributeRef align = byval ? ir_attribute(function, i + 1, "align") : NULL;
        LLVMTypeRef type = byval ? LLVMGetTypeAttributeValue(byval) : LLVMTypeOf(argument);
        uint64_t offset = round_up(end, align ? LLVMGetEnumAttributeValue(align)
                                              : LLVMABIAlignmentOfType(loader->ir.layout, type));
        end = offset + ir_size_of(&loader->ir, type);
        params[i] = (JitParam){.name = arena_strdup(arena, ir_name(argument)),
                               .kind = byval ? JIT_PARAM_STRUCT : kind_of(type),
                               .size = end - offset,
                               .offset = offset};
        const char *stated = name.types.count == count
                                 ? name.types.items[i]
                                 : attribute_text(function, i + 1, "jitcu.type", arena);
        params[i].type = stated ? stated : plain_type_name(&params[i], arena);
        text_printf(&signature, "%s%s", i ? ", " : "", params[i].type);
    }
    kernel->readable = name.name;
    kernel->signature = arena_printf(arena, "%s(%s)", name.name, count ? signature.chars : "");
    kernel->params = params;
    kernel->param_count = count;
    kernel->params_size = MIN(end, UINT32_MAX);
    text_free(&signature);
}

static void lay_out_shared(Loader *loader, Values variables, Kernel *kernel)
{
    Arena *arena = &loader->module->arena;
    VEC(JitSharedArray) arrays = {0};
    const char *dynamic = NULL;
    uint64_t end = 0, dynamic_alignment = MIN_DYNAMIC_SHARED_ALIGNMENT;
    VEC_EACH (variable, variables) {
        const char *name = name_unqualified(arena, images_origin(loader, *variable).name);
        unsigned alignment = ir_alignment_of(&loader->ir, *variable);
        uint64_t size = ir_size_of(&loader->ir, LLVMGlobalGetValueType(*variable));
        if (LLVMIsDeclaration(*variable) || !size) {
            dynamic = dynamic ? dynamic : name;
            dynamic_alignment = MAX(dynamic_alignment, alignment);
            continue;
        }
        uint64_t offset = round_up(end, alignment);
        end = MIN(offset + size, INT32_MAX);
        VEC_PUSH(arena, arrays, (JitSharedArray){name, offset, size});
        VEC_PUSH(arena, kernel->shared_symbols, arena_strdup(arena, ir_name(*variable)));
    }
    JitKernel *public = &kernel->public;
    public->static_shared = end;
    public->dynamic_shared_offset = round_up(end, dynamic_alignment);
    if (dynamic)
        VEC_PUSH(arena, arrays, (JitSharedArray){dynamic, public->dynamic_shared_offset, 0});
    public->shared_arrays = arrays.items;
    public->shared_array_count = arrays.count;
}

/* The product of the numbers in an attribute such as "nvvm.maxntid"="16,16"; 0 if there is none. */
static uint32_t bound_of(Loader *loader, LLVMValueRef function, const char *key)
{
    char *at = attribute_text(function, LLVMAttributeFunctionIndex, key, &loader->scratch);
    if (!at)
        return 0;
    uint32_t product = strtoul(at, &at, 10);
    while (*at == ',')
        product *= strtoul(at + 1, &at, 10);
    return product;
}

static Place place_of(LLVMValueRef function, Arena *arena)
{
    if (!LLVMGetSubprogram(function))
        return NOWHERE;
    unsigned length;
    const char *file = LLVMGetDebugLocFilename(function, &length);
    return (Place){.file = length ? arena_strndup(arena, file, length) : NULL,
                   .line = LLVMGetDebugLocLine(function)};
}

static void check_limit(Loader *loader, const JitKernel *kernel, uint64_t used, uint64_t limit,
                        const char *what)
{
    if (limit && used > limit)
        diag_error(loader->diag, kernel->place,
                   "kernel '%s' uses %" PRIu64 " bytes of %s, and the limit is %" PRIu64,
                   kernel->readable, used, what, limit);
}

static Kernel *describe(Loader *loader, CallGraph *graph, LLVMValueRef function)
{
    Arena *arena = &loader->module->arena;
    Origin origin = images_origin(loader, function);
    Reach reach = call_graph_reach(graph, function);
    Kernel *kernel = ARENA_NEW(arena, Kernel);
    kernel->symbol = arena_strdup(arena, ir_name(function));
    kernel->is_static = origin.is_static;
    kernel->public = (JitKernel){
        .module = loader->module,
        .name = origin.name,
        .place = place_of(function, arena),
        .image = origin.image,
        .local_bytes = reach.local_bytes,
        .max_threads = bound_of(loader, function, "nvvm.maxntid"),
        .min_blocks = bound_of(loader, function, "nvvm.minctasm"),
        .syncs_grid = reach.syncs_grid,
        .polls = reach.polls,
    };
    describe_params(loader, function, &kernel->public);
    lay_out_shared(loader, reach.shared, kernel);
    VEC_EACH (callee, reach.indirect_callees)
        VEC_PUSH(arena, kernel->indirect_callees, arena_strdup(arena, ir_name(*callee)));
    return kernel;
}

void kernels_describe(Loader *loader)
{
    const JitModuleInput *input = loader->input;
    CallGraph *graph = call_graph_create(loader);
    EACH_FUNCTION (function, loader->ir.module) {
        if (!is_kernel(function))
            continue;
        Kernel *kernel = describe(loader, graph, function);
        VEC_PUSH(&loader->module->arena, loader->module->kernels, kernel);
        const JitKernel *public = &kernel->public;
        check_limit(loader, public, public->static_shared, input->max_shared,
                    "static shared memory");
        check_limit(loader, public, public->params_size, input->max_params, "parameters");
    }
}
