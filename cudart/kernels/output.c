/* output.c: a launch returns before its kernel runs, so on a GPU what the host prints next comes
 * out first. Here the kernel has run by then, and its text is held until the host waits for it. */
#include "cudart/kernels/output.h"

#include "cudart/attach.h"
#include "support/text.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_HELD = 1 << 20 }; /* bytes; more is written at once, where a GPU would lose some */

/* Kernels print without the API's lock. */
static struct {
    pthread_mutex_t lock;
    Text text;
    bool has_exit_handler, is_exiting;
} held = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void write_held(void)
{
    if (held.text.length)
        fwrite(held.text.chars, 1, held.text.length, stdout);
    text_free(&held.text);
}

void output_release(void)
{
    pthread_mutex_lock(&held.lock);
    write_held();
    pthread_mutex_unlock(&held.lock);
}

/* A destructor may still launch a kernel after this. */
static void release_at_exit(void)
{
    pthread_mutex_lock(&held.lock);
    held.is_exiting = true;
    write_held();
    pthread_mutex_unlock(&held.lock);
}

void jitcu_cudart_print(void *unused, const char *text, size_t length)
{
    (void)unused;
    pthread_mutex_lock(&held.lock);
    if (!held.has_exit_handler)
        held.has_exit_handler = atexit(release_at_exit) == 0;
    text_add_bytes(&held.text, text, length);
    if (held.is_exiting || held.text.length > MOST_HELD)
        write_held();
    pthread_mutex_unlock(&held.lock);
}
