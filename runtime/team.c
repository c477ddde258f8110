/* team.c: OpenMP's setting, but for the two cases in which no team can be had. */
#include "runtime/team.h"

#include <omp.h>
#include <pthread.h>
#include <stdbool.h>

/* GNU OpenMP would wait for ever for the threads that its parent process had. */
static bool is_forked;
static pthread_once_t watching = PTHREAD_ONCE_INIT;

static void note_fork(void)
{
    is_forked = true;
}

static void watch_for_forks(void)
{
    pthread_atfork(NULL, NULL, note_fork);
}

unsigned team_size(void)
{
    pthread_once(&watching, watch_for_forks);
    bool nested_too_deep = omp_get_active_level() >= omp_get_max_active_levels();
    return is_forked || nested_too_deep ? 1 : omp_get_max_threads();
}
