/* instrumenter.h: what the parts of the instrumenter share.
 *
 *   marks.c       finds the source's accesses, and keeps them whole while variables become values
 *   pointers.c    what a pointer derives from
 *   textures.c    tells the reads of a texture fetch from the program's own
 *   events.c      decides which instructions get an event
 *   guards.c      lets the checker skip an access
 *   barriers.c    which barriers lie ahead of each site
 *   work.c        counts each block's arithmetic
 *   instrument.c  puts these in order, and writes the table */
#ifndef JIT_INSTRUMENT_INSTRUMENTER_H
#define JIT_INSTRUMENT_INSTRUMENTER_H

#include "jit/instrument/instrument.h"
#include "jit/instrument/site.h"
#include "jit/ir/cfg.h"

/* An instruction that is to get an event. */
typedef struct Probe {
    LLVMValueRef instruction;
    uint32_t site;
} Probe;

typedef VEC(Probe) Probes;

struct Instrumenter {
    Unit *unit;
    Ir *ir;
    Arena *arena;
    bool is_checking;
    VEC(Site) marks; /* what is known of each marked access before it becomes a site */
    VEC(Site) sites;
    VEC(SiteWork) work;
    VEC(char) text; /* offsets into it stand in the sites until the table is written */
    StringMap text_offsets;
};

/* instrument.c */
uint32_t add_text(Instrumenter *in, const char *text);
SitePlace place_of(Instrumenter *in, LLVMValueRef instruction);
uint32_t add_site(Instrumenter *in, Site site);
/* At the builder. An operand is an integer, a pointer or NULL. */
LLVMValueRef build_event(Instrumenter *in, uint32_t site, LLVMValueRef first, LLVMValueRef second);

/* marks.c: a mark is a call that returns its first argument, the address of one access. */
void mark_accesses(Instrumenter *in);
/* NULL if the instruction is no mark. */
const Site *mark_site(const Instrumenter *in, LLVMValueRef instruction);
LLVMValueRef mark_address(LLVMValueRef mark);
LLVMValueRef mark_length(LLVMValueRef mark);
void remove_marks(Instrumenter *in);

/* pointers.c */
typedef struct Root {
    LLVMValueRef pointer; /* that the address is an offset from */
    SiteSpace space;
    uint32_t param;
    const char *name;
    /* Of a thread's variable or a literal, whose bounds the code itself can test; else 0. */
    uint64_t private_size;
} Root;

Root root_of(Instrumenter *in, LLVMValueRef address);
/* Whether the access certainly stays inside a thread's own variables. */
bool is_safely_local(const Instrumenter *in, LLVMValueRef address, LLVMValueRef length);
/* Whether the code indexes a declared array of numbers. A wider access there comes from a cast, as
 * in `*(float4 *)&tile[i]`. nvcc then trusts the cast's alignment, but clang states the array's. */
bool is_in_array_of_numbers(LLVMValueRef address);

/* Whether a function has a body that is the program's own. */
static inline bool is_watched(LLVMValueRef function)
{
    return !LLVMIsDeclaration(function) && !is_texture_fetch(function);
}

/* events.c */
void add_events(Instrumenter *in);

/* guards.c */
/* Does all that uses the mark only where `allowed` holds. Elsewhere a load gives 0. */
void guard_marked_access(Instrumenter *in, LLVMValueRef mark, LLVMValueRef allowed);
/* Leaves the builder in a new block before `instruction`, which runs only if `condition` holds. */
void build_if(Ir *ir, LLVMValueRef instruction, LLVMValueRef condition);

/* This bit stands for the barriers that got none of their own, and counts as ahead of everything.
 */
#define OTHER_BARRIERS (1ull << 63)
/* barriers.c: the probes are the kernel's own, in the order of its graph. */
void relate_to_barriers(Instrumenter *in, const Cfg *cfg, Probes probes);
/* Comes after that, and only if no other function has any access. */
void find_undisturbed_loads(Instrumenter *in, const Cfg *cfg, Probes probes);

/* work.c */
void count_work(Instrumenter *in);

#endif
