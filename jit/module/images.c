/* images.c: reads a module's images, and links them so that each keeps its static names. */
#include "jit/module/module.h"

#include "jit/context.h"
#include "jit/llvm/session.h"
#include "jit/llvm/versions.h"
#include "jit/vector_math.h"
#include "support/image.h"

#include <llvm-c/Linker.h>
#include <stdio.h>

#define NVPTX_TRIPLE "nvptx64-nvidia-cuda"
#define NVPTX_LAYOUT "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"

static bool is_wrapped(Bytes input)
{
    return input.size == SIZE_MAX || (input.size >= 8 && memcmp(input.data, "jitcuDEV", 8) == 0);
}

/* Opens the envelope, if there is one. */
static bool unwrap(Bytes input, Image *image, Diagnostics *diag)
{
    *image = (Image){.bitcode = input};
    const char *problem = is_wrapped(input) ? image_open(input, image) : NULL;
    if (problem)
        diag_error(diag, NOWHERE, "%s", problem);
    return !problem;
}

static void name_if_anonymous(LLVMValueRef global, unsigned *count)
{
    if (*ir_name(global))
        return;
    char name[32];
    snprintf(name, sizeof name, "anonymous.%u", (*count)++);
    ir_set_name(global, name);
}

void images_name_anonymous(LLVMModuleRef module)
{
    unsigned count = 0;
    EACH_FUNCTION (function, module)
        name_if_anonymous(function, &count);
    EACH_GLOBAL (variable, module)
        name_if_anonymous(variable, &count);
}

/* IR that a person wrote may be malformed, and may leave its target unsaid. */
static bool check_foreign(LLVMModuleRef module, Diagnostics *diag)
{
    const char *triple = LLVMGetTarget(module);
    if (*triple && !starts_with(triple, "nvptx64")) {
        diag_error(diag, NOWHERE, "the LLVM IR is for %s, and must be for " NVPTX_TRIPLE, triple);
        return false;
    }
    LLVMSetTarget(module, NVPTX_TRIPLE);
    LLVMSetDataLayout(module, NVPTX_LAYOUT);
    return llvm_verify(module, "the LLVM IR is malformed", diag);
}

static LLVMModuleRef read_image(Loader *loader, LLVMContextRef context, size_t index)
{
    Bytes input = loader->input->images[index];
    Image image;
    if (!unwrap(input, &image, loader->diag))
        return NULL;
    LLVMModuleRef module = is_wrapped(input) || llvm_is_bitcode(input)
                               ? llvm_read_bitcode(context, image.bitcode)
                               : llvm_read_text(context, input, loader->diag);
    if (!module || (!is_wrapped(input) && !check_foreign(module, loader->diag)))
        return NULL;
    images_name_anonymous(module);
    version_upgrade_kernels(module);

    JitModule *loaded = loader->module;
    loaded->arch = MAX(loaded->arch, image.arch);
    if (is_wrapped(input) && loader->input->image_count == 1)
        loaded->bitcode = (Bytes){
            arena_copy(&loaded->arena, image.bitcode.data, image.bitcode.size), image.bitcode.size};
    return module;
}

static bool is_static(LLVMValueRef global)
{
    LLVMLinkage linkage = LLVMGetLinkage(global);
    return linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage;
}

/* The host may ask for any kernel or variable, so the linker must neither drop nor rename one. */
static void preserve(Loader *loader, LLVMValueRef global, size_t image)
{
    Arena *scratch = &loader->scratch;
    Origin *origin = ARENA_NEW(scratch, Origin);
    *origin = (Origin){arena_strdup(scratch, ir_name(global)), image, is_static(global)};
    if (origin->is_static) {
        ir_set_name(global, arena_printf(scratch, "%s.file%zu", origin->name, image));
        LLVMSetLinkage(global, LLVMExternalLinkage);
    } else if (LLVMGetLinkage(global) == LLVMLinkOnceODRLinkage) {
        LLVMSetLinkage(global, LLVMWeakODRLinkage);
    }
    const char *symbol = arena_strdup(scratch, ir_name(global));
    if (!string_map_get(&loader->origins, symbol, strlen(symbol)))
        string_map_put(scratch, &loader->origins, symbol, strlen(symbol), origin);
}

