/* patch.c: finishes the bitcode of clang's CUDA passes. It puts the device image into the host
 * code, registers __managed__ variables, which clang does not know, and does the part of NVIDIA's
 * device linker for relocatable code. */
#include "frontend/clang/job.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>

static const char *name_of(LLVMValueRef value)
{
    size_t length;
    return LLVMGetValueName2(value, &length);
}

/* Without a handler of our own, LLVM exits on bitcode that it cannot read. */
static void ignore_message(LLVMDiagnosticInfoRef message, void *user)
{
    (void)message, (void)user;
}

static LLVMModuleRef open_module(Job *job, Bytes bitcode)
{
    LLVMContextRef context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(context, ignore_message, NULL);
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRange(bitcode.data, bitcode.size, job->input->path, false);
    LLVMModuleRef module = NULL;
    if (LLVMParseBitcodeInContext2(context, buffer, &module)) {
        diag_error(job->diag, NOWHERE, "cannot read the code that '%s' made: is it too new?",
                   job->clang);
        LLVMContextDispose(context);
    }
    LLVMDisposeMemoryBuffer(buffer);
    return module;
}

static Bytes close_module(Job *job, LLVMModuleRef module)
{
    LLVMMemoryBufferRef buffer = LLVMWriteBitcodeToMemoryBuffer(module);
    size_t size = LLVMGetBufferSize(buffer);
    Bytes bitcode = {arena_copy(&job->arena, LLVMGetBufferStart(buffer), size), size};
    LLVMDisposeMemoryBuffer(buffer);
    LLVMContextDispose(LLVMGetModuleContext(module));
    return bitcode;
}

/* In relocatable code, clang renames a static variable that the host uses. If a kernel used it
 * first, that kernel is left with the old name, which nothing defines. */
static void reunite_static_variables(Job *job, LLVMModuleRef module)
{
    for (LLVMValueRef global = LLVMGetFirstGlobal(module); global;
         global = LLVMGetNextGlobal(global)) {
        const char *name = name_of(global), *suffix = strstr(name, "__static__");
        if (!suffix)
            continue;
        LLVMValueRef old =
            LLVMGetNamedGlobal(module, arena_strndup(&job->arena, name, suffix - name));
        if (old && LLVMIsDeclaration(old) && LLVMTypeOf(old) == LLVMTypeOf(global)) {
            LLVMReplaceAllUsesWith(old, global);
            LLVMDeleteGlobal(old);
        }
    }
}

bool patch_device_code(Job *job, Bytes *bitcode)
{
    if (!job->relocatable)
        return true;
    LLVMModuleRef module = open_module(job, *bitcode);
    if (!module)
        return false;
    reunite_static_variables(job, module);
    *bitcode = close_module(job, module);
    return true;
}

static void embed_image(LLVMModuleRef module, LLVMValueRef wrapper, Bytes image)
{
    enum { IMAGE_FIELD = 2 };
    LLVMValueRef placeholder = LLVMGetOperand(LLVMGetInitializer(wrapper), IMAGE_FIELD);
    LLVMValueRef bytes =
        LLVMConstStringInContext2(LLVMGetModuleContext(module), image.data, image.size, true);
    LLVMValueRef global = LLVMAddGlobal(module, LLVMTypeOf(bytes), "__jitcu_image");
    LLVMSetInitializer(global, bytes);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    LLVMSetGlobalConstant(global, true);
    LLVMSetSection(global, ".nv_fatbin");
    LLVMSetAlignment(global, 8);
    LLVMReplaceAllUsesWith(placeholder, global);
    LLVMDeleteGlobal(placeholder);
}

/* Calls a function of the CUDA runtime, declaring it to fit if need be. */
static LLVMValueRef call_runtime(LLVMBuilderRef builder, LLVMTypeRef result, const char *name,
                                 LLVMValueRef *arguments, unsigned count)
{
    enum { MAX_ARGUMENTS = 8 };
    LLVMTypeRef parameters[MAX_ARGUMENTS];
    for (unsigned i = 0; i < count; i++)
        parameters[i] = LLVMTypeOf(arguments[i]);
    LLVMTypeRef type = LLVMFunctionType(result, parameters, count, false);
    LLVMModuleRef module =
        LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder)));
    LLVMValueRef function = LLVMGetNamedFunction(module, name);
    if (!function)
        function = LLVMAddFunction(module, name, type);
    return LLVMBuildCall2(builder, type, function, arguments, count, "");
}

