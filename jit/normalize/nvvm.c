/* nvvm.c: rewrites NVPTX's intrinsics to the builtins of builtins.def and to plain IR.
 * Where LLVM has renamed one, the table has both names. finish.c refuses whatever is left. */
#include "jit/normalize/unit.h"

enum { MAX_ARGUMENTS = 4, LAST_LANE = WARP_SIZE - 1 };

typedef struct Call {
    Ir *ir;
    LLVMValueRef arguments[MAX_ARGUMENTS];
    unsigned count;
    LLVMTypeRef type; /* of the result */
    int detail;       /* the row's */
} Call;

static LLVMValueRef lane_of(Ir *ir)
{
    return builtin_call(ir, BUILTIN_LANE, NULL);
}

/* A builtin with the same arguments. One that takes none ignores the number of a barrier. */
static LLVMValueRef as_builtin(Call *call)
{
    return builtin_call(call->ir, call->detail, call->arguments);
}

/* Unlike the other warp operations, these take their mask last. */
static LLVMValueRef as_reduction(Call *call)
{
    LLVMValueRef arguments[] = {call->arguments[1], call->arguments[0]};
    return builtin_call(call->ir, call->detail, arguments);
}

static LLVMValueRef as_constant(Call *call)
{
    return LLVMConstInt(call->type, call->detail, false);
}

static LLVMValueRef read_clock(Call *call)
{
    LLVMValueRef service =
        ir_declare(call->ir, call->detail ? "__jitcu_nanoseconds" : "__jitcu_clock", "l");
    return LLVMBuildTrunc(call->ir->builder, ir_call(call->ir, service, NULL), call->type, "");
}

/* The variable of a texture or surface reference holds the object that it stands for. */
static LLVMValueRef reference_handle(Call *call)
{
    return LLVMBuildLoad2(call->ir->builder, call->type, call->arguments[0], "");
}

static LLVMValueRef warp_index(Call *call)
{
    Ir *ir = call->ir;
    LLVMValueRef thread = builtin_call(ir, BUILTIN_THREAD_Z, NULL);
    for (int axis = 1; axis >= 0; axis--) {
        LLVMValueRef size = builtin_call(ir, BUILTIN_BLOCK_DIM_X + axis, NULL);
        LLVMValueRef rows = LLVMBuildMul(ir->builder, thread, size, "");
        thread =
            LLVMBuildAdd(ir->builder, rows, builtin_call(ir, BUILTIN_THREAD_X + axis, NULL), "");
    }
    return LLVMBuildUDiv(ir->builder, thread, ir_i32(ir, WARP_SIZE), "warp");
}

/* The lanes that stand in some relation to this one. */
static LLVMValueRef lane_mask(Call *call)
{
    LLVMBuilderRef b = call->ir->builder;
    LLVMValueRef one = ir_i32(call->ir, 1), own = LLVMBuildShl(b, one, lane_of(call->ir), "");
    if (call->detail == LLVMIntEQ)
        return own;
    LLVMValueRef below = LLVMBuildSub(b, own, one, "");
    if (call->detail == LLVMIntULE || call->detail == LLVMIntUGT)
        below = LLVMBuildOr(b, below, own, "");
    bool upward = call->detail == LLVMIntUGT || call->detail == LLVMIntUGE;
    return upward ? LLVMBuildNot(b, below, "") : below;
}

typedef enum Tally { TALLY_COUNT, TALLY_ALL, TALLY_ANY, TALLY_SAME } Tally;

static LLVMValueRef counting_barrier(Call *call)
{
    LLVMBuilderRef b = call->ir->builder;
    LLVMValueRef vote = call->arguments[call->count - 1];
    vote =
        call->detail == TALLY_ALL ? LLVMBuildIsNull(b, vote, "") : LLVMBuildIsNotNull(b, vote, "");
    LLVMValueRef count = builtin_call(call->ir, BUILTIN_BARRIER_COUNT, &vote);
    if (call->detail == TALLY_COUNT)
        return count;
    LLVMValueRef answer = call->detail == TALLY_ALL ? LLVMBuildIsNull(b, count, "")
                                                    : LLVMBuildIsNotNull(b, count, "");
    return LLVMBuildZExt(b, answer, call->type, "");
}

