/* marks.c: finds the accesses that the source makes to memory.
 *
 * In unoptimized IR every variable is in memory too, and so is every pointer, so what an access
 * touches shows only after SROA. But SROA also splits the copy of a float4 into four loads. So each
 * access first gets a mark, which records it whole and which SROA cannot see through. A mark that
 * then turns out to point at a variable is removed, which may let SROA promote that variable and
 * uncover more. */
#include "jit/instrument/instrumenter.h"

#define MARK "jit.mark"

enum { WIDEST_ACCESS = 16 };

/* Its arguments are the address, the length, and an index into `marks`. */
static LLVMValueRef mark_function(Instrumenter *in)
{
    return ir_declare(in->ir, MARK, "ppli");
}

const Site *mark_site(const Instrumenter *in, LLVMValueRef instruction)
{
    if (!ir_calls(instruction, MARK))
        return NULL;
    return &in->marks.items[LLVMConstIntGetZExtValue(LLVMGetOperand(instruction, 2))];
}

LLVMValueRef mark_address(LLVMValueRef mark)
{
    return LLVMGetOperand(mark, 0);
}

LLVMValueRef mark_length(LLVMValueRef mark)
{
    return LLVMGetOperand(mark, 1);
}

void remove_marks(Instrumenter *in)
{
    EACH_USE (use, mark_function(in))
        ir_replace(LLVMGetUser(use), mark_address(LLVMGetUser(use)));
    LLVMDeleteFunction(mark_function(in));
}

static void mark_operand(Instrumenter *in, LLVMValueRef access, unsigned operand,
                         LLVMValueRef length, Site site)
{
    Ir *ir = in->ir;
    LLVMValueRef address = LLVMGetOperand(access, operand);
    if (LLVMTypeOf(address) != ir->ptr || is_safely_local(in, address, length))
        return;
    site.width = MIN(site.width, WIDEST_ACCESS);
    site.place = place_of(in, access);
    VEC_PUSH(in->arena, in->marks, site);
    ir_move_before(ir, access);
    LLVMValueRef arguments[] = {address, LLVMBuildZExt(ir->builder, length, ir->i64, ""),
                                ir_i32(ir, (int64_t)in->marks.count - 1)};
    LLVMSetOperand(access, operand, ir_call(ir, mark_function(in), arguments));
}

/* NULL unless the value has just one user, and that has the opcode. */
static LLVMValueRef sole_user(LLVMValueRef value, LLVMOpcode opcode)
{
    LLVMUseRef use = value ? LLVMGetFirstUse(value) : NULL;
    return use && !LLVMGetNextUse(use) && ir_opcode(LLVMGetUser(use)) == opcode ? LLVMGetUser(use)
                                                                                : NULL;
}

/* Recognizes *p = (*p & constant) | bits. */
static bool sets_bit_field(LLVMValueRef load)
{
    LLVMValueRef cleared = sole_user(load, LLVMAnd);
    LLVMValueRef store = sole_user(sole_user(cleared, LLVMOr), LLVMStore);
    return store && LLVMIsAConstantInt(LLVMGetOperand(cleared, 1)) &&
           LLVMGetOperand(store, 1) == LLVMGetOperand(load, 0);
}

static void mark_scalar(Instrumenter *in, LLVMValueRef access, SiteKind kind, unsigned operand,
                        LLVMValueRef value)
{
    bool is_atomic = kind == SITE_UPDATE || LLVMGetOrdering(access) != LLVMAtomicOrderingNotAtomic;
    Site site = {.kind = kind,
                 .order = is_atomic                 ? ORDER_ATOMIC
                          : LLVMGetVolatile(access) ? ORDER_VOLATILE
                                                    : ORDER_PLAIN,
                 .width = LLVMGetAlignment(access),
                 .merges_bits = kind == SITE_LOAD && sets_bit_field(access)};
    uint64_t size = LLVMStoreSizeOfType(in->ir->layout, LLVMTypeOf(value));
    if (is_in_array_of_numbers(LLVMGetOperand(access, operand)))
        site.width = WIDEST_ACCESS;
    mark_operand(in, access, operand, ir_i64(in->ir, (int64_t)size), site);
}

static unsigned stated_alignment(LLVMValueRef call, unsigned operand)
{
    unsigned kind = LLVMGetEnumAttributeKindForName("align", strlen("align"));
    LLVMAttributeRef align = LLVMGetCallSiteEnumAttribute(call, operand + 1, kind);
    return align ? LLVMGetEnumAttributeValue(align) : 1;
}

/* The alignment of the type that is copied, as far as either side of the copy shows it. */
static unsigned range_width(LLVMValueRef call, unsigned operand)
{
    unsigned stated = stated_alignment(call, operand), other = !operand;
    if (LLVMIsAMemSetInst(call) || !is_in_array_of_numbers(LLVMGetOperand(call, operand)))
        return stated;
    if (is_in_array_of_numbers(LLVMGetOperand(call, other)) && stated > 1)
        return WIDEST_ACCESS;
    return stated_alignment(call, other);
}

/* One side of a memcpy, memmove or memset. */
static void mark_range(Instrumenter *in, LLVMValueRef call, SiteKind kind, unsigned operand)
{
    Site site = {.kind = kind,
                 .order = LLVMIsNull(LLVMGetOperand(call, 3)) ? ORDER_PLAIN : ORDER_VOLATILE,
                 .width = range_width(call, operand)};
    mark_operand(in, call, operand, LLVMGetOperand(call, 2), site);
}

/* A texture reference is a variable that holds a handle, which a GPU does not have to load. */
static bool reads_texture_reference(LLVMValueRef load)
{
    LLVMUseRef use = LLVMGetFirstUse(load);
    return use && is_texture_fetch(ir_callee(LLVMGetUser(use))) &&
           LLVMIsAGlobalVariable(LLVMGetOperand(load, 0)) && ir_is_type(load, LLVMIntegerTypeKind);
}

static void mark_instruction(Instrumenter *in, LLVMValueRef instruction)
{
    if (LLVMIsALoadInst(instruction) && !reads_texture_reference(instruction)) {
        mark_scalar(in, instruction, SITE_LOAD, 0, instruction);
    } else if (LLVMIsAStoreInst(instruction)) {
        mark_scalar(in, instruction, SITE_STORE, 1, LLVMGetOperand(instruction, 0));
    } else if (LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction)) {
        mark_scalar(in, instruction, SITE_UPDATE, 0, LLVMGetOperand(instruction, 1));
    } else if (LLVMIsAMemIntrinsic(instruction)) {
        if (!LLVMIsAMemSetInst(instruction))
            mark_range(in, instruction, SITE_LOAD, 1);
        mark_range(in, instruction, SITE_STORE, 0);
    }
}

static bool remove_local_marks(Instrumenter *in)
{
    bool removed = false;
    EACH_USE (use, mark_function(in)) {
        LLVMValueRef mark = LLVMGetUser(use);
        if (is_safely_local(in, mark_address(mark), mark_length(mark))) {
            ir_replace(mark, mark_address(mark));
            removed = true;
        }
    }
    return removed;
}

void mark_accesses(Instrumenter *in)
{
    LLVMModuleRef module = in->ir->module;
    ir_run_passes(module, "function(unreachableblockelim,mem2reg)", NULL);
    EACH_FUNCTION (function, module)
        if (is_watched(function))
            EACH_BLOCK (block, function)
                EACH_INSTRUCTION (instruction, block)
                    mark_instruction(in, instruction);
    do
        ir_run_passes(module, "function(sroa<preserve-cfg>)", NULL);
    while (remove_local_marks(in));
}
