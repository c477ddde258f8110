/* regroup.h: infers warps from threads that run one at a time. Between two barriers, the nth time
 * that each lane passes a site is taken to be one instruction of the warp. That is exact unless
 * lanes take a branch in different turns of a loop. */
#ifndef RUNTIME_PROFILE_REGROUP_H
#define RUNTIME_PROFILE_REGROUP_H

#include "runtime/profile/tally.h"

/* Takes the place of tally_event, and passes each event on to it later. */
void regroup_event(JitBlock *block, JitEvent *event);
/* Passes on all that is still held back. */
void regroup_flush(JitBlock *block);

#endif
