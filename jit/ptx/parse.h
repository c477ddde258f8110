/* parse.h: reads the text of one asm statement. It knows PTX's syntax, and no instruction. */
#ifndef JIT_PTX_PARSE_H
#define JIT_PTX_PARSE_H

#include "support/common.h"
#include "support/vec.h"

typedef enum OperandKind {
    OPERAND_NAME,    /* r0, %laneid, a label, the sink _, or $1 for an operand of the asm */
    OPERAND_INTEGER, /* 42 */
    OPERAND_REAL,    /* 1.5 or 0f3FC00000 */
    OPERAND_LIST,    /* {lo, hi} */
    OPERAND_ADDRESS  /* [base + 8] */
} OperandKind;

typedef struct Operand Operand;
typedef VEC(Operand) Operands;

struct Operand {
    OperandKind kind;
    const char *name;   /* also the base of an address */
    const char *paired; /* the p of d|p, or NULL */
    bool negated;       /* !p */
    int64_t integer;    /* also the offset of an address */
    double real;
    Operands items;
};

typedef enum StatementKind {
    STATEMENT_OPEN,
    STATEMENT_CLOSE,
    STATEMENT_LABEL,
    STATEMENT_REGISTERS,
    STATEMENT_INSTRUCTION
} StatementKind;

typedef struct Statement {
    StatementKind kind;
    const char *spelling;        /* "add.cc.u32" or ".reg.u32" */
    const char *name;            /* "add", or the label */
    VEC(const char *) modifiers; /* "cc", "u32" */
    Operand guard;               /* @p; its name is NULL without one */
    Operands operands;           /* or the registers that are declared */
} Statement;

typedef VEC(Statement) Statements;

/* Returns NULL, or what is wrong with the text. */
const char *ptx_parse(Arena *arena, const char *text, Statements *statements);

#endif
