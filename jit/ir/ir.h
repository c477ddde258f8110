/* ir.h: short words for reading and building LLVM IR, so that passes read as intent. */
#ifndef JIT_IR_IR_H
#define JIT_IR_IR_H

#include "support/diag.h"

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>
#include <stdbool.h>
#include <stdint.h>

/* A module with a builder and its everyday types. */
typedef struct Ir {
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef builder;
    LLVMTargetDataRef layout;
    LLVMTypeRef void_type, i1, i8, i16, i32, i64, f32, f64, ptr;
} Ir;

typedef VEC(LLVMValueRef) Values;

Ir ir_open(LLVMModuleRef module);
void ir_close(Ir *ir);

/* Each loop reads the next item before its body runs, so the body may erase the current one. */
#define IR_EACH(Type, item, first, next)                                    \
    for (Type item = (first), item##_next = item ? next(item) : NULL; item; \
         item = item##_next, item##_next = item ? next(item) : NULL)
#define EACH_FUNCTION(function, module) \
    IR_EACH (LLVMValueRef, function, LLVMGetFirstFunction(module), LLVMGetNextFunction)
#define EACH_GLOBAL(global, module) \
    IR_EACH (LLVMValueRef, global, LLVMGetFirstGlobal(module), LLVMGetNextGlobal)
#define EACH_BLOCK(block, function) \
    IR_EACH (LLVMBasicBlockRef, block, LLVMGetFirstBasicBlock(function), LLVMGetNextBasicBlock)
#define EACH_INSTRUCTION(instruction, block) \
    IR_EACH (LLVMValueRef, instruction, LLVMGetFirstInstruction(block), LLVMGetNextInstruction)
#define EACH_USE(use, value) IR_EACH (LLVMUseRef, use, LLVMGetFirstUse(value), LLVMGetNextUse)

/* Reading. */
const char *ir_name(LLVMValueRef value);
/* The opcode of an instruction; 0 for any other value. */
LLVMOpcode ir_opcode(LLVMValueRef value);
/* The function that `value` calls directly; NULL if it is anything else. */
LLVMValueRef ir_callee(LLVMValueRef value);
/* Whether `value` calls a function whose name starts with `prefix`. */
bool ir_calls(LLVMValueRef value, const char *prefix);
bool ir_is_type(LLVMValueRef value, LLVMTypeKind kind);
uint64_t ir_size_of(const Ir *ir, LLVMTypeRef type);
/* The alignment that a variable states, else that of its type. */
unsigned ir_alignment_of(const Ir *ir, LLVMValueRef variable);
/* Structs, arrays and vectors are compound: they have members. */
bool ir_is_compound(LLVMTypeRef type);
unsigned ir_member_count(LLVMTypeRef type);
LLVMTypeRef ir_member_type(LLVMTypeRef type, unsigned index);
uint64_t ir_member_offset(const Ir *ir, LLVMTypeRef type, unsigned index);
/* Adds the bytes that a getelementptr moves by to *offset, if all its indices are constant. */
bool ir_add_constant_offset(const Ir *ir, LLVMValueRef gep, int64_t *offset);
/* What a pointer was derived from by getelementptr and casts, as instructions or constants. */
LLVMValueRef ir_base_pointer(LLVMValueRef pointer);
/* Where an instruction came from. The file's name lives as long as the module's context. */
Place ir_place(LLVMValueRef instruction);

/* Building. A signature is a letter for the result and one for each argument:
 * v void, b i1, c i8, s i16, i i32, l i64, f float, d double, p ptr. */
LLVMValueRef ir_i32(const Ir *ir, int64_t value);
LLVMValueRef ir_i64(const Ir *ir, int64_t value);
void ir_set_name(LLVMValueRef value, const char *name);
LLVMValueRef ir_declare(Ir *ir, const char *name, const char *signature);
LLVMValueRef ir_call(Ir *ir, LLVMValueRef function, LLVMValueRef *arguments);
/* `overloads` are the types that the intrinsic's name is completed with. */
LLVMValueRef ir_intrinsic(Ir *ir, const char *name, LLVMTypeRef *overloads, size_t overload_count,
                          LLVMValueRef *arguments);
/* An intrinsic that is overloaded on the type of its first argument. */
LLVMValueRef ir_simple_intrinsic(Ir *ir, const char *name, LLVMValueRef *arguments);
LLVMValueRef ir_byte_offset(Ir *ir, LLVMValueRef pointer, uint64_t bytes);
/* Builds before `instruction` from now on, at its source line. */
void ir_move_before(Ir *ir, LLVMValueRef instruction);
/* Replaces every use of an instruction, and erases it. */
void ir_replace(LLVMValueRef instruction, LLVMValueRef replacement);
/* An alloca in the entry block of the function being built. */
LLVMValueRef ir_variable(Ir *ir, LLVMTypeRef type, const char *name);

/* Values of the "memory" attribute. */
enum { IR_MEMORY_NONE = 0, IR_MEMORY_INACCESSIBLE = 3 << 2 };
void ir_add_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name,
                      uint64_t value);
/* NULL if the function does not have it. */
LLVMAttributeRef ir_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name);
LLVMValueRef ir_metadata(LLVMValueRef instruction, const char *kind);
bool ir_has_metadata(LLVMValueRef instruction, const char *kind);
/* Attaches a node of `count` operands, which may be none. */
void ir_set_metadata(LLVMValueRef instruction, const char *kind, LLVMMetadataRef *operands,
                     size_t count);
/* Removes all metadata but the source line and, unless it is NULL, the kind `kept`. */
void ir_strip_metadata(LLVMValueRef instruction, const char *kept);
/* Puts `replacement`, a new function without a body, in the place of one: it takes the blocks, the
 * name, the function attributes and the debug information. The old one keeps its arguments and
 * their uses. */
void ir_move_body(LLVMValueRef function, LLVMValueRef replacement);

/* Runs a pipeline in the syntax of `opt -passes`. The machine may be NULL. A bad one panics. */
void ir_run_passes(LLVMModuleRef module, const char *passes, LLVMTargetMachineRef machine);

#endif
