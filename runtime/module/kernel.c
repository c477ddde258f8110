/* kernel.c: describes kernels and their parameters, and finds them by name. */
#include "runtime/error.h"
#include "runtime/module/module.h"

#include <ctype.h>

/* ---- Descriptions ---- */

typedef struct NumberType {
    const char *name;
    const char *vector; /* how the names of its vector types begin */
    jitcu_type_kind kind;
    size_t size;
} NumberType;

static const NumberType number_types[] = {
    {"bool", NULL, JITCU_TYPE_BOOL, 1},
    {"char", "char", JITCU_TYPE_SIGNED, 1},
    {"signed char", NULL, JITCU_TYPE_SIGNED, 1},
    {"short", "short", JITCU_TYPE_SIGNED, 2},
    {"int", "int", JITCU_TYPE_SIGNED, 4},
    {"long", "long", JITCU_TYPE_SIGNED, 8},
    {"long long", "longlong", JITCU_TYPE_SIGNED, 8},
    {"unsigned char", "uchar", JITCU_TYPE_UNSIGNED, 1},
    {"unsigned short", "ushort", JITCU_TYPE_UNSIGNED, 2},
    {"unsigned int", "uint", JITCU_TYPE_UNSIGNED, 4},
    {"unsigned long", "ulong", JITCU_TYPE_UNSIGNED, 8},
    {"unsigned long long", "ulonglong", JITCU_TYPE_UNSIGNED, 8},
    {"__half", "__half", JITCU_TYPE_FLOAT, 2},
    {"float", "float", JITCU_TYPE_FLOAT, 4},
    {"double", "double", JITCU_TYPE_FLOAT, 8},
};

static bool names_number(const NumberType *type, const char *name)
{
    if (text_equal(name, type->name))
        return true;
    if (!type->vector || !starts_with(name, type->vector))
        return false;
    const char *count = name + strlen(type->vector);
    return *count >= '1' && *count <= '4' && !count[1];
}

static bool cut_suffix(char *text, const char *suffix)
{
    bool found = ends_with(text, suffix);
    if (found)
        text[strlen(text) - strlen(suffix)] = '\0';
    return found;
}

/* Returns whether const was among them. */
static bool cut_qualifiers(char *type)
{
    cut_suffix(type, " restrict");
    cut_suffix(type, " volatile");
    return cut_suffix(type, " const");
}

/* Types come as a demangler writes them: "float const*". */
static jitcu_param describe_param(Arena *arena, const JitParam *jit)
{
    jitcu_param param = {.name = jit->name,
                         .type = jit->type,
                         .size = jit->size,
                         .offset = jit->offset,
                         .is_pointer = jit->kind == JIT_PARAM_POINTER};
    char *element = arena_strdup(arena, jit->type);
    cut_qualifiers(element);
    if (cut_suffix(element, "*") || cut_suffix(element, "&"))
        param.is_const = cut_qualifiers(element);
    for (size_t i = 0; i < COUNT_OF(number_types); i++) {
        if (names_number(&number_types[i], element)) {
            param.element_kind = number_types[i].kind;
            param.element_size = number_types[i].size;
        }
    }
    if (jit->kind == JIT_PARAM_INTEGER && !param.element_size) { /* an enum */
        param.element_kind = JITCU_TYPE_SIGNED;
        param.element_size = jit->size;
    }
    return param;
}

static size_t constant_bytes(JitModule *module, size_t image)
{
    size_t total = 0;
    for (size_t i = 0; i < jit_variable_count(module); i++) {
        const JitVariable *variable = jit_variable_at(module, i);
        if (variable->space == JIT_SPACE_CONSTANT && variable->image == image)
            total += variable->size;
    }
    return total;
}

void kernel_init(jitcu_kernel *kernel, jitcu_module *module, const JitKernel *jit)
{
    const jitcu_gpu *gpu = module->context->gpu;
    jitcu_param *params = ARENA_ARRAY(&module->arena, jitcu_param, jit->param_count);
    for (size_t i = 0; i < jit->param_count; i++)
        params[i] = describe_param(&module->arena, &jit->params[i]);
    kernel->module = module;
    kernel->jit = jit;
    kernel->params = params;
    kernel->info = (jitcu_kernel_info){
        .name = jit->readable,
        .signature = jit->signature,
        .symbol = jit->name,
        .param_count = jit->param_count,
        .param_bytes = jit->params_size,
        .shared_bytes = jit->static_shared,
        .constant_bytes = constant_bytes(module->jit, jit->image),
        .local_bytes = jit->local_bytes,
        .max_dynamic_shared_bytes = gpu->shared_per_block - jit->static_shared,
        .max_block_threads = gpu->threads_per_block,
        .may_wait = jit->polls,
    };
    if (jit->max_threads)
        kernel->info.max_block_threads = MIN(jit->max_threads, gpu->threads_per_block);
    variants_init(&kernel->variants);
}

