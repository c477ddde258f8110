/* profile.h: a finished profile, and the parts of `jitcu profile` that present it. */
#ifndef TOOLS_JITCU_PROFILE_PROFILE_H
#define TOOLS_JITCU_PROFILE_PROFILE_H

#include "jitcu_gpu.h"
#include "jitcu_profile.h"
#include "tools/jitcu/report.h"

/* One reason why a line costs what it does. */
typedef struct Advice {
    const char *cause, *remedy;
    double waste; /* the cycles that it could save; 0 if the line already does as well as it can */
    const jitcu_request *request; /* that shows it, or NULL */
    jitcu_traffic_kind kind;      /* of that request */
} Advice;

typedef struct Line {
    const jitcu_kernel_profile *kernel;
    const jitcu_line_profile *profile;
    double cycles;
    VEC(Advice) advice; /* the greatest waste first; never empty */
} Line;

typedef struct Kernel {
    const jitcu_kernel_profile *profile;
    jitcu_occupancy occupancy;
    double cycles;
    VEC(Line) lines;
} Kernel;

typedef struct Profile {
    Arena arena;
    Sources sources;
    jitcu_context *context;
    const jitcu_gpu *gpu;
    VEC(Kernel) kernels;
    VEC(const Line *) hotspots; /* the few that cost most, in that order */
    double cycles;
} Profile;

static inline double ratio(double part, double whole)
{
    return whole ? part / whole : 0;
}

/* advice.c: a rough price in cycles of one SM, good only for ranking lines. */
double cycles_of(const jitcu_counters *counters);
double flops_per_byte(const jitcu_counters *counters);
void advise(Arena *arena, const jitcu_gpu *gpu, Line *line);

/* terminal.c */
void profile_print(Profile *profile);
/* json.c */
json_t *profile_json(Profile *profile);
/* html.c: says what went wrong, if it returns false. */
bool profile_write_html(Profile *profile, const char *path);

#endif
