/* records.h: the counts of finished launches, by kernel and source line. They copy all that they
 * need, and so outlive the kernels. A zeroed Records is empty. Not thread-safe. */
#ifndef RUNTIME_PROFILE_RECORDS_H
#define RUNTIME_PROFILE_RECORDS_H

#include "runtime/launch/launch.h"
#include "runtime/profile/tally.h"
#include "support/map.h"

typedef struct Records {
    Arena arena;
    StringMap by_symbol;
    VEC(jitcu_kernel_profile *) kernels;
} Records;

/* `tallies` is the list of all workers'. */
void records_add(Records *records, const Launch *launch, const Tallies *tallies);

#endif
