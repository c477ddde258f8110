/* streams.c: an ordinary store first reads its cache line from memory. For an array that the kernel
 * only writes, and that is too large to stay in the cache, that is a third of the traffic or more.
 * Which arrays those are is judged by the arguments alone, as a wrong guess costs only speed. */
#include "jit/simd/analyze/instructions.h"
#include "jit/simd/tune/tune.h"

/* The bit, as in Assumptions.streamed_params, of the argument that an access goes through. */
static uint64_t param_of(Ir *ir, LLVMValueRef access)
{
    LLVMValueRef pointer = ir_base_pointer(accessed_address(access));
    if (ir_opcode(pointer) != LLVMLoad)
        return 0;
    LLVMValueRef place = accessed_address(pointer);
    int64_t offset = 0;
    if (LLVMIsAGetElementPtrInst(place) && ir_add_constant_offset(ir, place, &offset))
        place = LLVMGetOperand(place, 0);
    uint64_t word = (uint64_t)offset / sizeof(void *);
    return LLVMIsAArgument(place) && word < 64 ? UINT64_C(1) << word : 0;
}

static bool is_plain_store(LLVMValueRef instruction)
{
    return ir_opcode(instruction) == LLVMStore && !is_communication(instruction);
}

bool mark_streaming_stores(Ir *ir, const EngineJob *job)
{
    uint64_t streamed = job->assume.streamed_params;
    EACH_BLOCK (block, job->kernel)
        EACH_INSTRUCTION (instruction, block)
            if (accessed_address(instruction) && !is_plain_store(instruction))
                streamed &= ~param_of(ir, instruction);
    bool found = false;
    EACH_BLOCK (block, job->kernel)
        EACH_INSTRUCTION (instruction, block)
            if (is_plain_store(instruction) && (streamed & param_of(ir, instruction))) {
                ir_set_metadata(instruction, STREAMED, NULL, 0);
                found = true;
            }
    return found;
}
