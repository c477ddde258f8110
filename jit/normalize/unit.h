/* unit.h: one kernel on its way from the frontend's IR to normalized IR (see engine.h), and the
 * steps that take it there. pipeline.c puts them in order. */
#ifndef JIT_NORMALIZE_UNIT_H
#define JIT_NORMALIZE_UNIT_H

#include "jit/builtins.h"
#include "jit/module/module.h"

/* All `extern __shared__` arrays are this one variable, until place_shared_variables. */
#define DYNAMIC_SHARED_VARIABLE "shared.dynamic"

typedef struct Unit {
    Ir ir;
    LLVMValueRef function; /* the kernel's */
    const Kernel *kernel;
    const JitVariant *variant;
    Arena *arena;
    Diagnostics *diag;
} Unit;

/* Calls `rewrite` on each instruction of each function. It may erase that instruction, and is not
 * called on what it puts before it. */
void unit_rewrite(Unit *unit, void (*rewrite)(Unit *unit, LLVMValueRef instruction));
/* Reports that the instruction needs a feature, named in the plural, which jitcu does not have. */
void unit_refuse(Unit *unit, LLVMValueRef instruction, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* A new internal function, with the builder in its empty entry block. */
LLVMValueRef unit_add_helper(Unit *unit, const char *name, LLVMTypeRef type);
/* Builds after the allocas of a function's entry block from now on, at no source line. */
void unit_move_to_start(Unit *unit, LLVMValueRef function);
/* Whether a pointer, at any offset, is only loaded or copied from, `except` aside. */
bool is_only_read(LLVMValueRef pointer, LLVMValueRef except);

/* debug.c */
void show_variables_to_debugger(Unit *unit);
/* conventions.c */
void leave_nvptx_conventions(Unit *unit);
/* pin.c */
void pin_undefined_behavior(Unit *unit);
/* nvvm.c */
void lower_nvvm_intrinsics(Unit *unit);
/* calls/indirect.c */
void lower_indirect_calls(Unit *unit);
/* calls/inline.c */
void inline_calls(Unit *unit);
/* memory/spaces.c */
void flatten_address_spaces(Unit *unit);
void lower_space_tests(Unit *unit);
/* memory/copies.c */
void expand_copies(Unit *unit);
/* fuse.c */
void fuse_multiply_adds(Unit *unit);
/* specialize.c */
void load_parameters(Unit *unit);
void apply_assumptions(Unit *unit);
void mark_invariant_loads(Unit *unit);
/* twins.c */
void run_twins_once(Unit *unit);
/* calls/signatures.c */
void pass_compounds_in_memory(Unit *unit);
/* memory/split.c */
void split_compounds(Unit *unit);
/* memory/globals.c */
void expand_constant_expressions(Unit *unit);
void place_shared_variables(Unit *unit);
/* finish.c: refuses what no engine can run, and returns the bytes of a thread's allocas. */
uint64_t finish_normalizing(Unit *unit);

#endif
