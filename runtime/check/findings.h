/* findings.h: the list of bugs, one for each kind and site. Any thread may call these. */
#ifndef RUNTIME_CHECK_FINDINGS_H
#define RUNTIME_CHECK_FINDINGS_H

#include "jitcu_check.h"
#include "support/diag.h"
#include "support/map.h"

#include <pthread.h>

typedef enum FindingKind {
    FINDING_OUT_OF_BOUNDS,
    FINDING_MISALIGNED,
    FINDING_USE_AFTER_FREE,
    FINDING_HOST_POINTER,
    FINDING_UNINITIALIZED,
    FINDING_RACE,
    FINDING_BARRIER_DIVERGENCE,
    FINDING_WARP_MASK,
    FINDING_LEAK,
} FindingKind;

typedef struct Findings {
    pthread_mutex_t lock; /* guards the rest */
    Arena arena;
    StringMap by_site;
    VEC(jitcu_finding *) list;
} Findings;

/* What makes two findings the same. The order of the two places does not matter. */
typedef struct FindingSite {
    FindingKind kind;
    const char *kernel;
    Place place, other;
} FindingSite;

void findings_init(Findings *findings);
void findings_free(Findings *findings);

/* Counts one. If it is the first at its site, returns it with the list still locked, for the caller
 * to fill in and publish. */
jitcu_finding *findings_count(Findings *findings, FindingSite site);
void findings_publish(Findings *findings, jitcu_finding *finding, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* A copy that lasts, for a finding that is being filled in. */
jitcu_place findings_place(Findings *findings, Place place);

const jitcu_finding *findings_at(Findings *findings, size_t index);

#endif
