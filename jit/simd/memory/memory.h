/* memory.h: the vectorizer's loads, stores and atomics. */
#ifndef JIT_SIMD_MEMORY_MEMORY_H
#define JIT_SIMD_MEMORY_MEMORY_H

#include "jit/simd/emit/emitter.h"
#include "jit/simd/memory/pattern.h"

/* A load or a store. The functions that write one return what it loads, or NULL. */
typedef struct Access {
    LLVMValueRef instruction, address;
    LLVMValueRef stored; /* NULL for a load */
    LLVMTypeRef type;
    unsigned size, alignment;
    const Shape *shape; /* of the address */
    Pattern pattern;
} Access;

/* access.c */
Access read_access(Emitter *e, LLVMValueRef instruction);
void emit_access(Emitter *e, LLVMValueRef instruction);
/* A plain load, or a store if there is a `value`, aligned as the access is. */
LLVMValueRef move(Emitter *e, const Access *access, LLVMValueRef address, LLVMTypeRef type,
                  LLVMValueRef value);

/* contiguous.c */
/* Where a lane's element is, or would be if the lane were active. The address must not vary. */
LLVMValueRef lane_address(Emitter *e, const Access *access, unsigned lane);
/* Moves neighbouring elements, as many as `mask` has lanes. At least one of them is active.
 * Unless can_mask says so, the mask is ignored. */
LLVMValueRef move_neighbours(Emitter *e, const Access *access, LLVMValueRef first,
                             LLVMValueRef value, LLVMValueRef mask);
/* Whether that can be done under a mask without a branch for each lane. */
bool can_mask(const Emitter *e, const Access *access);
LLVMValueRef emit_pieces(Emitter *e, const Access *access);

/* butterfly.c: for a CPU with permutes at run time. */
LLVMValueRef emit_butterfly(Emitter *e, const Access *access);

/* unrolled.c: whether the idle lanes of a spaced access, if any, are sure to have good addresses.
 */
bool may_ignore_mask(const Emitter *e, const Access *access);
/* Only where that is so. */
LLVMValueRef emit_unrolled(Emitter *e, const Access *access);

/* spaced.c: likewise. Defines the loaded value itself, as it may do other accesses too. */
void emit_spaced(Emitter *e, const Access *access);
/* Whether the instruction belongs to a group that has been begun, which has now dealt with it. */
bool continue_group(Emitter *e, LLVMValueRef instruction);

/* scattered.c: each lane's address is base + unit * index, or, with no base, the index itself. */
typedef struct Addresses {
    LLVMValueRef base, indices;
    LLVMTypeRef index_type;
    unsigned unit;
} Addresses;
Addresses find_addresses(Emitter *e, LLVMValueRef address);
/* For one index, or a vector of them. */
LLVMValueRef address_at(Emitter *e, const Addresses *addresses, LLVMValueRef index);
LLVMValueRef gather_or_scatter(Emitter *e, const Access *access);
LLVMValueRef emit_scattered(Emitter *e, const Access *access);

/* nearby.c: for addresses that vary, but are likely to rise slowly. */
LLVMValueRef load_nearby_or_gather(Emitter *e, const Access *access);

/* clamps.c: returns false, with nothing written, unless only clamps keep it from being contiguous.
 */
bool emit_clamped(Emitter *e, const Access *access, LLVMValueRef *loaded);

/* quads.c: ignores the mask. The words begin `distance` bytes from the access's own address. */
enum { QUAD = 4 };
void load_quads(Emitter *e, const Access *access, int64_t distance, LLVMValueRef words[QUAD]);
void store_quads(Emitter *e, const Access *access, int64_t distance, LLVMValueRef words[QUAD]);

/* atomics.c */
void emit_atomic(Emitter *e, LLVMValueRef instruction);
/* A cmpxchg defines only the old value. The extractvalue that follows it makes either half. */
void emit_swap_half(Emitter *e, LLVMValueRef half);
/* For one lane. Returns the old value. */
LLVMValueRef emit_scalar_atomic(Emitter *e, LLVMValueRef instruction, LLVMValueRef *operands);

#endif
