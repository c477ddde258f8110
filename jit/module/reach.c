/* reach.c: summarizes each function once, then walks the summaries from each kernel.
 * A call through a pointer may reach any function of its type whose address is taken. */
#include "jit/module/reach.h"

#include "jit/module/names.h"
#include "jit/module/polls.h"

typedef struct Summary {
    Values callees, shared;
    VEC(LLVMTypeRef) indirect_types;
    uint64_t local_bytes;
} Summary;

struct CallGraph {
    Loader *loader;
    Arena *arena;
    Values address_taken;
    Map summaries;
    Map polling;
    Map checked; /* the declarations that have been looked up */
};

bool is_direct_call(LLVMUseRef use)
{
    LLVMValueRef call = LLVMIsACallInst(LLVMGetUser(use));
    return call && use == LLVMGetOperandUse(call, LLVMGetNumOperands(call) - 1) &&
           LLVMGetCalledFunctionType(call) == LLVMGlobalGetValueType(LLVMGetUsedValue(use));
}

bool is_address_taken(LLVMValueRef function)
{
    EACH_USE (use, function)
        if (!is_direct_call(use))
            return true;
    return false;
}

CallGraph *call_graph_create(Loader *loader)
{
    CallGraph *graph = ARENA_NEW(&loader->scratch, CallGraph);
    *graph = (CallGraph){.loader = loader, .arena = &loader->scratch};
    graph->polling = polls_find(graph->arena, loader->ir.module);
    EACH_FUNCTION (function, loader->ir.module) {
        bool exists =
            !LLVMIsDeclaration(function) || is_provided(function, loader->input->services);
        if (exists && !is_kernel(function) && is_address_taken(function))
            VEC_PUSH(graph->arena, graph->address_taken, function);
    }
    return graph;
}

static void check_defined(CallGraph *graph, LLVMValueRef global, LLVMValueRef user)
{
    if (!LLVMIsDeclaration(global) || map_get(&graph->checked, global))
        return;
    map_put(graph->arena, &graph->checked, global, global);
    bool is_function = LLVMIsAFunction(global);
    if (is_function && is_provided(global, graph->loader->input->services))
        return;
    diag_error(graph->loader->diag, ir_place(user), "device code %s '%s', which is not defined",
               is_function ? "calls" : "uses", name_demangled(graph->arena, ir_name(global)));
}

static void note_constant(CallGraph *graph, Summary *summary, LLVMValueRef value, LLVMValueRef user)
{
    if (LLVMIsAGlobalVariable(value)) {
        if (is_shared(value))
            VEC_PUSH(graph->arena, summary->shared, value);
        else if (LLVMGetLinkage(value) != LLVMExternalWeakLinkage)
            check_defined(graph, value, user);
    } else if (LLVMIsAFunction(value)) {
        check_defined(graph, value, user);
    } else if (LLVMIsAConstant(value) && !LLVMIsAGlobalValue(value)) {
        for (int i = 0; i < LLVMGetNumOperands(value); i++)
            note_constant(graph, summary, LLVMGetOperand(value, i), user);
    }
}

static void note_call(CallGraph *graph, Summary *summary, LLVMValueRef call)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    while (LLVMIsAGlobalAlias(callee))
        callee = LLVMAliasGetAliasee(callee);
    if (LLVMIsAFunction(callee)) {
        check_defined(graph, callee, call);
        VEC_PUSH(graph->arena, summary->callees, callee);
    } else if (!LLVMIsAInlineAsm(callee)) {
        VEC_PUSH(graph->arena, summary->indirect_types, LLVMGetCalledFunctionType(call));
    }
}

static const Summary *summary_of(CallGraph *graph, LLVMValueRef function)
{
    Summary *summary = map_get(&graph->summaries, function);
    if (summary)
        return summary;
    summary = ARENA_NEW(graph->arena, Summary);
    map_put(graph->arena, &graph->summaries, function, summary);
    EACH_BLOCK (block, function) {
        EACH_INSTRUCTION (instruction, block) {
            for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
                note_constant(graph, summary, LLVMGetOperand(instruction, i), instruction);
            if (LLVMIsACallInst(instruction))
                note_call(graph, summary, instruction);
            LLVMTypeRef local =
                LLVMIsAAllocaInst(instruction) ? LLVMGetAllocatedType(instruction) : NULL;
            if (local && LLVMGetTypeKind(local) == LLVMArrayTypeKind)
                summary->local_bytes += ir_size_of(&graph->loader->ir, local);
        }
    }
    return summary;
}

typedef struct Walk {
    Arena *arena;
    Values pending;
    Map seen; /* functions, variables and the types of indirect calls */
} Walk;

static bool is_new(Walk *walk, void *item)
{
    bool seen = map_get(&walk->seen, item);
    map_put(walk->arena, &walk->seen, item, item);
    return !seen;
}

static void visit(Walk *walk, LLVMValueRef function)
{
    if (is_new(walk, function))
        VEC_PUSH(walk->arena, walk->pending, function);
}

static void visit_all_of_type(CallGraph *graph, Walk *walk, LLVMTypeRef type, Reach *reach)
{
    VEC_EACH (function, graph->address_taken) {
        if (LLVMGlobalGetValueType(*function) == type) {
            VEC_PUSH(graph->arena, reach->indirect_callees, *function);
            visit(walk, *function);
        }
    }
}

Reach call_graph_reach(CallGraph *graph, LLVMValueRef kernel)
{
    Reach reach = {0};
    Walk walk = {.arena = graph->arena};
    visit(&walk, kernel);
    while (walk.pending.count) {
        LLVMValueRef function = VEC_POP(walk.pending);
        const Summary *summary = summary_of(graph, function);
        reach.syncs_grid |= text_equal(ir_name(function), GRID_SYNC_FUNCTION);
        reach.polls |= map_get(&graph->polling, function) != NULL;
        reach.local_bytes += summary->local_bytes;
        VEC_EACH (variable, summary->shared)
            if (is_new(&walk, *variable))
                VEC_PUSH(graph->arena, reach.shared, *variable);
        VEC_EACH (callee, summary->callees)
            visit(&walk, *callee);
        VEC_EACH (type, summary->indirect_types)
            if (is_new(&walk, *type))
                visit_all_of_type(graph, &walk, *type, &reach);
    }
    return reach;
}
