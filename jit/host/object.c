/* object.c: compiles one file's host code ahead of time, for the system's linker. */
#include "jit/context.h"
#include "jit/ir/ir.h"
#include "jit/llvm/session.h"
#include "jit/module/module.h"
#include "support/image.h"

typedef struct Emission {
    Jit *jit;
    Bytes bitcode, image, *object;
    unsigned level;
    Arena *arena;
    Diagnostics *diag;
} Emission;

/* Whether a declaration is one that the JIT or the runtime satisfies, not another file. */
static bool is_supplied(LLVMValueRef symbol)
{
    static const char *const services[] = {"vprintf", "malloc", "free"};
    const char *name = ir_name(symbol);
    for (size_t i = 0; i < COUNT_OF(services); i++)
        if (text_equal(name, services[i]))
            return true;
    return starts_with(name, "__") || starts_with(name, "cuda") ||
           (LLVMIsAFunction(symbol) ? is_provided(symbol, (JitResolver){0}) : is_shared(symbol));
}

static void mirror_symbol(Text *assembly, LLVMValueRef symbol)
{
    const char *name = ir_name(symbol);
    LLVMLinkage linkage = LLVMGetLinkage(symbol);
    if ((linkage != LLVMExternalLinkage && linkage != LLVMWeakODRLinkage) ||
        strpbrk(name, "\"\\\n"))
        return;
    if (!LLVMIsDeclaration(symbol))
        text_printf(assembly, ".weak \"device.%1$s\"\n.set \"device.%1$s\", 0\n", name);
    else if (LLVMGetFirstUse(symbol) && !is_supplied(symbol))
        text_printf(assembly, ".globl \"device.%s\"\n", name);
}

/* The linker takes from a library only the objects that a symbol asks for, and does not see into
 * images. So what the image defines and needs is repeated in symbols. */
static void mirror_device_symbols(LLVMModuleRef host, Bytes envelope)
{
    Image image;
    if (image_open(envelope, &image))
        return;
    LLVMModuleRef device = llvm_read_bitcode(LLVMGetModuleContext(host), image.bitcode);
    if (!device)
        return;
    Text assembly = {0};
    EACH_FUNCTION (function, device)
        mirror_symbol(&assembly, function);
    EACH_GLOBAL (global, device)
        mirror_symbol(&assembly, global);
    if (assembly.length)
        LLVMAppendModuleInlineAsm(host, assembly.chars, assembly.length);
    text_free(&assembly);
}

static void emit(void *argument)
{
    static const char *const pipelines[] = {"default<O0>", "default<O1>", "default<O2>",
                                            "default<O3>"};
    const Emission *emission = argument;
    unsigned level = MIN(emission->level, LLVMCodeGenLevelAggressive);
    Machine baseline = {.triple = emission->jit->machine.triple,
                        .target = {.cpu = "", .features = ""}};
    LLVMContextRef context = llvm_open_context(emission->diag);
    LLVMTargetMachineRef generator = machine_open_generator(&baseline, level);
    LLVMModuleRef module = llvm_read_bitcode(context, emission->bitcode);
    if (module) {
        mirror_device_symbols(module, emission->image);
        machine_retarget(generator, module);
        ir_run_passes(module, pipelines[level], generator);
        *emission->object =
            machine_emit(generator, module, LLVMObjectFile, emission->arena, emission->diag);
    }
    LLVMContextDispose(context);
    LLVMDisposeTargetMachine(generator);
}

bool jit_emit_object(Jit *jit, Bytes host_bitcode, Bytes image, unsigned level, Arena *arena,
                     Bytes *object, Diagnostics *diag)
{
    Emission emission = {jit, host_bitcode, image, object, level, arena, diag};
    return jit_protect(emit, &emission, diag);
}
