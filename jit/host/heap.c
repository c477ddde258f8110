/* heap.c: clears what the program allocates. A new process's heap is mostly zeros, and published
 * programs rely on that. Ours has just been used by the compiler. */
#include "jit/host/prepare.h"

#include "support/common.h"

/* glibc takes anything larger straight from the kernel. */
enum { LARGEST_REUSED = 32 << 20 };

static const struct {
    const char *name;
    unsigned parameters; /* the last is the size */
} allocators[] = {{"malloc", 1},        {"_Znwm", 1},    {"_Znam", 1},
                  {"aligned_alloc", 2}, {"memalign", 2}, {"posix_memalign", 3}};

static void clear_after(Ir *ir, LLVMValueRef allocator, unsigned count)
{
    LLVMBuilderRef b = ir->builder;
    LLVMValueRef wrapper = LLVMAddFunction(ir->module, "allocate.cleared",
                                           LLVMGlobalGetValueType(allocator)),
                 arguments[3];
    LLVMSetLinkage(wrapper, LLVMInternalLinkage);
    LLVMReplaceAllUsesWith(allocator, wrapper);
    LLVMGetParams(wrapper, arguments);
    LLVMPositionBuilderAtEnd(b, LLVMAppendBasicBlockInContext(ir->context, wrapper, ""));
    LLVMSetCurrentDebugLocation2(b, NULL);

    LLVMValueRef result = ir_call(ir, allocator, arguments), size = arguments[count - 1];
    bool gives_status = LLVMTypeOf(result) != ir->ptr;
    LLVMValueRef worked =
        gives_status ? LLVMBuildIsNull(b, result, "") : LLVMBuildIsNotNull(b, result, "");
    LLVMValueRef reused = LLVMBuildICmp(b, LLVMIntULE, size, ir_i64(ir, LARGEST_REUSED), "");
    size = LLVMBuildSelect(b, LLVMBuildAnd(b, worked, reused, ""), size, ir_i64(ir, 0), "");
    LLVMValueRef memory = gives_status ? LLVMBuildLoad2(b, ir->ptr, arguments[0], "") : result;
    LLVMBuildMemSet(b, memory, LLVMConstNull(ir->i8), size, 1);
    LLVMBuildRet(b, result);
}

void host_clear_allocations(Ir *ir)
{
    for (size_t i = 0; i < COUNT_OF(allocators); i++) {
        LLVMValueRef allocator = LLVMGetNamedFunction(ir->module, allocators[i].name);
        unsigned count = allocators[i].parameters;
        if (allocator && LLVMIsDeclaration(allocator) && LLVMCountParams(allocator) == count &&
            LLVMTypeOf(LLVMGetLastParam(allocator)) == ir->i64)
            clear_after(ir, allocator, count);
    }
}
