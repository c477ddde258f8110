/* translator.h: what the translations of single instructions are written with.
 * A translation takes the modifiers that it understands, reads its operands, and writes its result.
 * Any modifier that it leaves refuses the instruction. After a refusal, reads give poison and
 * writes do nothing, so a translation never has to check for one. */
#ifndef JIT_PTX_TRANSLATOR_H
#define JIT_PTX_TRANSLATOR_H

#include "jit/ir/ir.h"
#include "jit/ptx/parse.h"
#include "support/map.h"

typedef enum TypeClass {
    PREDICATE = 1 << 0,
    BITS = 1 << 1,
    UNSIGNED = 1 << 2,
    SIGNED = 1 << 3,
    FLOAT = 1 << 4,  /* f16, f32 and f64 */
    HALVES = 1 << 5, /* f16x2 */
    BFLOAT = 1 << 6,
    UNTYPED = 1 << 7,
    INTEGER = UNSIGNED | SIGNED,
    NUMBER = BITS | INTEGER | FLOAT
} TypeClass;

typedef struct PtxType {
    TypeClass class;
    unsigned bits;
} PtxType;

#define TYPE_PRED ((PtxType){PREDICATE, 1})
#define TYPE_U32 ((PtxType){UNSIGNED, 32})
#define TYPE_S32 ((PtxType){SIGNED, 32})
#define TYPE_F32 ((PtxType){FLOAT, 32})
#define TYPE_F64 ((PtxType){FLOAT, 64})

typedef struct Translator Translator;

typedef struct Instruction {
    const char *name;
    unsigned classes; /* that its first type may have */
    unsigned min_operands, max_operands;
    void (*translate)(Translator *t);
    int code;             /* tells apart the instructions that share a translation */
    const char *function; /* likewise */
} Instruction;

/* Each ends with a row that has no name. Those of the first four only write registers. */
extern const Instruction integer_instructions[], bit_instructions[], float_instructions[],
    move_instructions[], memory_instructions[], warp_instructions[];

/* Registers live in variables. A brace that opens a scope is a register without a name. */
typedef struct Register {
    const char *name;
    LLVMValueRef variable;
} Register;

struct Translator {
    Ir ir;
    Arena arena;
    Diagnostics *diag;
    bool failed;

    /* The function. Registers and the carry flag last from one asm statement to the next. */
    VEC(Register) registers;
    LLVMValueRef carry; /* NULL until it is set */

    /* The asm statement. */
    LLVMValueRef call;
    VEC(LLVMValueRef) arguments; /* the variables of $0, $1, ... */
    StringMap labels;

    /* The instruction. */
    Statement *statement;
    const Instruction *instruction;
    PtxType type, second_type; /* as in cvt.f32.s32 */
    LLVMValueRef guard;        /* NULL, or whether writes to registers take effect */
};

/* operands.c */
void refuse(Translator *t, const char *format, ...) __attribute__((format(printf, 2, 3)));
void refuse_instruction(Translator *t);
bool take(Translator *t, const char *modifier);
/* The index of the modifier taken from a list that ends with NULL, or -1. */
int take_one_of(Translator *t, const char *const *modifiers);
#define TAKE_ONE_OF(t, ...) take_one_of(t, (const char *const[]){__VA_ARGS__, NULL})
/* UNTYPED if none is left. */
PtxType take_type(Translator *t);
LLVMTypeRef llvm_type(Translator *t, PtxType type);

/* Past the last, an operand that cannot be read. */
const Operand *operand_at(Translator *t, size_t index);
LLVMValueRef read_operand(Translator *t, const Operand *operand, PtxType type);
/* As a pointer, unless the register has only 32 bits. */
LLVMValueRef read_address_base(Translator *t, const char *name);
void write_variable(Translator *t, LLVMValueRef variable, LLVMValueRef value);
void write_register(Translator *t, const char *name, PtxType type, LLVMValueRef value);
void write_operand(Translator *t, const Operand *operand, PtxType type, LLVMValueRef value);

/* warp.c: NULL if `name` is not one of %laneid and its kind. */
LLVMValueRef special_register(Translator *t, const char *name);

/* float.c */
typedef enum Rounding { ROUND_NEAREST, ROUND_TO_ZERO, ROUND_DOWN, ROUND_UP } Rounding;
Rounding take_rounding(Translator *t);
/* Converts to a narrower floating-point type. */
LLVMValueRef narrow_float(Translator *t, LLVMValueRef value, LLVMTypeRef type, Rounding rounding);
LLVMValueRef flush_subnormal(Translator *t, LLVMValueRef value);
/* Clamps to [0, 1]. */
LLVMValueRef saturate_float(Translator *t, LLVMValueRef value);

/* integer.c: clamps a signed value to the range of a narrower type. */
LLVMValueRef saturate_integer(Translator *t, LLVMValueRef value, PtxType type);

static inline LLVMValueRef source_as(Translator *t, size_t index, PtxType type)
{
    return read_operand(t, operand_at(t, index), type);
}

static inline LLVMValueRef source(Translator *t, size_t index)
{
    return source_as(t, index, t->type);
}

static inline void result_as(Translator *t, PtxType type, LLVMValueRef value)
{
    write_operand(t, operand_at(t, 0), type, value);
}

static inline void result(Translator *t, LLVMValueRef value)
{
    result_as(t, t->type, value);
}

static inline size_t operand_count(const Translator *t)
{
    return t->statement->operands.count;
}

/* An integer constant with the type of `model`. */
static inline LLVMValueRef like(LLVMValueRef model, int64_t value)
{
    unsigned bits = LLVMGetIntTypeWidth(LLVMTypeOf(model));
    uint64_t mask = bits < 64 ? (UINT64_C(1) << bits) - 1 : UINT64_MAX;
    return LLVMConstInt(LLVMTypeOf(model), value & mask, bits > 64);
}

static inline LLVMValueRef binary(Translator *t, LLVMOpcode opcode, LLVMValueRef a, LLVMValueRef b)
{
    return LLVMBuildBinOp(t->ir.builder, opcode, a, b, "");
}

static inline LLVMValueRef binary_with(Translator *t, LLVMOpcode opcode, LLVMValueRef a, int64_t b)
{
    return binary(t, opcode, a, like(a, b));
}

static inline LLVMValueRef invert(Translator *t, LLVMValueRef value)
{
    return LLVMBuildNot(t->ir.builder, value, "");
}

static inline LLVMValueRef compare(Translator *t, LLVMIntPredicate how, LLVMValueRef a,
                                   LLVMValueRef b)
{
    return LLVMBuildICmp(t->ir.builder, how, a, b, "");
}

static inline LLVMValueRef choose(Translator *t, LLVMValueRef condition, LLVMValueRef a,
                                  LLVMValueRef b)
{
    return LLVMBuildSelect(t->ir.builder, condition, a, b, "");
}

/* Truncates, or extends as a value of `class` is extended. */
static inline LLVMValueRef resize(Translator *t, LLVMValueRef value, TypeClass class, unsigned bits)
{
    LLVMTypeRef type = LLVMIntTypeInContext(t->ir.context, bits);
    return LLVMBuildIntCast2(t->ir.builder, value, type, class == SIGNED, "");
}

/* Calls an intrinsic that is overloaded on its first argument. */
#define INTRINSIC(t, name, ...) ir_simple_intrinsic(&(t)->ir, name, (LLVMValueRef[]){__VA_ARGS__})

#endif
