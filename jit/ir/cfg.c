/* cfg.c: builds the graph in reverse postorder, finds dominators (Cooper, Harvey and Kennedy,
 * "A Simple, Fast Dominance Algorithm") and loops, and then renumbers it.
 * Nothing recurses, since a generated kernel can be tens of thousands of blocks deep. */
#include "jit/ir/cfg.h"

Node *cfg_node(const Cfg *cfg, LLVMBasicBlockRef block)
{
    return map_get(&cfg->by_block, block);
}

Node *cfg_node_of(const Cfg *cfg, LLVMValueRef instruction)
{
    return cfg_node(cfg, LLVMGetInstructionParent(instruction));
}

bool cfg_dominates(const Node *dominator, const Node *node)
{
    return node->tree_index - dominator->tree_index < dominator->tree_size;
}

static int by_index(const void *a, const void *b)
{
    return (int)(*(Node *const *)a)->index - (int)(*(Node *const *)b)->index;
}

void cfg_sort(Nodes *nodes)
{
    if (nodes->count)
        qsort(nodes->items, nodes->count, sizeof(Node *), by_index);
}

bool loop_contains(const Loop *loop, const Node *node)
{
    const Loop *inner = node->loop;
    while (inner && inner != loop)
        inner = inner->parent;
    return inner == loop;
}

typedef struct Visit {
    Node *node;
    unsigned successors_left;
} Visit;

static Visit discover(Arena *arena, Cfg *cfg, LLVMBasicBlockRef block)
{
    Node *node = ARENA_NEW(arena, Node);
    node->block = block;
    map_put(arena, &cfg->by_block, block, node);
    return (Visit){node, LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(block))};
}

/* Successors are visited last first, which puts a `then` before its `else`. */
static void number_in_reverse_postorder(Arena *arena, Cfg *cfg)
{
    unsigned total = LLVMCountBasicBlocks(cfg->function);
    Node **end = ARENA_ARRAY(arena, Node *, total) + total;
    VEC(Visit) stack = {0};
    VEC_PUSH(arena, stack, discover(arena, cfg, LLVMGetEntryBasicBlock(cfg->function)));
    for (cfg->nodes = end; stack.count;) {
        Visit *top = &VEC_LAST(stack);
        if (!top->successors_left) {
            *--cfg->nodes = VEC_POP(stack).node;
            continue;
        }
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(top->node->block);
        LLVMBasicBlockRef next = LLVMGetSuccessor(terminator, --top->successors_left);
        if (!cfg_node(cfg, next))
            VEC_PUSH(arena, stack, discover(arena, cfg, next));
    }
    cfg->count = end - cfg->nodes;
    for (unsigned i = 0; i < cfg->count; i++)
        cfg->nodes[i]->index = i;
}

static void add_edges(Arena *arena, const Cfg *cfg, Node *node)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(node->block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
        Node *next = cfg_node(cfg, LLVMGetSuccessor(terminator, i));
        VEC_PUSH(arena, node->successors, next);
        VEC_PUSH(arena, next->predecessors, node);
    }
}

static Node *common_dominator(Node *a, Node *b)
{
    while (a != b) {
        if (a->index > b->index)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return a;
}

static void find_dominators(Cfg *cfg)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (unsigned i = 1; i < cfg->count; i++) {
            Node *node = cfg->nodes[i], *found = NULL;
            VEC_EACH (from, node->predecessors)
                if ((*from)->dominator || (*from)->index == 0)
                    found = found ? common_dominator(found, *from) : *from;
            changed |= found != node->dominator;
            node->dominator = found;
        }
    }
}

static void number_dominator_tree(Arena *arena, const Cfg *cfg)
{
    for (unsigned i = cfg->count; i-- > 0;) {
        Node *node = cfg->nodes[i];
        node->tree_size++;
        if (node->dominator)
            node->dominator->tree_size += node->tree_size;
    }
    unsigned *taken = ARENA_ARRAY(arena, unsigned, cfg->count); /* by the children so far */
    for (unsigned i = 1; i < cfg->count; i++) {
        Node *node = cfg->nodes[i];
        node->tree_index = node->dominator->tree_index + 1 + taken[node->dominator->index];
        taken[node->dominator->index] += node->tree_size;
    }
}

/* Walks back from the latches. Inner loops are known already, and are stepped over whole. */
static void find_loop(Arena *arena, Node *header)
{
    Nodes work = {0};
    VEC_EACH (from, header->predecessors)
        if (cfg_dominates(header, *from))
            VEC_PUSH(arena, work, *from);
    if (!work.count)
        return;
    Loop *loop = header->loop = ARENA_NEW(arena, Loop);
    loop->header = header;
    while (work.count) {
        Node *node = VEC_POP(work);
        Loop *outermost = node->loop;
        while (outermost && outermost->parent)
            outermost = outermost->parent;
        if (outermost == loop)
            continue;
        if (outermost) {
            outermost->parent = loop;
            node = outermost->header;
        } else {
            node->loop = loop;
        }
        VEC_EACH (from, node->predecessors)
            VEC_PUSH(arena, work, *from);
    }
}

/* Preorder over the tree of anchors, with siblings in reverse postorder. */
static void renumber(Arena *arena, Cfg *cfg)
{
    Nodes *children = ARENA_ARRAY(arena, Nodes, cfg->count), stack = {0};
    for (unsigned i = cfg->count - 1; i > 0; i--) {
        Node *node = cfg->nodes[i];
        node->anchor = node->dominator;
        while (!loop_contains(node->anchor->loop, node))
            node->anchor = node->anchor->loop->header->dominator;
        VEC_PUSH(arena, children[node->anchor->index], node);
    }
    VEC_PUSH(arena, stack, cfg->nodes[0]);
    for (unsigned next = 0; stack.count; next++) {
        Node *node = VEC_POP(stack);
        VEC_EACH (child, children[node->index])
            VEC_PUSH(arena, stack, *child);
        node->index = next;
        cfg->nodes[next] = node;
        for (Loop *loop = node->loop; loop; loop = loop->parent)
            loop->last = node;
    }
}

Cfg *cfg_build(Arena *arena, LLVMValueRef function)
{
    Cfg *cfg = ARENA_NEW(arena, Cfg);
    cfg->function = function;
    number_in_reverse_postorder(arena, cfg);
    for (unsigned i = 0; i < cfg->count; i++)
        add_edges(arena, cfg, cfg->nodes[i]);
    find_dominators(cfg);
    number_dominator_tree(arena, cfg);
    for (unsigned i = cfg->count; i-- > 0;)
        find_loop(arena, cfg->nodes[i]);
    renumber(arena, cfg);
    return cfg;
}