/* Relocatable code calls __cudaRegisterLinkedBinaryID(register_globals, wrapper, ...), for the
 * device linker to define. Ours are linked when they are loaded, so it registers as any other. */
static void define_linked_registration(LLVMBuilderRef builder, LLVMValueRef function)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
    LLVMTypeRef nothing = LLVMVoidTypeInContext(context), pointer = LLVMTypeOf(function);
    LLVMValueRef register_globals = LLVMGetParam(function, 0), wrapper = LLVMGetParam(function, 1);
    LLVMSetLinkage(function, LLVMInternalLinkage);
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, function, "entry"));
    LLVMValueRef handle = call_runtime(builder, pointer, "__cudaRegisterFatBinary", &wrapper, 1);
    LLVMBuildCall2(builder, LLVMFunctionType(nothing, &pointer, 1, false), register_globals,
                   &handle, 1, "");
    call_runtime(builder, nothing, "__cudaRegisterFatBinaryEnd", &handle, 1);
    LLVMBuildRetVoid(builder);
}

static void register_as_whole_program(LLVMBuilderRef builder, LLVMModuleRef module)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        if (starts_with(name_of(function), "__cudaRegisterLinkedBinary"))
            define_linked_registration(builder, function);
    /* Only the device linker wants this alias, and two files of the same name would share it. */
    for (LLVMValueRef alias = LLVMGetFirstGlobalAlias(module); alias;
         alias = LLVMGetNextGlobalAlias(alias))
        if (starts_with(name_of(alias), "__fatbinwrap"))
            LLVMSetLinkage(alias, LLVMPrivateLinkage);
}

/* Our headers spell __managed__ as an annotation. */
static bool is_managed(LLVMModuleRef module, LLVMValueRef variable)
{
    LLVMValueRef annotations = LLVMGetNamedGlobal(module, "llvm.global.annotations");
    LLVMValueRef entries = annotations ? LLVMGetInitializer(annotations) : NULL;
    for (int i = 0; entries && i < LLVMGetNumOperands(entries); i++) {
        LLVMValueRef entry = LLVMGetOperand(entries, i);
        size_t length;
        if (LLVMGetOperand(entry, 0) == variable &&
            text_equal(LLVMGetAsString(LLVMGetInitializer(LLVMGetOperand(entry, 1)), &length),
                       "managed"))
            return true;
    }
    return false;
}

static void register_managed_variables(LLVMBuilderRef builder, LLVMModuleRef module)
{
    enum { HANDLE, STORAGE, NAME, SIZE = 5 }; /* arguments of __cudaRegisterVar */
    LLVMValueRef plain = LLVMGetNamedFunction(module, "__cudaRegisterVar");
    LLVMTypeRef i32 = LLVMInt32TypeInContext(LLVMGetModuleContext(module));
    for (LLVMUseRef use = plain ? LLVMGetFirstUse(plain) : NULL, next; use; use = next) {
        next = LLVMGetNextUse(use);
        LLVMValueRef call = LLVMGetUser(use);
        LLVMValueRef storage = LLVMGetOperand(call, STORAGE), name = LLVMGetOperand(call, NAME);
        if (!is_managed(module, storage))
            continue;
        LLVMValueRef alignment = LLVMConstInt(i32, LLVMGetAlignment(storage), false);
        LLVMValueRef arguments[] = {
            LLVMGetOperand(call, HANDLE), storage,   name, name,
            LLVMGetOperand(call, SIZE),   alignment,
        };
        LLVMPositionBuilderBefore(builder, call);
        call_runtime(builder, LLVMTypeOf(call), "__cudaRegisterManagedVar", arguments,
                     COUNT_OF(arguments));
        LLVMInstructionEraseFromParent(call);
    }
}

bool patch_host_code(Job *job, Bytes image, Bytes *bitcode)
{
    LLVMModuleRef module = open_module(job, *bitcode);
    if (!module)
        return false;
    /* A file without kernels or device variables has nothing to register. */
    LLVMValueRef wrapper = LLVMGetNamedGlobal(module, "__cuda_fatbin_wrapper");
    if (wrapper) {
        LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
        embed_image(module, wrapper, image);
        register_as_whole_program(builder, module);
        register_managed_variables(builder, module);
        LLVMDisposeBuilder(builder);
    }
    *bitcode = close_module(job, module);
    return true;
}
