/* cooperative_groups.h: groups of threads as values: a grid, a block, tiles and active lanes. */
#ifndef _COOPERATIVE_GROUPS_H_
#define _COOPERATIVE_GROUPS_H_

#ifdef __CUDACC__
#include "cooperative_groups/details/groups.h"
#include "cooperative_groups/details/partitions.h"
#endif

#endif
