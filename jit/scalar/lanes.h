/* lanes.h: for one warp of a block of known shape, which lanes can reach each block of a function,
 * and where they can part. It only informs the choice of an engine, so it prefers a good guess to a
 * proof: it takes indices not to wrap around, and values to stay uniform after a divergent loop. */
#ifndef JIT_SCALAR_LANES_H
#define JIT_SCALAR_LANES_H

#include "jit/ir/cfg.h"

typedef struct Lanes Lanes;

Lanes *lanes_analyze(Arena *arena, const Cfg *cfg, bool is_kernel, const uint32_t block[3],
                     unsigned warp);

bool lanes_uniform(const Lanes *lanes, LLVMValueRef value);
/* The lanes that may reach a node, and those of them that may go on to its nth successor. */
uint32_t lanes_at(const Lanes *lanes, const Node *node);
uint32_t lanes_taking(const Lanes *lanes, const Node *node, unsigned successor);
/* Whether the lanes that reach a node come one at a time. */
bool lanes_alone(const Lanes *lanes, const Node *node);
/* Whether lanes that reach a node together may leave it by different edges. */
bool lanes_diverge(const Lanes *lanes, const Node *node);

/* What a node's branch or switch tests, or NULL. */
LLVMValueRef node_condition(const Node *node);
/* Whether one edge, from its dominator, is the only way into a node or into the loop it heads. */
bool node_is_arm(const Node *node);

#endif
