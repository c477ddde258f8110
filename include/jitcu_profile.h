/* jitcu_profile.h: what the modeled GPU would have done, as a context in JITCU_MODE_PROFILE counts
 * it. The rules at the top of jitcu.h hold here too. */
#ifndef JITCU_PROFILE_H
#define JITCU_PROFILE_H

#include "jitcu.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef enum jitcu_traffic_kind {
    JITCU_GLOBAL_LOAD, /* these two cost 32-byte sectors */
    JITCU_GLOBAL_STORE,
    JITCU_SHARED_LOAD, /* these two cost wavefronts */
    JITCU_SHARED_STORE,
    JITCU_CONSTANT_LOAD, /* costs a pass for each distinct address */
    JITCU_ATOMIC,        /* costs an operation for each lane; ideal is one for each address */
    JITCU_TEXTURE,       /* costs a fetch for each lane */
    JITCU_TRAFFIC_KINDS
} jitcu_traffic_kind;

typedef struct jitcu_traffic {
    uint64_t requests; /* one for each instruction that a warp executes */
    uint64_t cost, ideal;
    uint64_t transactions; /* of global memory; from sm_35 on, one for each sector */
} jitcu_traffic;

typedef struct jitcu_counters {
    uint64_t instructions;      /* of the IR, once for each warp */
    uint64_t lane_instructions; /* once for each active lane */
    uint64_t flops;             /* likewise; a multiply-add is two */
    uint64_t branches, divergent_branches, barriers;
    jitcu_traffic traffic[JITCU_TRAFFIC_KINDS];
} jitcu_counters;

/* The most wasteful request of one kind that a line made. */
typedef struct jitcu_request {
    const char *variable; /* NULL if unknown */
    uint32_t lanes;       /* the active ones */
    unsigned width;       /* bytes for each lane */
    unsigned cost, ideal;
    uint64_t address[32]; /* in shared memory, from its start */
} jitcu_request;

typedef struct jitcu_line_profile {
    const char *file; /* "" if unknown */
    unsigned line;
    const jitcu_counters *counters;
    const jitcu_request *const *worst; /* by jitcu_traffic_kind; NULL where it made none */
} jitcu_line_profile;

/* The sum over all launches of a kernel. */
typedef struct jitcu_kernel_profile {
    const char *name, *symbol;
    uint64_t launches, threads;
    unsigned grid[3], block[3]; /* of the largest launch */
    size_t shared_bytes;        /* likewise: static and dynamic */
    unsigned registers;         /* as jitcu_kernel_registers estimates them */
    bool is_approximate;        /* it ran on the scalar engine, where warps have to be inferred */
    const jitcu_counters *counters;
} jitcu_kernel_profile;

/* Kernels in the order of their first launch, and a kernel's lines by file and number; NULL past
 * the last. All of it lives as long as the context. No launch may be running. */
const jitcu_kernel_profile *jitcu_profile_kernel(jitcu_context *context, size_t index);
const jitcu_line_profile *jitcu_profile_line(const jitcu_kernel_profile *kernel, size_t index);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
