/* promote.c: each load looks backward for the stores that reach it, and leaves a phi wherever paths
 * join (Braun and others, "Simple and Efficient Construction of SSA Form", CC 2013). */
#include "jit/ir/promote.h"

#include "jit/ir/cfg.h"

typedef struct Variable {
    LLVMValueRef alloca;
    Values last_stores; /* one for each block that has any */
    Values first_loads; /* those that no store comes before in their block */
} Variable;

/* What is known at one block of the variable that is being promoted. */
typedef struct Known {
    const Variable *stored, *entered; /* whether each of the two below is of that variable */
    LLVMValueRef at_end, at_start;
} Known;

typedef struct Promoter {
    Arena arena;
    Ir *ir;
    const Cfg *cfg;
    Map variables; /* by alloca */
    Map sources;   /* a load to the value that it reads, which may be another load */
    Values loads, stores, open_phis;
    Known *known; /* by Node.index */
} Promoter;

static bool is_promotable(LLVMValueRef alloca)
{
    LLVMTypeRef type = LLVMGetAllocatedType(alloca);
    EACH_USE (use, alloca) {
        LLVMValueRef user = LLVMGetUser(use);
        bool is_store = ir_opcode(user) == LLVMStore && LLVMGetOperand(user, 0) != alloca;
        if ((!is_store && ir_opcode(user) != LLVMLoad) || LLVMGetVolatile(user) ||
            LLVMTypeOf(is_store ? LLVMGetOperand(user, 0) : user) != type)
            return false;
    }
    return true;
}

static void note_access(Promoter *p, LLVMValueRef access)
{
    bool is_store = ir_opcode(access) == LLVMStore;
    Variable *variable = map_get(&p->variables, LLVMGetOperand(access, is_store));
    if (!variable)
        return;
    Values *stores = &variable->last_stores;
    bool stored_here = stores->count && LLVMGetInstructionParent(VEC_LAST(*stores)) ==
                                            LLVMGetInstructionParent(access);
    VEC_PUSH(&p->arena, *(is_store ? &p->stores : &p->loads), access);
    if (is_store) {
        stores->count -= stored_here;
        VEC_PUSH(&p->arena, *stores, access);
    } else if (stored_here) {
        map_put(&p->arena, &p->sources, access, LLVMGetOperand(VEC_LAST(*stores), 0));
    } else {
        VEC_PUSH(&p->arena, variable->first_loads, access);
    }
}

static LLVMValueRef value_at_join(Promoter *p, const Variable *variable, const Node *node)
{
    LLVMTypeRef type = LLVMGetAllocatedType(variable->alloca);
    if (!node->predecessors.count)
        return LLVMGetUndef(type);
    LLVMPositionBuilderBefore(p->ir->builder, LLVMGetFirstInstruction(node->block));
    LLVMSetCurrentDebugLocation2(p->ir->builder, NULL);
    VEC_PUSH(&p->arena, p->open_phis,
             LLVMBuildPhi(p->ir->builder, type, ir_name(variable->alloca)));
    return VEC_LAST(p->open_phis);
}

static LLVMValueRef value_at_start(Promoter *p, const Variable *variable, const Node *node)
{
    const Node *top = node;
    while (p->known[top->index].entered != variable && top->predecessors.count == 1 &&
           p->known[top->predecessors.items[0]->index].stored != variable)
        top = top->predecessors.items[0];
    LLVMValueRef value = p->known[top->index].at_start;
    if (p->known[top->index].entered != variable)
        value = top->predecessors.count == 1 ? p->known[top->predecessors.items[0]->index].at_end
                                             : value_at_join(p, variable, top);
    for (;; node = node->predecessors.items[0]) {
        p->known[node->index].entered = variable;
        p->known[node->index].at_start = value;
        if (node == top)
            return value;
    }
}

static void close_phi(Promoter *p, const Variable *variable, LLVMValueRef phi)
{
    VEC_EACH (from, cfg_node_of(p->cfg, phi)->predecessors) {
        const Known *known = &p->known[(*from)->index];
        LLVMValueRef value =
            known->stored == variable ? known->at_end : value_at_start(p, variable, *from);
        LLVMAddIncoming(phi, &value, &(*from)->block, 1);
    }
}

static void find_sources(Promoter *p, const Variable *variable)
{
    const Node *home = NULL;
    VEC_EACH (store, variable->last_stores) {
        home = cfg_node_of(p->cfg, *store);
        p->known[home->index].stored = variable;
        p->known[home->index].at_end = LLVMGetOperand(*store, 0);
    }
    VEC_EACH (load, variable->first_loads) {
        const Node *node = cfg_node_of(p->cfg, *load);
        bool has_one_source =
            variable->last_stores.count == 1 && home != node && cfg_dominates(home, node);
        map_put(&p->arena, &p->sources, *load,
                has_one_source ? p->known[home->index].at_end : value_at_start(p, variable, node));
    }
    while (p->open_phis.count)
        close_phi(p, variable, VEC_POP(p->open_phis));
}

/* A load's source is earlier in the order of the blocks, so it has been resolved already. */
static void replace_loads(Promoter *p)
{
    VEC_EACH (load, p->loads) {
        LLVMValueRef source = map_get(&p->sources, *load), further = map_get(&p->sources, source);
        map_put(&p->arena, &p->sources, *load, further ? further : source);
        LLVMReplaceAllUsesWith(*load, further ? further : source);
    }
    VEC_EACH (store, p->stores)
        LLVMInstructionEraseFromParent(*store);
    VEC_EACH (load, p->loads)
        LLVMInstructionEraseFromParent(*load);
}

void promote_variables(Ir *ir, LLVMValueRef function)
{
    Promoter p = {.ir = ir};
    VEC(Variable *) variables = {0};
    p.cfg = cfg_build(&p.arena, function);
    p.known = ARENA_ARRAY(&p.arena, Known, p.cfg->count);
    EACH_INSTRUCTION (alloca, LLVMGetEntryBasicBlock(function))
        if (LLVMIsAAllocaInst(alloca) && is_promotable(alloca)) {
            VEC_PUSH(&p.arena, variables,
                     arena_copy(&p.arena, &(Variable){.alloca = alloca}, sizeof(Variable)));
            map_put(&p.arena, &p.variables, alloca, VEC_LAST(variables));
        }
    for (unsigned i = 0; i < p.cfg->count; i++)
        EACH_INSTRUCTION (instruction, p.cfg->nodes[i]->block)
            if (ir_opcode(instruction) == LLVMLoad || ir_opcode(instruction) == LLVMStore)
                note_access(&p, instruction);
    VEC_EACH (variable, variables)
        find_sources(&p, *variable);
    replace_loads(&p);
    VEC_EACH (variable, variables)
        LLVMInstructionEraseFromParent((*variable)->alloca);
    arena_free(&p.arena);
}
