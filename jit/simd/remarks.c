/* remarks.c: puts the analysis into a programmer's words. */
#include "jit/simd/remarks.h"

#include "jit/builtins.h"
#include "jit/simd/analyze/detours.h"
#include "jit/simd/analyze/instructions.h"
#include "jit/simd/memory/pattern.h"
#include "jit/simd/pseudo.h"
#include "support/common.h"

static const char *const causes[] = {
    [LLVMLoad] = "a value that each lane loads for itself",
    [LLVMAtomicRMW] = "the result of an atomic",
    [LLVMAtomicCmpXchg] = "the result of an atomic",
    [LLVMCall] = "the result of a call",
    [LLVMPHI] = "a variable that lanes set on different paths",
    [LLVMICmp] = "a comparison of the thread's index",
    [LLVMMul] = "the thread's index times a factor that is known only at run time",
    [LLVMSelect] = "a choice that differs from lane to lane",
    [LLVMSExt] = "an index that may wrap around within the warp",
    [LLVMZExt] = "an index that may wrap around within the warp",
};

static const char *why_varying(Analysis *analysis, LLVMValueRef value)
{
    LLVMValueRef cause = shape_of(analysis, value)->cause;
    if (!cause)
        return "the thread's index";
    if (LLVMIsAArgument(cause))
        return "an argument of a function that is not inlined";
    LLVMOpcode opcode = ir_opcode(cause);
    const char *words = opcode < COUNT_OF(causes) ? causes[opcode] : NULL;
    if (pseudo_of(cause) == PSEUDO_RESTORE)
        return "a value that each lane keeps across a barrier";
    if (!words)
        words = "arithmetic on the thread's index that has no fixed lane pattern";
    unsigned line = ir_place(cause).line;
    return line ? arena_printf(analysis->arena, "%s (line %u)", words, line) : words;
}

static const char *describe_spacing(Analysis *analysis, LLVMValueRef access)
{
    const Shape *shape = shape_of(analysis, accessed_address(access));
    if (shape->offsets[2] - shape->offsets[1] != shape->offsets[1])
        return "is permuted: the lanes are at offsets that are known at compile time";
    return arena_printf(analysis->arena,
                        "is strided: neighbouring lanes are %lld bytes apart; it is fastest when "
                        "threadIdx.x walks neighbouring elements",
                        (long long)shape->offsets[1]);
}

static const char *describe_pattern(Analysis *analysis, LLVMValueRef access)
{
    Arena *arena = analysis->arena;
    Pattern pattern = find_pattern(analysis, access);
    unsigned pieces = pattern.piece ? analysis->rules.lanes / pattern.piece : 0;
    switch (pattern.kind) {
    case PATTERN_UNIFORM:
        return "is uniform: the whole warp uses one address";
    case PATTERN_CONTIGUOUS:
        return pieces == 1 ? "is contiguous: neighbouring lanes use neighbouring elements"
                           : arena_printf(arena, "is contiguous in %u runs of %u lanes", pieces,
                                          pattern.piece);
    case PATTERN_BROADCAST:
        return arena_printf(arena, "is uniform in each of %u runs of %u lanes", pieces,
                            pattern.piece);
    case PATTERN_SPACED:
        return describe_spacing(analysis, access);
    case PATTERN_BUTTERFLY:
        return "is contiguous but for an xor of the index, which becomes a shuffle";
    default:
        return arena_printf(arena, "is %s: its address depends on %s",
                            ir_opcode(access) == LLVMLoad ? "gathered" : "scattered",
                            why_varying(analysis, accessed_address(access)));
    }
}

static const char *describe_access(Analysis *analysis, const Node *node, LLVMValueRef access)
{
    LLVMOpcode opcode = ir_opcode(access);
    LLVMValueRef root = ir_base_pointer(accessed_address(access));
    const char *space = builtin_of(root) == BUILTIN_SHARED            ? "shared "
                        : is_private(root) || LLVMIsAAllocaInst(root) ? "local "
                                                                      : "";
    const char *verb = opcode == LLVMLoad ? "load" : opcode == LLVMStore ? "store" : "atomic";
    bool masked = analysis->flow[node->index].waiting.count > 0;
    return arena_printf(analysis->arena, "%s%s %s%s", space, verb,
                        describe_pattern(analysis, access),
                        masked ? "; it is masked when lanes have parted" : "");
}

static const char *describe_branch(Analysis *analysis, const Node *node, LLVMValueRef branch)
{
    bool ends_loop = false;
    VEC_EACH (target, node->successors)
        ends_loop |= !loop_contains(node->loop, *target);
    if (!analysis->flow[node->index].divergent)
        return ends_loop ? "loop test is uniform: the lanes that reach it leave together"
                         : "branch is uniform: the whole warp goes one way";
    return arena_printf(analysis->arena, "%s: its condition depends on %s",
                        ends_loop
                            ? "loop is divergent, and runs masked until its last lane leaves"
                            : "branch is divergent, and its arms run masked if lanes disagree",
                        why_varying(analysis, LLVMGetCondition(branch)));
}

static void add_remark(Diagnostics *remarks, LLVMValueRef instruction, const char *message)
{
    Place place = ir_place(instruction);
    VEC_EACH (old, remarks->list)
        if (old->place.line == place.line && old->place.column == place.column &&
            text_equal(old->message, message))
            return;
    if (place.line)
        diag_remark(remarks, place, "%s", message);
}

void explain(Analysis *analysis, Diagnostics *remarks)
{
    for (unsigned i = 0; i < analysis->cfg->count; i++) {
        const Node *node = analysis->cfg->nodes[i];
        EACH_INSTRUCTION (instruction, node->block) {
            LLVMValueRef address = accessed_address(instruction);
            if (address &&
                !(LLVMIsAArgument(ir_base_pointer(address)) && !analysis->rules.varying_arguments))
                add_remark(remarks, instruction, describe_access(analysis, node, instruction));
            if (LLVMIsATerminatorInst(instruction) && node->successors.count == 2)
                add_remark(remarks, instruction, describe_branch(analysis, node, instruction));
        }
    }
}