static LLVMValueRef nobody_votes(Ir *ir, LLVMValueRef lanes, LLVMValueRef vote)
{
    LLVMValueRef ballot = builtin_call(ir, BUILTIN_BALLOT, (LLVMValueRef[]){lanes, vote});
    return LLVMBuildIsNull(ir->builder, ballot, "");
}

static LLVMValueRef warp_vote(Call *call)
{
    Ir *ir = call->ir;
    LLVMValueRef lanes = call->arguments[0], vote = call->arguments[1];
    if (call->detail == TALLY_ANY)
        return LLVMBuildNot(ir->builder, nobody_votes(ir, lanes, vote), "any");
    LLVMValueRef all = nobody_votes(ir, lanes, LLVMBuildNot(ir->builder, vote, ""));
    if (call->detail == TALLY_ALL)
        return all;
    return LLVMBuildOr(ir->builder, all, nobody_votes(ir, lanes, vote), "same");
}

static LLVMValueRef pair(Call *call, LLVMValueRef first, LLVMValueRef second)
{
    LLVMBuilderRef b = call->ir->builder;
    LLVMValueRef half = LLVMBuildInsertValue(b, LLVMGetPoison(call->type), first, 0, "");
    return LLVMBuildInsertValue(b, half, second, 1, "");
}

static LLVMValueRef match_any(Call *call)
{
    Ir *ir = call->ir;
    LLVMValueRef wide = LLVMBuildZExt(ir->builder, call->arguments[1], ir->i64, "");
    return builtin_call(ir, BUILTIN_MATCH, (LLVMValueRef[]){call->arguments[0], wide});
}

static LLVMValueRef match_all(Call *call)
{
    Ir *ir = call->ir;
    LLVMValueRef lanes = call->arguments[0], equal = match_any(call);
    LLVMValueRef everyone =
        builtin_call(ir, BUILTIN_BALLOT, (LLVMValueRef[]){lanes, LLVMConstAllOnes(ir->i1)});
    LLVMValueRef all = LLVMBuildICmp(ir->builder, LLVMIntEQ, equal, everyone, "all");
    return pair(call, LLVMBuildSelect(ir->builder, all, equal, ir_i32(ir, 0), ""), all);
}

typedef enum ShuffleMode { SHUFFLE_INDEX, SHUFFLE_UP, SHUFFLE_DOWN, SHUFFLE_XOR } ShuffleMode;

/* The last argument holds a mask of the lane's bits that name its segment, in bits 8 to 12, and the
 * segment's farthest lane. A lane whose source lies beyond that reads itself. */
static LLVMValueRef shuffle(Call *call)
{
    Ir *ir = call->ir;
    LLVMBuilderRef b = ir->builder;
    LLVMValueRef five_bits = ir_i32(ir, LAST_LANE), control = call->arguments[3],
                 lane = lane_of(ir);
    LLVMValueRef operand = LLVMBuildAnd(b, call->arguments[2], five_bits, "");
    LLVMValueRef outer =
        LLVMBuildAnd(b, LLVMBuildLShr(b, control, ir_i32(ir, 8), ""), five_bits, "");
    LLVMValueRef inner = LLVMBuildXor(b, outer, five_bits, "");
    LLVMValueRef first = LLVMBuildAnd(b, lane, outer, "");
    LLVMValueRef bound = LLVMBuildOr(b, first, LLVMBuildAnd(b, control, inner, ""), "");

    LLVMValueRef source = call->detail == SHUFFLE_UP     ? LLVMBuildSub(b, lane, operand, "")
                          : call->detail == SHUFFLE_DOWN ? LLVMBuildAdd(b, lane, operand, "")
                          : call->detail == SHUFFLE_XOR
                              ? LLVMBuildXor(b, lane, operand, "")
                              : LLVMBuildOr(b, first, LLVMBuildAnd(b, operand, inner, ""), "");
    LLVMValueRef inside =
        LLVMBuildICmp(b, call->detail == SHUFFLE_UP ? LLVMIntSGE : LLVMIntSLE, source, bound, "");
    LLVMValueRef value = call->arguments[1];
    LLVMValueRef arguments[] = {call->arguments[0], LLVMBuildBitCast(b, value, ir->i32, ""),
                                LLVMBuildSelect(b, inside, source, lane, "source")};
    value =
        LLVMBuildBitCast(b, builtin_call(ir, BUILTIN_SHUFFLE, arguments), LLVMTypeOf(value), "");
    return ir_is_compound(call->type) ? pair(call, value, inside) : value;
}

