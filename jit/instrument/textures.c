/* textures.c: a texture fetch is library code that reads a descriptor and filters some texels. A
 * GPU does all that in its texture unit, so none of it is the program's own accesses, arithmetic or
 * registers. Such a function is therefore kept whole, and a call to it stands for one fetch. */
#include "jit/instrument/instrument.h"

/* Every fetch in our headers starts by calling this. */
#define HANDLE_TO_DESCRIPTOR "__jitcu_texture_of"
#define TEXTURE_UNIT "jit.texture.unit"

void keep_texture_fetches(Unit *unit)
{
    EACH_FUNCTION (function, unit->ir.module) {
        if (!strstr(ir_name(function), HANDLE_TO_DESCRIPTOR))
            continue;
        EACH_USE (use, function) {
            LLVMValueRef fetch =
                LLVMGetBasicBlockParent(LLVMGetInstructionParent(LLVMGetUser(use)));
            LLVMAddTargetDependentFunctionAttr(fetch, TEXTURE_UNIT, "");
            ir_add_attribute(fetch, LLVMAttributeFunctionIndex, "noinline", 0);
        }
    }
}

bool is_texture_fetch(LLVMValueRef function)
{
    return function && LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                                     TEXTURE_UNIT, strlen(TEXTURE_UNIT));
}
