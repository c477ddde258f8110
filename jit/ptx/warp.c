/* warp.c: PTX's special registers, warp operations, barriers, and the ways to end a thread. */
#include "jit/builtins.h"
#include "jit/ptx/translator.h"

#define BUILTIN_CALL(t, id, ...) builtin_call(&(t)->ir, id, (LLVMValueRef[]){__VA_ARGS__})

/* LLVM has an intrinsic for each, whose name has a dot where PTX's has an underscore. */
static const char *const special_registers[] = {
    "tid.x",       "tid.y",       "tid.z",       "ntid.x",      "ntid.y",
    "ntid.z",      "ctaid.x",     "ctaid.y",     "ctaid.z",     "nctaid.x",
    "nctaid.y",    "nctaid.z",    "laneid",      "warpid",      "nwarpid",
    "smid",        "nsmid",       "lanemask_eq", "lanemask_lt", "lanemask_le",
    "lanemask_gt", "lanemask_ge", "clock",       "clock64",     "globaltimer",
};

LLVMValueRef special_register(Translator *t, const char *name)
{
    if (text_equal(name, "WARP_SZ"))
        return ir_i32(&t->ir, 32);
    if (text_equal(name, "%dynamic_smem_size"))
        return builtin_call(&t->ir, BUILTIN_DYNAMIC_SHARED, NULL);
    for (size_t i = 0; name[0] == '%' && i < COUNT_OF(special_registers); i++) {
        if (!text_equal(name + 1, special_registers[i]))
            continue;
        char *intrinsic = arena_printf(&t->arena, "llvm.nvvm.read.ptx.sreg.%s", name + 1);
        if (strchr(intrinsic, '_'))
            *strchr(intrinsic, '_') = '.';
        return ir_intrinsic(&t->ir, intrinsic, NULL, 0, NULL);
    }
    return NULL;
}

static LLVMValueRef active_lanes(Translator *t)
{
    return builtin_call(&t->ir, BUILTIN_ACTIVE_MASK, NULL);
}

/* The lanes that operand `index` names; without .sync, those that are running. */
static LLVMValueRef members(Translator *t, size_t index)
{
    return take(t, "sync") ? source_as(t, index, TYPE_U32) : active_lanes(t);
}

static void translate_activemask(Translator *t)
{
    result(t, active_lanes(t));
}

/* shfl d|p, a, b, c: bits 8-12 of c mark the lane bits that name a segment, and bits 0-4 give the
 * last lane within it that may be read, or for .up the first. p says whether the lane could be. */
static void translate_shfl(Translator *t)
{
    enum { UP, DOWN, BUTTERFLY, INDEX };
    static const LLVMOpcode relative[] = {LLVMSub, LLVMAdd, LLVMXor};
    int mode = TAKE_ONE_OF(t, "up", "down", "bfly", "idx");
    if (mode < 0) {
        refuse_instruction(t);
        return;
    }
    LLVMValueRef lane = builtin_call(&t->ir, BUILTIN_LANE, NULL), c = source_as(t, 3, TYPE_U32);
    LLVMValueRef b = binary_with(t, LLVMAnd, source_as(t, 2, TYPE_U32), 31);
    LLVMValueRef segment = binary_with(t, LLVMAnd, binary_with(t, LLVMLShr, c, 8), 31);
    LLVMValueRef within = binary_with(t, LLVMXor, segment, 31);
    LLVMValueRef first = binary(t, LLVMAnd, lane, segment);
    LLVMValueRef bound = binary(t, LLVMOr, first, binary(t, LLVMAnd, c, within));
    LLVMValueRef from = mode == INDEX ? binary(t, LLVMOr, first, binary(t, LLVMAnd, b, within))
                                      : binary(t, relative[mode], lane, b);
    LLVMValueRef valid = compare(t, mode == UP ? LLVMIntSGE : LLVMIntSLE, from, bound);
    result_as(t, TYPE_U32,
              BUILTIN_CALL(t, BUILTIN_SHUFFLE, members(t, 4), source_as(t, 1, TYPE_U32),
                           choose(t, valid, from, lane)));
    write_register(t, operand_at(t, 0)->paired, TYPE_PRED, valid);
}

static LLVMValueRef no_lane(Translator *t, LLVMValueRef lanes, LLVMValueRef predicate)
{
    return compare(t, LLVMIntEQ, BUILTIN_CALL(t, BUILTIN_BALLOT, lanes, predicate), like(lanes, 0));
}