/* A block runs on one thread of the host, so a fence within it only restrains the compiler. */
static LLVMValueRef fence(Call *call)
{
    return LLVMBuildFence(call->ir->builder, LLVMAtomicOrderingSequentiallyConsistent, call->detail,
                          "");
}

static LLVMValueRef atomic(Call *call)
{
    return LLVMBuildAtomicRMW(call->ir->builder, call->detail, call->arguments[0],
                              call->arguments[1], LLVMAtomicOrderingMonotonic, false);
}

static LLVMValueRef load(Call *call)
{
    LLVMValueRef value = LLVMBuildLoad2(call->ir->builder, call->type, call->arguments[0], "");
    if (LLVMIsAConstantInt(call->arguments[1]))
        LLVMSetAlignment(value, LLVMConstIntGetZExtValue(call->arguments[1]));
    return value;
}

/* A name that ends in a dot stands for all that start with it. */
static const struct Lowering {
    const char *name;
    LLVMValueRef (*lower)(Call *call);
    int detail;
} lowerings[] = {
    {"read.ptx.sreg.tid.x", as_builtin, BUILTIN_THREAD_X},
    {"read.ptx.sreg.tid.y", as_builtin, BUILTIN_THREAD_Y},
    {"read.ptx.sreg.tid.z", as_builtin, BUILTIN_THREAD_Z},
    {"read.ptx.sreg.ntid.x", as_builtin, BUILTIN_BLOCK_DIM_X},
    {"read.ptx.sreg.ntid.y", as_builtin, BUILTIN_BLOCK_DIM_Y},
    {"read.ptx.sreg.ntid.z", as_builtin, BUILTIN_BLOCK_DIM_Z},
    {"read.ptx.sreg.ctaid.x", as_builtin, BUILTIN_BLOCK_X},
    {"read.ptx.sreg.ctaid.y", as_builtin, BUILTIN_BLOCK_Y},
    {"read.ptx.sreg.ctaid.z", as_builtin, BUILTIN_BLOCK_Z},
    {"read.ptx.sreg.nctaid.x", as_builtin, BUILTIN_GRID_DIM_X},
    {"read.ptx.sreg.nctaid.y", as_builtin, BUILTIN_GRID_DIM_Y},
    {"read.ptx.sreg.nctaid.z", as_builtin, BUILTIN_GRID_DIM_Z},
    {"read.ptx.sreg.laneid", as_builtin, BUILTIN_LANE},
    {"read.ptx.sreg.dynamic_smem_size", as_builtin, BUILTIN_DYNAMIC_SHARED},
    {"read.ptx.sreg.warpsize", as_constant, WARP_SIZE},
    {"read.ptx.sreg.warpid", warp_index, 0},
    {"read.ptx.sreg.nwarpid", as_constant, MAX_BLOCK_WARPS},
    {"read.ptx.sreg.smid", as_constant, 0},
    {"read.ptx.sreg.nsmid", as_constant, 1},
    {"read.ptx.sreg.clock", read_clock, false},
    {"read.ptx.sreg.clock64", read_clock, false},
    {"read.ptx.sreg.globaltimer", read_clock, true},
    {"read.ptx.sreg.lanemask.eq", lane_mask, LLVMIntEQ},
    {"read.ptx.sreg.lanemask.lt", lane_mask, LLVMIntULT},
    {"read.ptx.sreg.lanemask.le", lane_mask, LLVMIntULE},
    {"read.ptx.sreg.lanemask.gt", lane_mask, LLVMIntUGT},
    {"read.ptx.sreg.lanemask.ge", lane_mask, LLVMIntUGE},

    {"barrier0", as_builtin, BUILTIN_BARRIER},
    {"barrier.n", as_builtin, BUILTIN_BARRIER},
    {"bar.sync", as_builtin, BUILTIN_BARRIER},
    {"barrier.sync", as_builtin, BUILTIN_BARRIER},
    {"barrier.cta.sync.all", as_builtin, BUILTIN_BARRIER},
    {"barrier.cta.sync.aligned.all", as_builtin, BUILTIN_BARRIER},
    {"barrier0.popc", counting_barrier, TALLY_COUNT},
    {"barrier0.and", counting_barrier, TALLY_ALL},
    {"barrier0.or", counting_barrier, TALLY_ANY},
    {"barrier.cta.red.popc.aligned.all", counting_barrier, TALLY_COUNT},
    {"barrier.cta.red.and.aligned.all", counting_barrier, TALLY_ALL},
    {"barrier.cta.red.or.aligned.all", counting_barrier, TALLY_ANY},
    {"exit", as_builtin, BUILTIN_EXIT},
    {"texsurf.handle.internal.p1", reference_handle, 0},

    {"activemask", as_builtin, BUILTIN_ACTIVE_MASK},
    {"bar.warp.sync", as_builtin, BUILTIN_SYNC_WARP},
    {"vote.ballot.sync", as_builtin, BUILTIN_BALLOT},
    {"vote.all.sync", warp_vote, TALLY_ALL},
    {"vote.any.sync", warp_vote, TALLY_ANY},
    {"vote.uni.sync", warp_vote, TALLY_SAME},
    {"match.any.sync.", match_any, 0},
    {"match.all.sync.", match_all, 0},
    {"shfl.sync.idx.", shuffle, SHUFFLE_INDEX},
    {"shfl.sync.up.", shuffle, SHUFFLE_UP},
    {"shfl.sync.down.", shuffle, SHUFFLE_DOWN},
    {"shfl.sync.bfly.", shuffle, SHUFFLE_XOR},
    {"redux.sync.add", as_reduction, BUILTIN_REDUCE_ADD},
    {"redux.sync.min", as_reduction, BUILTIN_REDUCE_SMIN},
    {"redux.sync.max", as_reduction, BUILTIN_REDUCE_SMAX},
    {"redux.sync.umin", as_reduction, BUILTIN_REDUCE_UMIN},
    {"redux.sync.umax", as_reduction, BUILTIN_REDUCE_UMAX},
    {"redux.sync.and", as_reduction, BUILTIN_REDUCE_AND},
    {"redux.sync.or", as_reduction, BUILTIN_REDUCE_OR},
    {"redux.sync.xor", as_reduction, BUILTIN_REDUCE_XOR},

    {"membar.cta", fence, true},
    {"membar.gl", fence, false},
    {"membar.sys", fence, false},
    {"atomic.load.inc.32.", atomic, LLVMAtomicRMWBinOpUIncWrap},
    {"atomic.load.dec.32.", atomic, LLVMAtomicRMWBinOpUDecWrap},
    {"ldg.global.", load, 0},
    {"ldu.global.", load, 0},
};

