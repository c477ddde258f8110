/* emitter.h: what the parts of the vectorizer share.
 *
 * A scalar value takes the form that its shape allows: one scalar, the first lane of each run, or a
 * vector. Any form can be had as a vector. Values pass between blocks through variables, so a block
 * can be written twice, or skipped, with no thought for phis; promote.h puts those back.
 *
 * Code runs only while at least one lane is active, so uniform code needs no mask. Idle lanes hold
 * any value, but never one that traps or steers a branch. */
#ifndef JIT_SIMD_EMIT_EMITTER_H
#define JIT_SIMD_EMIT_EMITTER_H

#include "jit/builtins.h"
#include "jit/simd/analyze/instructions.h"
#include "jit/simd/emit/emit.h"
#include "support/common.h"

enum { MAX_RUNS = 8, MAX_REGISTERS = 8 };

typedef struct Form {
    LLVMValueRef parts[MAX_RUNS];
} Form;

typedef struct Emitter {
    Output *out;
    Ir *ir;
    LLVMBuilderRef builder;
    Arena *arena;
    const Target *target;
    bool hot;
    Analysis *analysis;
    unsigned lanes, run;
    LLVMValueRef mask; /* a vector of i1: the active lanes */
    bool full;         /* all of them are */
    unsigned visit;    /* counts the blocks written */
    unsigned scratch_used;
    bool rarely; /* the rest of this instruction seldom runs, so it should be short */
    Map values;
    Map groups; /* of accesses that are written together, by member */
    LLVMValueRef result;
} Emitter;

/* values.c */
unsigned part_count(const Emitter *e, const Shape *shape);
LLVMTypeRef part_type(const Emitter *e, const Shape *shape, LLVMTypeRef type);
void define(Emitter *e, LLVMValueRef value, Form form);
/* `result` is a scalar, or a vector, as the value's shape asks. */
void define_as(Emitter *e, LLVMValueRef value, LLVMValueRef result);
/* The value in the form of `shape`, which must be true of it, though its own shape may differ. */
Form form_of(Emitter *e, LLVMValueRef value, const Shape *shape);
/* Such a value has no form: each use makes what it needs from the operands. That is so for an
 * address that may wrap, and for tests and clamps of indices, whose vectors only a rare path wants.
 */
bool is_made_on_demand(Emitter *e, LLVMValueRef value);
LLVMValueRef scalar_of(Emitter *e, LLVMValueRef uniform);
LLVMValueRef vector_of(Emitter *e, LLVMValueRef value);
/* A scalar if the value is uniform, else a vector. */
LLVMValueRef narrowest_of(Emitter *e, LLVMValueRef value);
/* What a value that does not vary holds in `lane`, an i32 that names a lane of `run`. */
LLVMValueRef lane_of(Emitter *e, LLVMValueRef value, unsigned run, LLVMValueRef lane);
LLVMValueRef offset_of_lane(Emitter *e, const Shape *shape, LLVMTypeRef type, unsigned run,
                            LLVMValueRef lane);

/* vectors.c */
LLVMTypeRef warp_type(const Emitter *e, LLVMTypeRef element);
LLVMValueRef splat(Emitter *e, LLVMValueRef scalar, unsigned lanes);
LLVMValueRef constant_vector(LLVMTypeRef element, const int64_t *values, unsigned count);
/* A negative index leaves the lane undefined. `second` may be NULL. */
LLVMValueRef shuffle(Emitter *e, LLVMValueRef first, LLVMValueRef second, const int *indices,
                     unsigned count);
LLVMValueRef slice(Emitter *e, LLVMValueRef vector, unsigned first, unsigned count);
/* `count` is a power of two. Uses up `pieces`. */
LLVMValueRef concatenate(Emitter *e, LLVMValueRef *pieces, unsigned count);
LLVMValueRef mask_to_bits(Emitter *e, LLVMValueRef mask);
LLVMValueRef bits_to_mask(Emitter *e, LLVMValueRef bits);
LLVMValueRef every_bit(Emitter *e);
LLVMValueRef active_bits(Emitter *e);
LLVMValueRef any_lane(Emitter *e, LLVMValueRef mask);
LLVMValueRef all_lanes(Emitter *e, LLVMValueRef mask);
/* Each active lane of `value`, and `otherwise` in the rest. */
LLVMValueRef where_active(Emitter *e, LLVMValueRef value, LLVMValueRef otherwise);
LLVMValueRef lowest_bit(Emitter *e, LLVMValueRef bits);
/* The first active lane of the `count` from `first` on; one of them if none is. */
LLVMValueRef first_active(Emitter *e, unsigned first, unsigned count);

