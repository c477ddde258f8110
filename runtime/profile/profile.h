/* profile.h: the profiler, as the rest of the runtime sees it.
 *
 *   profiler.c  the observer: gives each worker its own tallies for the length of a launch
 *   tally.c     counts one event against its site, with the rules of cost.c
 *   regroup.c   puts the scalar engine's events, one lane each, together into warps
 *   records.c   adds a launch's tallies up by kernel and line, for the public calls */
#ifndef RUNTIME_PROFILE_PROFILE_H
#define RUNTIME_PROFILE_PROFILE_H

#include "runtime/observer.h"

Observer *profiler_create(void);

#endif