static const struct Lowering *find_lowering(const char *name)
{
    static const struct Lowering grid_sync = {GRID_SYNC_FUNCTION, as_builtin, BUILTIN_GRID_SYNC};
    if (text_equal(name, grid_sync.name))
        return &grid_sync;
    if (!starts_with(name, "llvm.nvvm."))
        return NULL;
    name += strlen("llvm.nvvm.");
    for (const struct Lowering *row = lowerings; row < lowerings + COUNT_OF(lowerings); row++)
        if (ends_with(row->name, ".") ? starts_with(name, row->name) : text_equal(name, row->name))
            return row;
    return NULL;
}

static void lower_call(Ir *ir, const struct Lowering *lowering, LLVMValueRef instruction)
{
    Call call = {.ir = ir,
                 .count = MIN(LLVMGetNumArgOperands(instruction), MAX_ARGUMENTS),
                 .type = LLVMTypeOf(instruction),
                 .detail = lowering->detail};
    for (unsigned i = 0; i < call.count; i++)
        call.arguments[i] = LLVMGetOperand(instruction, i);
    ir_move_before(ir, instruction);
    ir_replace(instruction, lowering->lower(&call));
}

void lower_nvvm_intrinsics(Unit *unit)
{
    EACH_FUNCTION (function, unit->ir.module) {
        const struct Lowering *lowering = find_lowering(ir_name(function));
        if (!lowering)
            continue;
        EACH_USE (use, function)
            if (ir_callee(LLVMGetUser(use)) == function)
                lower_call(&unit->ir, lowering, LLVMGetUser(use));
        if (!LLVMGetFirstUse(function))
            LLVMDeleteFunction(function);
    }
}
