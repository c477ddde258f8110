/* builtins.h: recognizes and calls the rows of builtins.def. */
#ifndef JIT_BUILTINS_H
#define JIT_BUILTINS_H

#include "jit/ir/ir.h"

typedef enum Builtin {
    NOT_BUILTIN,
#define BUILTIN(id, name, signature, effect) BUILTIN_##id,
#include "jit/builtins.def"
#undef BUILTIN
    BUILTIN_COUNT
} Builtin;

typedef enum Effect { EFFECT_PURE, EFFECT_LANES, EFFECT_WARP, EFFECT_BLOCK } Effect;

/* The builtin that a function is, or that an instruction calls. Any other value gives NOT_BUILTIN.
 */
Builtin builtin_of(LLVMValueRef value);
const char *builtin_name(Builtin builtin);
Effect builtin_effect(Builtin builtin);
/* Declares it in the module, with the attributes of its effect, unless it is there. */
LLVMValueRef builtin_declare(Ir *ir, Builtin builtin);
LLVMValueRef builtin_call(Ir *ir, Builtin builtin, LLVMValueRef *arguments);

#endif
