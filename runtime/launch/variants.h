/* variants.h: the compiled forms of one kernel, and what is known of its launches. */
#ifndef RUNTIME_LAUNCH_VARIANTS_H
#define RUNTIME_LAUNCH_VARIANTS_H

#include "runtime/launch/launch.h"
#include "runtime/launch/policy.h"

#include <pthread.h>

typedef struct Variant {
    JitVariant made_for;
    JitFoldedParam folded[POLICY_MAX_FOLDED];
    JitCode *code;
    struct Variant *older;
} Variant;

/* The launches with one shape of block, or with any shape once there are too many. */
typedef struct Family {
    uint32_t block[3];
    History history;
    Variant *newest;
    struct Family *older;
} Family;

typedef struct Variants {
    pthread_mutex_t lock; /* guards the rest; held while compiling, but not while running */
    Family *newest;
    unsigned family_count;
    jitcu_kernel_stats stats;
} Variants;

void variants_init(Variants *variants);
void variants_destroy(Variants *variants);

/* What all variants in the context have in common. */
JitVariant variant_for_context(const jitcu_context *context);

/* Sets launch->code for the next stretch, compiling it if need be, and says how to run that. */
jitcu_error *variants_choose(Launch *launch, Pace *pace);
/* Compiles a kernel that nothing else uses yet for any shape of block, without launching it. */
jitcu_error *variants_precompile(jitcu_kernel *kernel);
void variants_record(const Launch *launch, Stretch stretch);

#endif
