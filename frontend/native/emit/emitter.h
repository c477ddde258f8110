/* emitter.h: what the parts of the emitter share.
 *
 * Functions and variables are declared when first mentioned and defined later, so only what is
 * reachable is emitted. A scalar is an LLVM value, with bool as i1. A struct or an array is always
 * an Address, and moves by memcpy. */
#ifndef FRONTEND_NATIVE_EMIT_EMITTER_H
#define FRONTEND_NATIVE_EMIT_EMITTER_H

#include "frontend/native/ast/constant.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

typedef LLVMValueRef Value;
typedef LLVMBasicBlockRef Block;

typedef struct Address {
    Value pointer;
    Type *type;
    uint32_t align;
    const Member *bit_field;
} Address;

typedef enum PassingKind { PASS_SCALAR, PASS_IN_PIECES, PASS_IN_MEMORY } PassingKind;

typedef struct Passing {
    PassingKind kind;
    Type *type;
    unsigned count;        /* of LLVM values */
    LLVMTypeRef pieces[2]; /* eight bytes apart */
} Passing;

typedef struct Signature {
    Passing result, *arguments;
    size_t count;
    LLVMTypeRef type;
} Signature;

typedef struct JumpTarget {
    Block block;
    size_t stack_marks; /* how many are in force there */
} JumpTarget;

/* The function being emitted. */
typedef struct Frame {
    Value function;
    Value alloca_point; /* a marker in the entry block, which allocas go before */
    Passing result;
    Map locals; /* a Variable's pointer, a Label's block */
    JumpTarget break_to, continue_to;
    VEC(Value)
    stack_marks;           /* slots with the stack pointer from before each variable-length array */
    LLVMMetadataRef scope; /* NULL without debug information */
    const char *file;
} Frame;

typedef struct Emitter {
    Unit *unit;
    Arena *arena;
    Program *program;
    Side side;
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef builder, alloca_builder;
    LLVMTargetDataRef layout;
    LLVMTypeRef void_type, i1, i8, i32, i64, ptr;
    Map globals; /* by Function or Variable */
    Map records;
    StringMap strings;
    VEC(Function *) pending_functions;
    VEC(Variable *) pending_variables;
    Frame frame;
    const Token *at; /* the latest place, for errors */

    LLVMDIBuilderRef debug; /* NULL if not even lines are wanted */
    LLVMMetadataRef debug_unit;
    const char *folder;
    StringMap debug_files;
    Map debug_tags;
    unsigned debug_depth;
} Emitter;

/* types.c */
LLVMTypeRef memory_type(Emitter *e, const Type *type);
LLVMTypeRef value_type(Emitter *e, const Type *type);
Value scalar_constant(Emitter *e, const Type *type, const Constant *value);

/* builder.c */
Value constant_i32(Emitter *e, uint64_t value);
Value constant_i64(Emitter *e, uint64_t value);
Block append_block(Emitter *e, const char *name);
bool block_is_open(Emitter *e);
void emit_jump(Emitter *e, Block target);
/* Goes on in `block`, falling into it from an open one. */
void start_block(Emitter *e, Block block);
void name_value(Value value, const Name *name);
/* Calls a function by its symbol, and declares it to fit the arguments. */
Value call_symbol(Emitter *e, const char *symbol, LLVMTypeRef result, Value *arguments,
                  size_t count);
#define CALL_SYMBOL(e, symbol, result, ...) \
    call_symbol(e, symbol, result, (Value[]){__VA_ARGS__}, COUNT_OF(((Value[]){__VA_ARGS__})))
LLVMAttributeRef named_attribute(Emitter *e, const char *name, uint64_t value);
void begin_function(Emitter *e, Value function);
void end_function(Emitter *e);