/* lanes.c: work that takes one lane at a time. */
typedef struct LaneLoop {
    LLVMValueRef lane, counter;
    bool counts;   /* through all the lanes, not through a set of bits */
    unsigned step; /* a loop that counts may do several lanes a turn */
} LaneLoop;
/* The bits are not 0. The body goes between the two calls. */
LaneLoop lanes_begin(Emitter *e, LLVMValueRef bits);
void lanes_end(Emitter *e, LaneLoop loop);
/* A buffer that lasts until the end of the instruction. */
LLVMValueRef scratch(Emitter *e);
LLVMValueRef spill(Emitter *e, LLVMValueRef vector);
LLVMValueRef reload(Emitter *e, LLVMValueRef buffer, LLVMTypeRef element);
LLVMValueRef load_lane(Emitter *e, LLVMValueRef buffer, LLVMTypeRef type, LLVMValueRef lane);
void store_lane(Emitter *e, LLVMValueRef value, LLVMValueRef buffer, LLVMValueRef lane);
/* Runs a copy of the instruction for each active lane, in order. Returns the results, if any. */
LLVMValueRef emit_lane_by_lane(Emitter *e, LLVMValueRef instruction);

/* A choice at run time inside one scalar block. Each arm may give a value. */
typedef struct Choice {
    LLVMBasicBlockRef otherwise, done, from;
    LLVMValueRef value;
} Choice;
Choice choice_begin(Emitter *e, LLVMValueRef condition, const char *name);
void choice_otherwise(Emitter *e, Choice *choice, LLVMValueRef value);
LLVMValueRef choice_end(Emitter *e, Choice *choice, LLVMValueRef value);

/* compute.c */
void emit_computation(Emitter *e, LLVMValueRef instruction);
/* The computation on other operands, scalars or vectors, without the flags that promise no
 * overflow and the like, since not every lane keeps those promises. */
LLVMValueRef recompute(Emitter *e, LLVMValueRef instruction, LLVMValueRef *operands);
/* A copy of the instruction, flags and all, on other operands. */
LLVMValueRef copy_with(Emitter *e, LLVMValueRef instruction, const LLVMValueRef *operands);

/* divide.c: the divisions and remainders that LLVM would do badly, or that an idle lane could trap
 * on. */
bool is_hard_division(const Emitter *e, LLVMValueRef instruction);
LLVMValueRef emit_division(Emitter *e, LLVMValueRef division);

/* root.c: the square roots, and their inverses, that tune/roots.c chose. */
bool is_root_by_newton(const Emitter *e, LLVMValueRef instruction);
LLVMValueRef emit_root_by_newton(Emitter *e, LLVMValueRef instruction);

/* conditions.c: two i1 that, if true, promise that a condition holds in all lanes, or in none. */
typedef struct Verdict {
    LLVMValueRef all, none;
    bool from_indices; /* so it is likely that one of them is true */
} Verdict;
Verdict judge_condition(Emitter *e, LLVMValueRef condition);

/* instruction.c */
void emit_instruction(Emitter *e, LLVMValueRef instruction);
LLVMValueRef launch_field(Emitter *e, size_t offset, LLVMTypeRef type);

/* warp.c */
void emit_warp_operation(Emitter *e, LLVMValueRef call, Builtin builtin);
/* Stops the kernel if the operation names any of `others`, who wait for their own in another arm.
 */
void refuse_absent_partners(Emitter *e, LLVMValueRef call, LLVMValueRef others);

/* permute.c: for vectors of i32. */
/* Each lane takes the value of the lane that it names. */
LLVMValueRef permute(Emitter *e, LLVMValueRef values, LLVMValueRef sources);
/* The same within one register, which must have at least 8 lanes. */
LLVMValueRef permute_register(Emitter *e, LLVMValueRef values, LLVMValueRef sources);
unsigned register_lanes(const Emitter *e);

/* slots.c */
void emit_slot_call(Emitter *e, LLVMValueRef call);

#endif
