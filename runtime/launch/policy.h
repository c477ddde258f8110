/* policy.h: when a kernel is worth compiling again, for what, and how many threads it is worth.
 * These decisions change only the speed. They read and write nothing but their arguments. */
#ifndef RUNTIME_LAUNCH_POLICY_H
#define RUNTIME_LAUNCH_POLICY_H

#include "runtime/launch/launch.h"

enum {
    POLICY_MAX_SHAPES = 32, /* blocks of any further shape share one variant */
    POLICY_MAX_FOLDED = 16  /* integer parameters that are watched */
};

/* Of the launches of one kernel with one shape of block. A zeroed one has seen none. */
typedef struct History {
    uint64_t launches;
    /* What all of them had in common. */
    uint32_t grid[3]; /* zeros if they differed */
    JitFoldedParam stable[POLICY_MAX_FOLDED];
    size_t stable_count;

    double block_time;        /* in nanoseconds of one thread, lately; 0 if unknown */
    Nanoseconds unoptimized;  /* spent running since the latest hot variant was made */
    Nanoseconds compile_time; /* of the latest variant */
    unsigned hot_count;
    bool stays_quick; /* a hot variant failed to compile */
} History;

/* The bits that the launch passes for an integer parameter. */
uint64_t launch_param_bits(const Launch *launch, uint32_t param);

void policy_note_launch(History *history, const Launch *launch);
void policy_note_stretch(History *history, Stretch stretch, bool hot);
void policy_note_compiled(History *history, const JitVariant *variant, Nanoseconds time);

/* Whether to compile a hot variant now, given that none fits the launch. */
bool policy_wants_hot(const History *history, const Launch *launch);
/* Adds to a variant what a hot one may assume. Its folded parameters point into the history. */
void policy_make_hot(const History *history, const Launch *launch, JitVariant *variant);

Pace policy_pace(const History *history, const Launch *launch, bool hot);
/* How many blocks a thread should take at once, when `left` remain for `threads` threads. */
uint64_t policy_first_chunk(Pace pace, uint64_t left, unsigned threads);
uint64_t policy_chunk(double block_time, uint64_t left, unsigned threads);

#endif