static void translate_vote(Translator *t)
{
    LLVMValueRef lanes = members(t, 2), predicate = source_as(t, 1, TYPE_PRED);
    if (take(t, "ballot"))
        result(t, BUILTIN_CALL(t, BUILTIN_BALLOT, lanes, predicate));
    else if (take(t, "any"))
        result(t, invert(t, no_lane(t, lanes, predicate)));
    else if (take(t, "all"))
        result(t, no_lane(t, lanes, invert(t, predicate)));
    else if (take(t, "uni"))
        result(t, binary(t, LLVMOr, no_lane(t, lanes, predicate),
                         no_lane(t, lanes, invert(t, predicate))));
    else
        refuse_instruction(t);
}

static void translate_match(Translator *t)
{
    LLVMValueRef lanes = members(t, 2);
    LLVMValueRef equal = BUILTIN_CALL(t, BUILTIN_MATCH, lanes, resize(t, source(t, 1), BITS, 64));
    if (TAKE_ONE_OF(t, "all", "any") == 0) {
        LLVMValueRef present = BUILTIN_CALL(t, BUILTIN_BALLOT, lanes, LLVMConstAllOnes(t->ir.i1));
        LLVMValueRef all = compare(t, LLVMIntEQ, equal, present);
        equal = choose(t, all, equal, like(equal, 0));
        write_register(t, operand_at(t, 0)->paired, TYPE_PRED, all);
    }
    result_as(t, TYPE_U32, equal);
}

static void translate_redux(Translator *t)
{
    bool sign = t->type.class == SIGNED;
    Builtin reductions[] = {BUILTIN_REDUCE_ADD,
                            BUILTIN_REDUCE_AND,
                            BUILTIN_REDUCE_OR,
                            BUILTIN_REDUCE_XOR,
                            sign ? BUILTIN_REDUCE_SMIN : BUILTIN_REDUCE_UMIN,
                            sign ? BUILTIN_REDUCE_SMAX : BUILTIN_REDUCE_UMAX};
    int operation = TAKE_ONE_OF(t, "add", "and", "or", "xor", "min", "max");
    if (operation < 0)
        refuse_instruction(t);
    else
        result(t, BUILTIN_CALL(t, reductions[operation], members(t, 2), source_as(t, 1, TYPE_U32)));
}

/* Whichever number a barrier has, all threads of the block take part. */
static void begin_barrier(Translator *t, const char *kind, size_t operands)
{
    take(t, "cta");
    take(t, "aligned");
    if (!take(t, kind))
        refuse_instruction(t);
    if (operand_count(t) > operands)
        refuse(t, "'%s' for only some threads of a block is not supported", t->statement->spelling);
}

static void translate_barrier(Translator *t)
{
    if (take(t, "warp")) {
        BUILTIN_CALL(t, BUILTIN_SYNC_WARP, members(t, 0));
        return;
    }
    begin_barrier(t, "sync", 1);
    builtin_call(&t->ir, BUILTIN_BARRIER, NULL);
}

static void translate_counting_barrier(Translator *t)
{
    enum { POPC, AND, OR };
    begin_barrier(t, "red", 3);
    int operation = TAKE_ONE_OF(t, "popc", "and", "or");
    LLVMValueRef predicate = source_as(t, 2, TYPE_PRED);
    LLVMValueRef count =
        BUILTIN_CALL(t, BUILTIN_BARRIER_COUNT, operation == AND ? invert(t, predicate) : predicate);
    result(t, operation == POPC
                  ? count
                  : compare(t, operation == AND ? LLVMIntEQ : LLVMIntNE, count, like(count, 0)));
}

static void translate_exit(Translator *t)
{
    builtin_call(&t->ir, BUILTIN_EXIT, NULL);
}

static void translate_trap(Translator *t)
{
    ir_intrinsic(&t->ir, "llvm.trap", NULL, 0, NULL);
}

/* PTX lets a sleep be as short as zero. */
static void translate_nanosleep(Translator *t)
{
    source(t, 0);
}

const Instruction warp_instructions[] = {
    {"activemask", BITS, 1, 1, translate_activemask, 0, NULL},
    {"shfl", BITS, 4, 5, translate_shfl, 0, NULL},
    {"vote", BITS | PREDICATE, 2, 3, translate_vote, 0, NULL},
    {"match", BITS, 3, 3, translate_match, 0, NULL},
    {"redux", BITS | INTEGER, 3, 3, translate_redux, 0, NULL},
    {"bar", UNTYPED, 1, 2, translate_barrier, 0, NULL},
    {"barrier", UNTYPED, 1, 2, translate_barrier, 0, NULL},
    {"bar", UNSIGNED | PREDICATE, 3, 4, translate_counting_barrier, 0, NULL},
    {"barrier", UNSIGNED | PREDICATE, 3, 4, translate_counting_barrier, 0, NULL},
    {"exit", UNTYPED, 0, 0, translate_exit, 0, NULL},
    {"trap", UNTYPED, 0, 0, translate_trap, 0, NULL},
    {"nanosleep", UNSIGNED, 1, 1, translate_nanosleep, 0, NULL},
    {0},
};
