/* regroup.h: infers warps from threads that run one at a time. Between two barriers, the nth time
 * that each lane passes a site is taken to be one instruction of the warp. That is exact unless
 * lanes take a branch in different turns of a loop. */
#ifndef RUNTIME_PROFILE_REGROUP_H
#define RUNTIME_PROFILE_REGROUP_H

#include "runtime/profile/tally.h"

/* For one block. */
typedef struct Regrouper Regrouper;

Regrouper *regroup_begin(Tallies *tallies);
void regroup_event(Regrouper *regrouper, const JitBlock *block, const JitEvent *event);
/* Counts what is still held back, frees the regrouper, and returns its tallies. */
Tallies *regroup_end(Regrouper *regrouper, const JitBlock *block);

#endif
