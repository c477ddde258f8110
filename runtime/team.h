/* team.h: how many threads a parallel region of the runtime would have. */
#ifndef RUNTIME_TEAM_H
#define RUNTIME_TEAM_H

/* For the calling thread. If this is 1, a region must not ask for more. */
unsigned team_size(void);

#endif
