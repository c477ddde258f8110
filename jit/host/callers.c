/* callers.c: for the checker, has host code announce the source line of each call that may allocate
 * or free device memory. */
#include "jit/host/prepare.h"

#include "support/common.h"

/* By substring, so that the C++ overloads and templates count too. */
static bool manages_memory(LLVMValueRef function)
{
    static const char *const words[] = {"cudaMalloc", "cudaHostAlloc", "cudaHostRegister",
                                        "cudaFree"};
    for (size_t i = 0; function && i < COUNT_OF(words); i++)
        if (strstr(ir_name(function), words[i]))
            return true;
    return false;
}

static void announce(Ir *ir, LLVMValueRef call)
{
    if (!LLVMIsACallInst(call) && !LLVMIsAInvokeInst(call))
        return;
    Place place = ir_place(call);
    if (!place.file || !manages_memory(LLVMIsAFunction(LLVMGetCalledValue(call))))
        return;
    ir_move_before(ir, call);
    LLVMValueRef arguments[] = {LLVMBuildGlobalString(ir->builder, place.file, "caller"),
                                ir_i32(ir, place.line)};
    ir_call(ir, ir_declare(ir, HOST_ANNOUNCE_CALLER, "vpi"), arguments);
}

void host_announce_callers(Ir *ir)
{
    EACH_FUNCTION (function, ir->module) {
        /* Our headers' own wrappers would hide the line that called them. */
        if (manages_memory(function) && LLVMGetLinkage(function) != LLVMExternalLinkage)
            continue;
        EACH_BLOCK (block, function)
            EACH_INSTRUCTION (instruction, block)
                announce(ir, instruction);
    }
}