const jitcu_kernel_info *jitcu_kernel_describe(const jitcu_kernel *kernel)
{
    return &kernel->info;
}

const jitcu_param *jitcu_kernel_param(const jitcu_kernel *kernel, size_t index)
{
    return index < kernel->info.param_count ? &kernel->params[index] : NULL;
}

jitcu_error *jitcu_kernel_allow_shared(jitcu_kernel *kernel, size_t dynamic_bytes)
{
    const jitcu_gpu *gpu = kernel->module->context->gpu;
    size_t limit = gpu->shared_per_block_opt_in - kernel->info.shared_bytes;
    if (dynamic_bytes > limit)
        return error_new(JITCU_ERROR_ARGUMENT,
                         "on %s, '%s' can have at most %zu bytes of dynamic shared memory",
                         gpu->name, kernel->info.name, limit);
    kernel->info.max_dynamic_shared_bytes = dynamic_bytes;
    return NULL;
}

/* ---- Lookup ---- */

jitcu_kernel *jitcu_module_kernel_at(jitcu_module *module, size_t index)
{
    return index < module->kernel_count ? &module->kernels[index] : NULL;
}

/* Passes over spaces, and over the suffix that a demangler gives a number, as in 256u. */
static const char *skip_ornaments(const char *start, const char *at)
{
    const char *number = at;
    while (number > start && isdigit((unsigned char)number[-1]))
        number--;
    if (number < at && number > start && strchr("<, -", number[-1]))
        at += strspn(at, "uUlL");
    return at + strspn(at, " ");
}

static bool same_spelling(const char *a, const char *b)
{
    for (const char *in_a = a, *in_b = b;; in_a++, in_b++) {
        in_a = skip_ornaments(a, in_a);
        in_b = skip_ornaments(b, in_b);
        if (*in_a != *in_b || !*in_a)
            return *in_a == *in_b;
    }
}

/* How well a name fits a kernel. "scale" is PARTIAL for scale<float> and for filters::scale. */
typedef enum Match { MATCH_NONE, MATCH_PARTIAL, MATCH_NAME, MATCH_SYMBOL } Match;

static Match match(const jitcu_kernel_info *info, const char *name)
{
    if (text_equal(info->symbol, name))
        return MATCH_SYMBOL;
    if (same_spelling(info->name, name) || same_spelling(info->signature, name))
        return MATCH_NAME;
    const char *end = info->name + strcspn(info->name, "<"), *start = end;
    while (start > info->name && start[-1] != ':')
        start--;
    bool bare = strlen(name) == (size_t)(end - start) && starts_with(start, name);
    return bare || same_spelling(start, name) ? MATCH_PARTIAL : MATCH_NONE;
}

typedef struct Search {
    jitcu_module *module;
    const char *name;
    Match best;
} Search;

/* Lists the kernels that fit best, which is all of them if none fits. */
static jitcu_error *explain_search(void *argument)
{
    const Search *search = argument;
    Text list = {0};
    for (size_t i = 0; i < search->module->kernel_count; i++) {
        const jitcu_kernel_info *info = &search->module->kernels[i].info;
        if (match(info, search->name) == search->best)
            text_printf(&list, "\n  %s", info->signature);
    }
    jitcu_error *error;
    if (search->best != MATCH_NONE)
        error = error_new(JITCU_ERROR_NOT_FOUND, "'%s' could be any of these kernels:%s",
                          search->name, list.chars);
    else
        error = error_new(JITCU_ERROR_NOT_FOUND, "there is no kernel named '%s'; there are%s%s",
                          search->name, list.chars ? ":" : " none", list.chars ? list.chars : "");
    text_free(&list);
    return error;
}

jitcu_error *jitcu_module_kernel(jitcu_module *module, const char *name, jitcu_kernel **kernel)
{
    Search search = {module, name ? name : "", MATCH_NONE};
    *kernel = NULL;
    for (size_t i = 0; i < module->kernel_count && search.best != MATCH_SYMBOL; i++) {
        Match fit = match(&module->kernels[i].info, search.name);
        if (fit != MATCH_NONE && fit >= search.best) {
            *kernel = fit > search.best ? &module->kernels[i] : NULL;
            search.best = fit;
        }
    }
    return *kernel ? NULL : error_protect(explain_search, &search);
}
