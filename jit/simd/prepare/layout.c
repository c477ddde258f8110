/* layout.c: chooses the layout and writes it into the IR as plain arithmetic, which is all that
 * the shape analysis needs in order to see the pattern of each index. */
#include "jit/simd/prepare/layout.h"

#include "jit/builtins.h"
#include "jit/ir/edit.h"
#include "jit/simd/pseudo.h"
#include "support/common.h"

enum {
    SHORTEST_RUN = 8,
    SHORTEST_ROW = 16,    /* threads: a cache line of floats */
    FEWEST_SPANS = 32,    /* in a grid, so that every worker has some */
    LARGEST_SPAN = 65536, /* threads */
};

static uint32_t next_power_of_two(uint32_t value)
{
    uint32_t power = 1;
    while (power < value)
        power *= 2;
    return power;
}

static uint32_t choose_span(const Assumptions *assume, Traits traits, Tuning tuning)
{
    const uint32_t *grid = assume->grid;
    uint32_t width = assume->block[0];
    if (!grid[0] || !assume->hot || traits.sees_block || traits.sees_lanes ||
        (!is_power_of_two(width) && width % tuning.lanes))
        return 1;
    uint32_t rows = assume->block[1] * assume->block[2];
    uint64_t spare = (uint64_t)grid[0] * grid[1] * grid[2] / FEWEST_SPANS;
    uint32_t span = 1;
    while (span < grid[0] &&
           (width * span * rows < tuning.lanes || width * span < SHORTEST_ROW ||
            (2 * span <= spare && width * span < tuning.row && width * span * rows < LARGEST_SPAN)))
        span *= 2;
    return span;
}

/* Pads each axis until warps are boxes. Returns whether the threads kept their lanes. */
static bool pad_to_boxes(Layout *layout)
{
    bool unmoved = true;
    uint32_t lanes = layout->lanes, *size = layout->padded;
    layout->warps = 1;
    for (int axis = 0; axis < 3; axis++) {
        bool is_last = axis == 2 || (size[2] == 1 && (axis == 1 || size[1] == 1));
        uint32_t side = is_last ? lanes : MIN(lanes, next_power_of_two(size[axis]));
        unmoved &= is_last || size[axis] % side == 0;
        size[axis] = round_up(size[axis], side);
        layout->warp[axis] = side;
        layout->warps *= size[axis] / side;
        lanes /= side;
    }
    return unmoved;
}

Layout choose_layout(const Assumptions *assume, Traits traits, Tuning tuning)
{
    const uint32_t *block = assume->block;
    if (!block[0])
        return (Layout){.span = 1, .lanes = WARP_SIZE, .warps = MAX_BLOCK_WARPS, .run = WARP_SIZE};
    uint32_t span = choose_span(assume, traits, tuning);
    Layout plain = {
        .block = {block[0], block[1], block[2]},
        .span = span,
        .padded = {block[0] * span, block[1], block[2]},
        .warps = divide_up((uint64_t)block[0] * span * block[1] * block[2], tuning.lanes),
        .lanes = tuning.lanes,
        .run = tuning.lanes,
    };
    Layout boxed = plain;
    bool unmoved = pad_to_boxes(&boxed);
    if (!unmoved && (traits.sees_lanes || plain.warps == 1 || boxed.warps > 3 * plain.warps))
        return plain;
    if (boxed.warp[0] >= SHORTEST_RUN)
        boxed.run = boxed.warp[0];
    return boxed;
}

static LLVMValueRef divide(Ir *ir, LLVMValueRef value, uint32_t divisor)
{
    if (!is_power_of_two(divisor))
        return LLVMBuildUDiv(ir->builder, value, ir_i32(ir, divisor), "");
    return divisor == 1 ? value
                        : LLVMBuildLShr(ir->builder, value, ir_i32(ir, __builtin_ctz(divisor)), "");
}

