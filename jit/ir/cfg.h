/* cfg.h: a function's reachable blocks, with their dominators and natural loops, which LLVM's C API
 * does not offer. It is a snapshot: change an edge and it is out of date.
 *
 * Blocks are numbered so that every edge but a back edge goes forward, the blocks of a loop are
 * consecutive with the header first, and so are the blocks anchored below any one block. */
#ifndef JIT_IR_CFG_H
#define JIT_IR_CFG_H

#include "jit/ir/ir.h"
#include "support/map.h"

typedef struct Node Node;
typedef VEC(Node *) Nodes;

typedef struct Loop {
    Node *header;
    Node *last; /* the latch, if there is only one */
    struct Loop *parent;
} Loop;

struct Node {
    LLVMBasicBlockRef block;
    unsigned index;
    Nodes predecessors, successors; /* successors in the terminator's order */
    Node *dominator;                /* the nearest; NULL for the entry */
    Node *anchor;                   /* the nearest dominator outside any loop that this is not in */
    unsigned tree_index, tree_size; /* its place in a preorder of the dominator tree */
    Loop *loop;                     /* the innermost, or NULL */
};

typedef struct Cfg {
    LLVMValueRef function;
    Node **nodes;
    unsigned count;
    Map by_block;
} Cfg;

Cfg *cfg_build(Arena *arena, LLVMValueRef function);
/* NULL for a block that cannot be reached. */
Node *cfg_node(const Cfg *cfg, LLVMBasicBlockRef block);
Node *cfg_node_of(const Cfg *cfg, LLVMValueRef instruction);
bool cfg_dominates(const Node *dominator, const Node *node);
/* Puts them in the order of their indices. */
void cfg_sort(Nodes *nodes);
/* The NULL loop stands for the whole function. */
bool loop_contains(const Loop *loop, const Node *node);

#endif