/* memory.c */
Value new_slot(Emitter *e, LLVMTypeRef type, uint32_t align, const char *name);
Address new_object(Emitter *e, Type *type, const char *name);
Address offset_address(Emitter *e, Address base, uint64_t offset, Type *type);
Value load_as(Emitter *e, Address from, LLVMTypeRef type);
void store_as(Emitter *e, Address to, Value value);
Value emit_load(Emitter *e, Address from);
/* Returns what the object now holds, which for a bit-field may be less. */
Value emit_store(Emitter *e, Address to, Value value);
void copy_object(Emitter *e, Address to, Address from);
void emit_initializer(Emitter *e, Address object, const Initializer *initializer);

/* expression.c */
/* A scalar's value, whether or not the expression is an lvalue. NULL for void. */
Value emit_value(Emitter *e, const Expr *expr);
/* Where an lvalue is, or where an aggregate's value can be read. */
Address emit_address(Emitter *e, const Expr *expr);
void emit_effects(Emitter *e, const Expr *expr);
void emit_branch(Emitter *e, const Expr *test, Block yes, Block no);

/* arithmetic.c */
Value emit_conversion(Emitter *e, Value value, const Type *from, const Type *to);
Value emit_unary(Emitter *e, const Expr *expr, Value operand);
/* Applies the operator of `expr`, with the left operand as a `type`. */
Value emit_binary(Emitter *e, const Expr *expr, const Type *type, Value left, Value right);

/* abi.c. `arguments` are a call's, which may go past the parameters; NULL for a declaration. */
Signature lower_signature(Emitter *e, const Type *function, const Exprs *arguments);
void add_passing_attributes(Emitter *e, const Signature *signature, Value function_or_call);

/* call.c */
/* Returns a scalar result, or the address of an aggregate one. */
Value emit_call(Emitter *e, const Expr *call);
/* Gives a parameter a home. *next is the index of its first LLVM argument, and moves past it. */
Address receive_parameter(Emitter *e, const Passing *passing, const Name *name, unsigned *next);
/* With `value` NULL, a function that has a result returns zeros. */
void emit_return(Emitter *e, const Expr *value);

/* builtin.c */
Value emit_builtin(Emitter *e, const Expr *call);

/* statement.c */
void emit_statement(Emitter *e, const Stmt *stmt);

/* function.c */
Value function_pointer(Emitter *e, Function *function);
bool has_definition(const Function *function);
const char *kernel_symbol(Emitter *e, const Function *kernel);
void define_function_body(Emitter *e, Function *function);

/* global.c */
/* A generic pointer to a variable that is not automatic. */
Value global_pointer(Emitter *e, Variable *variable);
const char *variable_symbol(Emitter *e, const Variable *variable);
/* Whether the runtime is told about this variable. */
bool is_registered(const Variable *variable);
void define_global(Emitter *e, Variable *variable);
Value string_pointer(Emitter *e, Bytes text);
/* A private copy of a constant object; NULL if the initializer is not constant. */
Value constant_object(Emitter *e, Type *type, const Initializer *initializer, uint32_t align);
/* What makes a static name unique among files whose device code is linked together. */
const char *file_suffix(Emitter *e);

/* One of the arrays that LLVM joins when it links, such as llvm.global_ctors. */
Value define_appended_list(Emitter *e, const char *name, Value *entries, size_t count);

/* data.c */
/* The type that the data will have, which a long tail of zeros can change. */
LLVMTypeRef data_type(Emitter *e, const Type *type, const Initializer *initializer);
Value data_constant(Emitter *e, LLVMTypeRef type, const Initializer *initializer);

/* host.c */
void define_launch_stub(Emitter *e, const Signature *signature);
void emit_host_constructor(Emitter *e);

/* debug.c */
void debug_open(Emitter *e);
void debug_finish(Emitter *e);
void debug_function(Emitter *e, const Function *function);
void debug_at(Emitter *e, const Token *at);
void debug_enter_block(Emitter *e, const Token *at);
/* `position` counts parameters from 1, and is 0 for a local. */
void debug_local(Emitter *e, const Variable *variable, Value storage, unsigned position);
void debug_global(Emitter *e, const Variable *variable, Value global);

#endif