static LLVMValueRef modulo(Ir *ir, LLVMValueRef value, uint32_t divisor)
{
    if (!is_power_of_two(divisor))
        return LLVMBuildURem(ir->builder, value, ir_i32(ir, divisor), "");
    return divisor == 1 ? ir_i32(ir, 0)
                        : LLVMBuildAnd(ir->builder, value, ir_i32(ir, divisor - 1), "");
}

/* The coordinate along `axis` of item `number` in a box of `sides`. The last one has no bound. */
static LLVMValueRef coordinate(Ir *ir, LLVMValueRef number, const uint32_t sides[3], int axis)
{
    uint32_t before = (axis > 0 ? sides[0] : 1) * (axis > 1 ? sides[1] : 1);
    LLVMValueRef quotient = divide(ir, number, before);
    return axis == 2 && sides[2] > 1 ? quotient : modulo(ir, quotient, sides[axis]);
}

static LLVMValueRef multiply_add(Ir *ir, LLVMValueRef a, uint32_t factor, LLVMValueRef b)
{
    if (LLVMIsNull(a))
        return b;
    LLVMValueRef product =
        factor == 1 ? a : LLVMBuildNSWMul(ir->builder, a, ir_i32(ir, factor), "");
    return LLVMIsNull(b) ? product : LLVMBuildNSWAdd(ir->builder, product, b, "");
}

/* A lane's place in the padded span, and whether a thread lives there. */
typedef struct Position {
    LLVMValueRef axes[3], exists;
} Position;

static void require_below(Ir *ir, Position *position, LLVMValueRef value, LLVMValueRef limit)
{
    LLVMValueRef below = LLVMBuildICmp(ir->builder, LLVMIntULT, value, limit, "exists");
    position->exists =
        position->exists ? LLVMBuildAnd(ir->builder, position->exists, below, "exists") : below;
}

static Position position_in_order(Ir *ir, const Layout *layout, LLVMValueRef warp,
                                  LLVMValueRef lane)
{
    Position position = {0};
    LLVMValueRef thread = multiply_add(ir, warp, layout->lanes, lane);
    uint32_t threads = layout->padded[0] * layout->padded[1] * layout->padded[2];
    for (int axis = 0; axis < 3; axis++)
        position.axes[axis] = coordinate(ir, thread, layout->padded, axis);
    if (threads % layout->lanes)
        require_below(ir, &position, thread, ir_i32(ir, threads));
    return position;
}

static Position position_in_any_shape(Ir *ir, LLVMValueRef warp, LLVMValueRef lane)
{
    Position position = {0};
    LLVMValueRef rest = multiply_add(ir, warp, WARP_SIZE, lane);
    for (int axis = 0; axis < 2; axis++) {
        LLVMValueRef side = builtin_call(ir, BUILTIN_BLOCK_DIM_X + axis, NULL);
        position.axes[axis] = LLVMBuildURem(ir->builder, rest, side, "");
        rest = LLVMBuildUDiv(ir->builder, rest, side, "");
    }
    position.axes[2] = rest;
    require_below(ir, &position, rest, builtin_call(ir, BUILTIN_BLOCK_DIM_Z, NULL));
    return position;
}

static Position position_in_box(Ir *ir, const Layout *layout, LLVMValueRef warp, LLVMValueRef lane)
{
    Position position = {0};
    uint32_t warps[3];
    for (int axis = 0; axis < 3; axis++)
        warps[axis] = layout->padded[axis] / layout->warp[axis];
    for (int axis = 0; axis < 3; axis++) {
        LLVMValueRef corner = coordinate(ir, warp, warps, axis);
        position.axes[axis] =
            multiply_add(ir, corner, layout->warp[axis], coordinate(ir, lane, layout->warp, axis));
        if (layout->padded[axis] != layout->block[axis] && (axis || layout->span == 1))
            require_below(ir, &position, position.axes[axis], ir_i32(ir, layout->block[axis]));
    }
    return position;
}

