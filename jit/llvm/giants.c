/* giants.c: instructions are selected a block at a time, at a cost that grows faster than the
 * block. */
#include "jit/llvm/giants.h"

#include "jit/ir/edit.h"

/* In instructions. Unrolled kernels that people tune stay well below the first. */
enum { GIANT = 25000, LONGEST_BLOCK = 200 };

static bool is_giant(LLVMValueRef function)
{
    size_t size = 0;
    EACH_BLOCK (block, function)
        EACH_INSTRUCTION (instruction, block)
            size++;
    return size > GIANT;
}

bool has_giant_function(LLVMModuleRef module)
{
    EACH_FUNCTION (function, module)
        if (is_giant(function))
            return true;
    return false;
}

static void split_long_blocks(Ir *ir, LLVMValueRef function)
{
    EACH_BLOCK (block, function) {
        unsigned length = 0;
        EACH_INSTRUCTION (instruction, block) {
            length += !LLVMIsAPHINode(instruction);
            if (length > LONGEST_BLOCK && block != LLVMGetEntryBasicBlock(function)) {
                ir_split_before(ir, instruction, "more");
                length = 0;
            }
        }
    }
}

void tame_giant_functions(LLVMModuleRef module)
{
    Ir ir = ir_open(module);
    EACH_FUNCTION (function, module)
        if (is_giant(function)) {
            split_long_blocks(&ir, function);
            ir_add_attribute(function, LLVMAttributeFunctionIndex, "noinline", 0);
            ir_add_attribute(function, LLVMAttributeFunctionIndex, "optnone", 0);
        }
    ir_close(&ir);
}