static void prepare_to_link(Loader *loader, LLVMModuleRef module, size_t image)
{
    EACH_FUNCTION (function, module)
        if (is_kernel(function))
            preserve(loader, function, image);
    EACH_GLOBAL (variable, module)
        if (!LLVMIsDeclaration(variable) && !is_bookkeeping(variable))
            preserve(loader, variable, image);
    /* The linker would drop an inline function that only a later image calls. */
    EACH_FUNCTION (function, module)
        if (LLVMGetLinkage(function) == LLVMLinkOnceODRLinkage)
            LLVMSetLinkage(function, LLVMWeakODRLinkage);
}

LLVMModuleRef images_link(Loader *loader, LLVMContextRef context)
{
    size_t count = loader->input->image_count;
    LLVMModuleRef all = count ? NULL : LLVMModuleCreateWithNameInContext("", context);
    for (size_t i = 0; i < count; i++) {
        LLVMModuleRef module = read_image(loader, context, i);
        if (!module)
            return NULL;
        if (count > 1)
            prepare_to_link(loader, module, i);
        if (!all)
            all = module;
        else if (LLVMLinkModules2(all, module))
            return NULL;
    }
    if (!loader->module->bitcode.data)
        loader->module->bitcode = llvm_write_bitcode(all, &loader->module->arena);
    return all;
}

Origin images_origin(Loader *loader, LLVMValueRef global)
{
    const char *symbol = ir_name(global);
    const Origin *known = string_map_get(&loader->origins, symbol, strlen(symbol));
    Origin origin = known ? *known : (Origin){symbol, 0, is_static(global)};
    origin.name = arena_strdup(&loader->module->arena, origin.name);
    return origin;
}

const char *math_function_for(LLVMValueRef function, char name[static MAX_MATH_NAME])
{
    const char *declared = ir_name(function), *suffix = "";
    int length = (int)strlen(declared);
    if (starts_with(declared, "llvm.") &&
        (ends_with(declared, ".f32") || ends_with(declared, ".f64"))) {
        suffix = ends_with(declared, ".f32") ? "f" : "";
        declared += strlen("llvm.");
        length = (int)(strlen(declared) - strlen(".f32"));
    }
    snprintf(name, MAX_MATH_NAME, "%s%.*s%s", starts_with(declared, "__nv_") ? "" : "__nv_", length,
             declared, suffix);
    return LLVMIsDeclaration(function) && vector_math_has(name) ? name : NULL;
}

bool is_provided(LLVMValueRef function, JitResolver services)
{
    const char *name = ir_name(function);
    char math[MAX_MATH_NAME];
    return starts_with(name, "llvm.") || text_equal(name, GRID_SYNC_FUNCTION) ||
           math_function_for(function, math) ||
           (services.find && services.find(services.user, name));
}

typedef struct Inquiry {
    Bytes image;
    JitResolver services;
    Diagnostics diag;
    bool needs_others;
} Inquiry;

static void inquire(void *argument)
{
    Inquiry *inquiry = argument;
    Image image;
    if (!unwrap(inquiry->image, &image, &inquiry->diag) || !llvm_is_bitcode(image.bitcode))
        return;
    LLVMContextRef context = llvm_open_context(&inquiry->diag);
    LLVMModuleRef module = llvm_read_lazily(context, image.bitcode);
    if (module) {
        EACH_FUNCTION (function, module)
            inquiry->needs_others |= LLVMIsDeclaration(function) &&
                                     !starts_with(ir_name(function), "__cxa_") &&
                                     !is_provided(function, inquiry->services);
        EACH_GLOBAL (variable, module)
            inquiry->needs_others |= LLVMIsDeclaration(variable) && !is_shared(variable) &&
                                     LLVMGetLinkage(variable) != LLVMExternalWeakLinkage;
    }
    LLVMContextDispose(context);
}

/* An image that cannot be read needs nothing; loading it will say what is wrong. */
bool jit_image_needs_others(Bytes image, JitResolver services)
{
    Inquiry inquiry = {.image = image, .services = services};
    jit_protect(inquire, &inquiry, &inquiry.diag);
    diag_free(&inquiry.diag);
    return inquiry.needs_others;
}