static Position find_position(Ir *ir, const Layout *layout)
{
    LLVMValueRef warp =
        layout->warps == 1 ? ir_i32(ir, 0) : pseudo_call(ir, PSEUDO_WARP, ir->i32, NULL, 0);
    LLVMValueRef lane = builtin_call(ir, BUILTIN_LANE, NULL);
    if (!layout->block[0])
        return position_in_any_shape(ir, warp, lane);
    Position position = layout->warp[0] ? position_in_box(ir, layout, warp, lane)
                                        : position_in_order(ir, layout, warp, lane);
    if (layout->span > 1) {
        LLVMValueRef blocks = pseudo_call(ir, PSEUDO_SPAN, ir->i32, NULL, 0);
        require_below(ir, &position, position.axes[0],
                      multiply_add(ir, blocks, layout->block[0], ir_i32(ir, 0)));
    }
    return position;
}

/* In a span, x counts on through the blocks. Rows of whole warps keep the block's index uniform. */
static void split_span(Ir *ir, const Layout *layout, LLVMValueRef *thread_x, LLVMValueRef *block_x)
{
    uint32_t width = layout->block[0];
    LLVMValueRef x = *thread_x, block = divide(ir, x, width);
    *thread_x = modulo(ir, x, width);
    if (!is_power_of_two(width)) {
        block = divide(ir, divide(ir, x, layout->lanes), width / layout->lanes);
        *thread_x = LLVMBuildSub(ir->builder, x, multiply_add(ir, block, width, ir_i32(ir, 0)), "");
    }
    *block_x = LLVMBuildNSWAdd(ir->builder, builtin_call(ir, BUILTIN_BLOCK_X, NULL), block, "");
}

static void return_unless(Ir *ir, LLVMValueRef condition, LLVMValueRef before)
{
    LLVMBasicBlockRef body = LLVMGetInstructionParent(before);
    LLVMBasicBlockRef head = ir_split_before(ir, before, "thread");
    LLVMBasicBlockRef absent =
        LLVMAppendBasicBlockInContext(ir->context, LLVMGetBasicBlockParent(body), "no.thread");
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(head);
    LLVMSetCurrentDebugLocation2(ir->builder, NULL);
    LLVMBuildCondBr(ir->builder, condition, body, absent);
    LLVMInstructionEraseFromParent(branch);
    LLVMPositionBuilderAtEnd(ir->builder, absent);
    LLVMBuildRetVoid(ir->builder);
}

static void replace_indices(LLVMValueRef function, LLVMValueRef first, LLVMValueRef *values)
{
    bool past_prologue = false;
    EACH_BLOCK (block, function)
        EACH_INSTRUCTION (instruction, block) {
            past_prologue |= instruction == first;
            Builtin builtin = builtin_of(instruction);
            if (past_prologue && values[builtin])
                LLVMReplaceAllUsesWith(instruction, values[builtin]);
        }
}

static void apply_to_function(Ir *ir, LLVMValueRef function, const Layout *layout, bool is_kernel)
{
    static const char *const names[] = {"thread.x", "thread.y", "thread.z"};
    LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
    LLVMPositionBuilderBefore(ir->builder, first);
    LLVMSetCurrentDebugLocation2(ir->builder, NULL);
    Position position = find_position(ir, layout);
    LLVMValueRef values[BUILTIN_COUNT] = {0};
    if (layout->span > 1)
        split_span(ir, layout, &position.axes[0], &values[BUILTIN_BLOCK_X]);
    for (int axis = 0; axis < 3; axis++) {
        values[BUILTIN_THREAD_X + axis] =
            layout->block[axis] == 1 ? ir_i32(ir, 0) : position.axes[axis];
        if (LLVMIsAInstruction(position.axes[axis]))
            ir_set_name(position.axes[axis], names[axis]);
    }
    replace_indices(function, first, values);
    if (is_kernel && position.exists)
        return_unless(ir, position.exists, first);
}

void apply_layout(Ir *ir, LLVMValueRef kernel, const Layout *layout)
{
    EACH_FUNCTION (function, ir->module)
        if (!LLVMIsDeclaration(function))
            apply_to_function(ir, function, layout, function == kernel);
}
