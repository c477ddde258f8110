/* memory.c: PTX's loads, stores, atomics and fences. Hints for the GPU's caches mean nothing here,
 * and an asynchronous copy is done at once. */
#include "jit/builtins.h"
#include "jit/ptx/translator.h"

/* Shared addresses travel in 32 bits, as the low half of the whole address. */
static LLVMValueRef widen_shared_address(Translator *t, LLVMValueRef low_half)
{
    LLVMValueRef start = builtin_call(&t->ir, BUILTIN_SHARED, NULL);
    LLVMValueRef offset =
        binary(t, LLVMSub, low_half, LLVMBuildPtrToInt(t->ir.builder, start, t->ir.i32, ""));
    return LLVMBuildGEP2(t->ir.builder, t->ir.i8, start, &offset, 1, "");
}

static LLVMValueRef address_in(Translator *t, size_t index, bool shared)
{
    const Operand *operand = operand_at(t, index);
    LLVMValueRef base =
        operand->kind == OPERAND_ADDRESS ? read_address_base(t, operand->name) : NULL;
    if (base && shared && !ir_is_type(base, LLVMPointerTypeKind))
        base = widen_shared_address(t, base);
    if (base && ir_is_type(base, LLVMPointerTypeKind))
        return ir_byte_offset(&t->ir, base, operand->integer);
    refuse(t, "'%s' needs an address, as in [%%1]", t->statement->spelling);
    return LLVMGetPoison(t->ir.ptr);
}

static void take_cache_hints(Translator *t)
{
    while (TAKE_ONE_OF(t, "weak", "nc", "ca", "cs", "lu", "wb", "L1", "L2", "L1::no_allocate",
                       "L1::evict_first", "L1::evict_normal", "L1::evict_last",
                       "L1::evict_unchanged", "L2::evict_first", "L2::evict_normal",
                       "L2::evict_last", "L2::64B", "L2::128B", "L2::256B") >= 0)
        continue;
}

static LLVMValueRef address(Translator *t, size_t index)
{
    take_cache_hints(t);
    TAKE_ONE_OF(t, "global", "local", "const");
    return address_in(t, index, TAKE_ONE_OF(t, "shared", "shared::cta") >= 0);
}

static LLVMAtomicOrdering take_ordering(Translator *t, LLVMAtomicOrdering otherwise)
{
    static const LLVMAtomicOrdering orderings[] = {
        LLVMAtomicOrderingMonotonic, LLVMAtomicOrderingAcquire, LLVMAtomicOrderingRelease,
        LLVMAtomicOrderingAcquireRelease};
    TAKE_ONE_OF(t, "cta", "cluster", "gpu", "sys");
    int index = TAKE_ONE_OF(t, "relaxed", "acquire", "release", "acq_rel");
    return index < 0 ? otherwise : orderings[index];
}

/* ---- Loads and stores ---- */

typedef struct Access {
    LLVMValueRef address;
    LLVMAtomicOrdering ordering;
    bool coherent; /* it must see, or be seen by, other threads of the same launch */
    unsigned count;
} Access;

static Access begin_access(Translator *t, size_t index, LLVMAtomicOrdering forbidden)
{
    Access access = {
        .address = address(t, index),
        .ordering = take_ordering(t, LLVMAtomicOrderingNotAtomic),
        .coherent = TAKE_ONE_OF(t, "volatile", "cg", "cv", "wt", "mmio") >= 0,
        .count = 1U << (TAKE_ONE_OF(t, "v2", "v4") + 1),
    };
    const Operand *data = operand_at(t, 1 - index);
    if (access.ordering == forbidden || access.ordering == LLVMAtomicOrderingAcquireRelease)
        refuse_instruction(t);
    if (access.count > 1 &&
        (data->items.count != access.count || access.count * t->type.bits > 128))
        refuse(t, "'%s' needs a list of %u registers, of 128 bits at most", t->statement->spelling,
               access.count);
    /* A GPU moves a vector in one piece, and CUB's scans poll a flag and a value in one. */
    if (access.coherent && access.count > 1 && !access.ordering)
        access.ordering = LLVMAtomicOrderingMonotonic;
    return access;
}

static bool goes_by_element(const Access *access)
{
    return access->count > 1 && !access->ordering;
}

static PtxType whole_type(Translator *t, const Access *access)
{
    return access->count > 1 ? (PtxType){BITS, access->count * t->type.bits} : t->type;
}

static LLVMValueRef describe(Translator *t, const Access *access, LLVMValueRef instruction)
{
    LLVMSetAlignment(instruction, access->count * t->type.bits / 8);
    LLVMSetOrdering(instruction, access->ordering);
    LLVMSetVolatile(instruction, access->coherent && !access->ordering);
    return instruction;
}

static void translate_load(Translator *t)
{
    LLVMBuilderRef builder = t->ir.builder;
    Access access = begin_access(t, 1, LLVMAtomicOrderingRelease);
    if (!goes_by_element(&access)) {
        PtxType whole = whole_type(t, &access);
        LLVMValueRef load = LLVMBuildLoad2(builder, llvm_type(t, whole), access.address, "");
        result_as(t, whole, describe(t, &access, load));
        return;
    }
    LLVMTypeRef type = LLVMVectorType(llvm_type(t, t->type), access.count);
    LLVMValueRef vector = describe(t, &access, LLVMBuildLoad2(builder, type, access.address, ""));
    for (unsigned i = 0; i < access.count && !t->failed; i++)
        write_operand(t, &operand_at(t, 0)->items.items[i], t->type,
                      LLVMBuildExtractElement(builder, vector, ir_i32(&t->ir, i), ""));
}

static LLVMValueRef read_vector(Translator *t, const Access *access)
{
    LLVMValueRef vector = LLVMGetPoison(LLVMVectorType(llvm_type(t, t->type), access->count));
    for (unsigned i = 0; i < access->count && !t->failed; i++)
        vector = LLVMBuildInsertElement(t->ir.builder, vector,
                                        read_operand(t, &operand_at(t, 1)->items.items[i], t->type),
                                        ir_i32(&t->ir, i), "");
    return vector;
}

static void translate_store(Translator *t)
{
    Access access = begin_access(t, 0, LLVMAtomicOrderingAcquire);
    LLVMValueRef value = goes_by_element(&access) ? read_vector(t, &access)
                                                  : source_as(t, 1, whole_type(t, &access));
    describe(t, &access, LLVMBuildStore(t->ir.builder, value, access.address));
}

static void translate_prefetch(Translator *t)
{
    address(t, 0);
}

/* cp.async [to], [from], size [, bytes to read]: the rest is filled with zeros. */
static void translate_async_copy(Translator *t)
{
    if (!take(t, "async"))
        refuse_instruction(t);
    if (TAKE_ONE_OF(t, "commit_group", "wait_group", "wait_all") >= 0)
        return;
    take_cache_hints(t);
    take(t, "cg");
    if (TAKE_ONE_OF(t, "shared", "shared::cta") < 0 || !take(t, "global"))
        refuse_instruction(t);
    LLVMValueRef to = address_in(t, 0, true), from = address_in(t, 1, false);
    int64_t size = operand_at(t, 2)->integer;
    if (size != 4 && size != 8 && size != 16) {
        refuse(t, "'%s' copies 4, 8 or 16 bytes", t->statement->spelling);
        return;
    }
    LLVMValueRef all = ir_i32(&t->ir, size), read = all;
    if (operand_count(t) == 4) {
        read = source_as(t, 3, TYPE_U32);
        LLVMBuildMemSet(t->ir.builder, to, LLVMConstNull(t->ir.i8), all, size);
    }
    LLVMBuildMemCpy(t->ir.builder, to, size, from, size, read);
}

/* ---- Atomics and fences ---- */

enum { NONE = -1 };

static const struct {
    const char *name;
    int if_unsigned, if_signed, if_float;
} atomic_operations[] = {
    {"add", LLVMAtomicRMWBinOpAdd, LLVMAtomicRMWBinOpAdd, LLVMAtomicRMWBinOpFAdd},
    {"min", LLVMAtomicRMWBinOpUMin, LLVMAtomicRMWBinOpMin, NONE},
    {"max", LLVMAtomicRMWBinOpUMax, LLVMAtomicRMWBinOpMax, NONE},
    {"and", LLVMAtomicRMWBinOpAnd, NONE, NONE},
    {"or", LLVMAtomicRMWBinOpOr, NONE, NONE},
    {"xor", LLVMAtomicRMWBinOpXor, NONE, NONE},
    {"inc", LLVMAtomicRMWBinOpUIncWrap, NONE, NONE},
    {"dec", LLVMAtomicRMWBinOpUDecWrap, NONE, NONE},
    {"exch", LLVMAtomicRMWBinOpXchg, NONE, NONE},
};

/* Returns the old value. The address is operand `index`, and the values follow it. */
static LLVMValueRef update(Translator *t, size_t index)
{
    LLVMBuilderRef builder = t->ir.builder;
    LLVMValueRef pointer = address(t, index), value = source(t, index + 1);
    LLVMAtomicOrdering ordering = take_ordering(t, LLVMAtomicOrderingMonotonic);
    take(t, "noftz");
    if (t->type.class == BITS && take(t, "cas")) {
        LLVMValueRef pair = LLVMBuildAtomicCmpXchg(builder, pointer, value, source(t, index + 2),
                                                   ordering, LLVMAtomicOrderingMonotonic, false);
        return LLVMBuildExtractValue(builder, pair, 0, "");
    }
    for (size_t i = 0; i < COUNT_OF(atomic_operations); i++) {
        int operation = t->type.class == FLOAT    ? atomic_operations[i].if_float
                        : t->type.class == SIGNED ? atomic_operations[i].if_signed
                                                  : atomic_operations[i].if_unsigned;
        if (operation != NONE && take(t, atomic_operations[i].name))
            return LLVMBuildAtomicRMW(builder, operation, pointer, value, ordering, false);
    }
    refuse_instruction(t);
    return value;
}

static void translate_atom(Translator *t)
{
    result(t, update(t, 1));
}

static void translate_red(Translator *t)
{
    update(t, 0);
}

static void translate_fence(Translator *t)
{
    TAKE_ONE_OF(t, "sc", "acq_rel");
    bool within_block = TAKE_ONE_OF(t, "cta", "gl", "gpu", "sys") == 0;
    ir_intrinsic(&t->ir, within_block ? "llvm.nvvm.membar.cta" : "llvm.nvvm.membar.gl", NULL, 0,
                 NULL);
}

const Instruction memory_instructions[] = {
    {"ld", NUMBER, 2, 2, translate_load, 0, NULL},
    {"ldu", NUMBER, 2, 2, translate_load, 0, NULL},
    {"st", NUMBER, 2, 2, translate_store, 0, NULL},
    {"prefetch", UNTYPED, 1, 1, translate_prefetch, 0, NULL},
    {"prefetchu", UNTYPED, 1, 1, translate_prefetch, 0, NULL},
    {"cp", UNTYPED, 0, 4, translate_async_copy, 0, NULL},
    {"atom", NUMBER, 3, 4, translate_atom, 0, NULL},
    {"red", NUMBER, 2, 2, translate_red, 0, NULL},
    {"membar", UNTYPED, 0, 0, translate_fence, 0, NULL},
    {"fence", UNTYPED, 0, 0, translate_fence, 0, NULL},
    {0},
};
